// The list of threads.

import * as api from "./api.js";
import { byId, confirmed, element } from "./dom.js";

const PAGE = 50;
const WHEN = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
let pages = 1;
let drawn = "";

/** Fetch the list and draw it. `onDelete` is given the id of a thread that the user wants erased. */
export async function showThreads(onDelete, { more = false } = {}) {
  if (more) pages++;
  const found = await Promise.all(Array.from({ length: pages }, (_, at) => api.listThreads(PAGE, at * PAGE)));
  const threads = found.flat().map(described);
  byId("more-threads").hidden = found.at(-1).length < PAGE;
  // Drawing the same list again would take the focus, or a click, from under the user.
  if (drawn !== JSON.stringify(threads)) {
    byId("thread-list").replaceChildren(...threads.map((thread) => item(thread, onDelete)));
    drawn = JSON.stringify(threads);
  }
  markOpenThread();
}

export function markOpenThread() {
  for (const link of byId("thread-list").querySelectorAll("a")) {
    link.ariaCurrent = link.hash === location.hash ? "page" : null;
  }
}

function described({ thread_id: id, metadata, updated_at }) {
  const when = WHEN.format(new Date(metadata?.updated ?? updated_at));
  return { id, title: metadata?.title || "Untitled", note: [metadata?.name, when].filter(Boolean).join(" · ") };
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
