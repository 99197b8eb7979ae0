// All that the page asks of the server: the standard LangGraph API, and no more than any user may send.

import { IS_LOCAL, askForKey, storedKey } from "./key.js";

const ROOT = new URL("..", import.meta.url);
const UNREACHABLE = "The server cannot be reached. Check that it is still running.";
// A server on this machine has the same clock, and a zone sent to it would overrule a remembered one.
const PREFERENCES = IS_LOCAL ? {} : { context: { time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone } };

export const createThread = (title) => json("POST", "threads", { metadata: { title } });
export const threadState = (id) => json("GET", `threads/${id}/state?subgraphs=true`);
export const joinRun = (id, run, signal) => json("GET", `threads/${id}/runs/${run}/join`, undefined, signal);
export const cancelRun = (id, run) => request("POST", `threads/${id}/runs/${run}/cancel?wait=1`).then(whole);
const whole = (response) => response.text().catch(unreachable); // the server sends the headers before it waits

export function listThreads(limit, offset) {
  const select = ["thread_id", "metadata", "updated_at"];
  return json("POST", "threads/search", { limit, offset, select, sort_by: "updated_at", sort_order: "desc" });
}

export async function unfinishedRun(id) {
  const runs = await json("GET", `threads/${id}/runs`);
  return runs.find((run) => ["pending", "running"].includes(run.status));
}

export async function deleteThread(id) {
  const run = await unfinishedRun(id);
  if (run) await cancelRun(id, run.run_id); // or its next step would store the thread again
  await request("DELETE", `threads/${id}`);
}

/** The thread's state after each of its steps, the latest first, fetched as they are needed. */
export async function* history(id) {
  for (let before; ; ) {
    const states = await json("POST", `threads/${id}/history`, { limit: 15, before });
    if (!states.length) return;
    yield* states;
    before = { configurable: { checkpoint_id: states.at(-1).checkpoint.checkpoint_id } };
  }
}

/** Start a run from `{input}` or `{command}`. Once the server has taken it, this gives its events until `signal`. */
export async function startRun(id, start, signal) {
  const run = { assistant_id: "assistant", ...start, ...PREFERENCES };
  const stream = { stream_mode: ["messages-tuple", "custom", "updates"], on_disconnect: "continue" };
  return events(await request("POST", `threads/${id}/runs/stream`, { ...run, ...stream }), signal);
}

async function* events(response, signal) {
  const reader = response.body.pipeThrough(new TextDecoderStream(), { signal }).getReader();
  let unfinished = "";
  for (let read; !(read = await reader.read().catch(unreachable)).done; ) {
    const blocks = (unfinished + read.value.replaceAll("\r", "")).split("\n\n");
    unfinished = blocks.pop();
    for (const block of blocks) {
      const lines = block.split("\n");
      const field = (name) => lines.filter((line) => line.startsWith(name)).map((line) => line.slice(name.length));
      const data = field("data:").join("\n").trim();
      if (data) yield { event: field("event:").join("").trim(), data: JSON.parse(data) };
    }
  }
}

async function json(...what) {
  return (await request(...what)).json().catch(unreachable);
}

async function request(method, path, body, signal) {
  const key = storedKey();
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
  const options = { method, headers, signal, body: JSON.stringify(body) };
  const response = await fetch(new URL(path, ROOT), options).catch(unreachable);
  if (response.ok) return response;
  if (response.status === 401 && (key !== storedKey() || (await askForKey()))) {
    return request(method, path, body, signal);
  }
  throw new Error(await refusal(response));
}

async function refusal(response) {
  if (response.status === 401) return "This server needs a key.";
  if (response.status === 404) return "That thread does not exist; it may have been deleted.";
  const { detail, message } = await response.json().catch(() => ({}));
  return [detail, message].find((text) => typeof text === "string") ?? `The server answered ${response.status}.`;
}

function unreachable() {
  throw new Error(UNREACHABLE);
}
