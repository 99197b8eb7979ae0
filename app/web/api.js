// All that the page asks of the server: the LangGraph API, and the routes in app/server/page_api.py.

import { askForKey, storedKey } from "./key.js";

const ROOT = new URL("..", import.meta.url);
const UNREACHABLE = "The server cannot be reached. Check that it is still running.";
const NO_SERVER_BEHIND_PROXY = [502, 503, 504];
const ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;
const STREAM = { stream_mode: ["messages-tuple", "custom", "updates"], stream_resumable: true, on_disconnect: "continue" };

export const threadView = (id, first = "") => json("GET", `threads/${id}/view?first=${first}`);
export const earlierSteps = (id, before) => json("GET", `threads/${id}/steps?before=${before ?? ""}`);
export const nameThread = (id, title) => request("PATCH", `threads/${id}`, { metadata: { title } });
export const tripCsv = (id) => request("GET", `threads/${id}/trip.csv`).then(whole);

export const listFiles = () => json("GET", "files");
export const uploadFile = (file) => json("PUT", `files/${encodeURIComponent(file.name)}`, file);
export const downloadFile = (path) => request("GET", `files/${encodeURIComponent(path)}`).then(whole);
export const deleteFile = (path) => request("DELETE", `files/${encodeURIComponent(path)}`);
export const statementRows = (path) => json("GET", `rows/${encodeURIComponent(path)}`);

const whole = (response) => response.blob().catch(unreachable); // the server sends the headers before it waits

/** `crypto.randomUUID` is missing from a page that is served without TLS. */
export function newId() {
  const digit = () => (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16);
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replaceAll("x", digit);
}

export function listThreads(limit, offset) {
  const select = ["thread_id", "metadata", "updated_at"];
  return json("POST", "threads/search", { limit, offset, select, sort_by: "updated_at", sort_order: "desc" });
}

export async function cancelRun(thread, run) {
  await request("POST", `threads/${thread}/runs/${run}/cancel?wait=1`).then(whole, (error) => {
    if (error.status !== 404) throw error; // which says that the run had just ended
  });
}

export async function deleteThread(id) {
  const { run } = await threadView(id, Number.MAX_SAFE_INTEGER);
  if (run) await cancelRun(id, run); // or its next step would store the thread again
  await request("DELETE", `threads/${id}`);
}

/** The run makes a new thread, so that a message which is refused leaves none. Operations use no model. */
export function startRun(thread, { id, text, operations }, isNew, signal) {
  const message = { id, role: "user", content: text.toWellFormed(), additional_kwargs: operations && { operations } };
  const start = { input: { messages: [message] }, if_not_exists: isNew ? "create" : "reject" };
  return run(thread, start, signal, operations && "none");
}

export const resumeRun = (thread, resume, signal) => run(thread, { command: { resume } }, signal);

/** The events of a run that is under way, from its first. */
export async function rejoinRun(thread, id, signal) {
  const response = await request("GET", `threads/${thread}/runs/${id}/stream`, undefined, { "last-event-id": "-1" });
  return events(response, signal);
}

/** Once the server has taken the run, this gives its events until `signal`. */
async function run(thread, start, signal, model) {
  const body = { assistant_id: "assistant", ...start, ...STREAM, context: { device_time_zone: ZONE, model } };
  return events(await request("POST", `threads/${thread}/runs/stream`, body), signal);
}

async function* events(response, signal) {
  const offline = new AbortController(); // a stream that has lost its network may only fall silent
  addEventListener("offline", () => offline.abort(), { once: true, signal });
  const until = { signal: AbortSignal.any([signal, offline.signal]) };
  const reader = response.body.pipeThrough(new TextDecoderStream(), until).getReader();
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

async function request(method, path, body, more) {
  const key = storedKey();
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }), ...more };
  const options = { method, headers, body: body instanceof Blob ? body : JSON.stringify(body) };
  const response = await fetch(new URL(path, ROOT), options).catch(unreachable);
  if (response.ok) return response;
  if (NO_SERVER_BEHIND_PROXY.includes(response.status)) unreachable();
  if (response.status === 401 && key === storedKey()) askForKey();
  throw Object.assign(new Error(await refusal(response)), { status: response.status });
}

async function refusal(response) {
  if (response.status === 401) return "This server needs a key.";
  if (response.status === 404) return "That thread does not exist; it may have been deleted.";
  if (response.status === 413) return "That is larger than this server takes.";
  const { detail, message } = await response.json().catch(() => ({}));
  return [detail, message].find((text) => typeof text === "string") ?? `The server answered ${response.status}.`;
}

function unreachable() {
  throw Object.assign(new Error(UNREACHABLE), { isUnreachable: true });
}
