// The list of threads, and the search in it.

import * as api from "./api.js";
import { byId, confirmed, element } from "./dom.js";

const PAGE = 50;
const SEARCHED_AT_A_TIME = 500;
const WHEN = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
let pages = 1;
let drawn = "";
/** Every thread, fetched once for a search. */
let all = null;
let latestCall = 0;

/** Fetch the list and draw it. `onDelete` is given the id of a thread that the user wants erased. */
export async function showThreads(onDelete, { more = false, isTyping = false } = {}) {
  if (more) pages++;
  if (!isTyping) all = null;
  const [call, words] = [++latestCall, plain(byId("search").value).split(/\s+/).filter(Boolean)];
  const found = await (words.length ? (all ??= everyThread()) : latest());
  if (call !== latestCall) return;
  const threads = found.filter(({ title, note }) => words.every((word) => plain(`${title} ${note}`).includes(word)));
  byId("more-threads").hidden = words.length || found.length < pages * PAGE;
  byId("none-found").hidden = !words.length || threads.length;
  // Drawing the same list again would take the focus, or a click, from under the user.
  if (drawn !== JSON.stringify(threads)) {
    byId("thread-list").replaceChildren(...threads.map((thread) => item(thread, onDelete)));
    drawn = JSON.stringify(threads);
  }
  markOpenThread();
}

export function hideThreads() {
  [drawn, all, latestCall] = ["", null, latestCall + 1];
  byId("thread-list").replaceChildren();
}

export function markOpenThread() {
  for (const link of byId("thread-list").querySelectorAll("a")) {
    link.ariaCurrent = link.hash === location.hash ? "page" : null;
  }
}

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

async function latest() {
  const found = await Promise.all(Array.from({ length: pages }, (_, at) => api.listThreads(PAGE, at * PAGE)));
  return found.flat().map(described);
}

async function everyThread(from = 0) {
  const found = (await api.listThreads(SEARCHED_AT_A_TIME, from)).map(described);
  return found.length < SEARCHED_AT_A_TIME ? found : [...found, ...(await everyThread(from + found.length))];
}

function described({ thread_id: id, metadata, updated_at }) {
  const when = WHEN.format(new Date(metadata?.updated ?? updated_at));
  const title = metadata?.title || metadata?.thread_name || "Untitled";
  return { id, title, note: [metadata?.name, when].filter(Boolean).join(" · ") };
}

function item({ id, title, note }, onDelete) {
  const onclick = async () => {
    byId("delete-name").textContent = title;
    if (await confirmed(byId("delete-dialog"))) onDelete(id);
  };
  return element(
    "li",
    {},
    element("a", { href: `#${id}` }, element("span", { dir: "auto" }, title), element("small", {}, note)),
    element("button", { class: "quiet", "aria-label": `Delete ${title}`, title: "Delete", onclick }, "×"),
  );
}
