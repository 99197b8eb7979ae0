// Joins the page's controls to the open thread, and draws it.

import * as api from "./api.js";
import { button, byId, element, notYet, report, showProblem } from "./dom.js";
import { filesIn, importButton, save, showFiles, upload } from "./files.js";
import { tickedRows } from "./importing.js";
import { rowsOf, upToDate } from "./ledger.js";
import { markdown } from "./markdown.js";
import { Thread } from "./thread.js";
import { hideThreads, markOpenThread, showThreads } from "./threads.js";
import { showTrip } from "./trip.js";
import { turnView } from "./turn.js";

const message = byId("message");
const views = new WeakMap();
let thread;
let frame;

/** Do something to the open thread, and say so if it fails. */
async function attempt(work) {
  const mine = thread;
  try {
    await work(mine);
  } catch (error) {
    if (mine === thread) showProblem(error.message);
  }
}

const listThreads = (options) => attempt(() => showThreads(deleteThread, options));

function show(id) {
  thread?.close();
  thread = new Thread(id, { onChange: redraw, onTaken, onUnsent });
  byId("threads").hidePopover();
  byId("conversation").scrollTop = 0;
  redraw();
}

function openThread() {
  show(/^#([\w-]+)$/.exec(location.hash)?.[1]);
  showProblem("");
  markOpenThread();
  listThreads();
  if (thread.id) attempt((mine) => mine.open());
}

/** Without a key, nothing that the last one fetched stays on the page. */
function lock() {
  show();
  hideThreads();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  for (const id of ["attached", "file-list", "import-rows", "announcer", "source"]) byId(id).replaceChildren();
  showProblem("This server needs a key.");
}

function deleteThread(id) {
  attempt(async (mine) => {
    await api.deleteThread(id);
    if (id === mine.id) location.hash = "";
    await listThreads();
    message.focus();
  });
}

/** Run a turn on the open thread, or the rest of a paused one. */
function converse(work) {
  showProblem("");
  byId("conversation").scrollTop = 0;
  attempt(async (mine) => {
    await work(mine);
    if (mine.isBusy) return;
    const pause = mine.isPaused && "Surefoot is waiting for your approval.";
    byId("announcer").textContent = pause || mine.turns.at(-1)?.answer?.slice(0, 1000);
  }).then(() => listThreads());
}

function send() {
  const text = message.value;
  message.focus();
  if (!text.trim()) return;
  message.value = "";
  byId("attached").replaceChildren();
  converse((mine) => mine.send(text));
}

function onTaken(mine) {
  if (mine === thread) history.replaceState(null, "", `#${mine.id}`);
  listThreads();
}

function onUnsent(texts) {
  message.value = [...texts, message.value].filter(Boolean).join("\n");
}

function decide(resume) {
  converse((mine) => mine.decide(resume));
  byId("conversation").focus();
}

/** Send typed operations on the trip. If it refuses them, this throws the answer. */
async function change(text, operations) {
  const mine = thread;
  if (mine.isBusy || mine.isPaused) throw new Error("Wait for the answer, or decide on the approval, first.");
  const standing = () => JSON.stringify(["entries", "people", "budget", "pending"].map((key) => mine.trip?.[key]));
  const before = standing();
  byId("conversation").scrollTop = 0;
  await mine.send(text, operations).finally(listThreads);
  const answer = markdown(mine.turns.at(-1)?.answer ?? "")[0]?.textContent ?? "";
  byId("announcer").textContent = answer;
  if (standing() === before || answer.endsWith("The trip has not changed.")) throw new Error(answer);
}

async function importFile(path) {
  const rows = await tickedRows(path);
  if (!rows.length) return;
  byId("files-dialog").close();
  byId("attached").replaceChildren();
  await change(`Import ${path} into the trip`, [{ op: "import", path, rows }]);
}

async function attach(files) {
  for (const path of await upload(files)) {
    const name = () => {
      message.value = `${message.value.trimEnd()} ${path} `.trimStart();
      message.focus();
    };
    const asking = button("Ask about it", name, { "aria-label": `Ask about ${path}` });
    byId("attached").append(element("li", {}, element("span", {}, `Added ${path}`), asking, importButton(path, importFile)));
  }
}

function redraw() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(draw);
}

function draw() {
  const { turns, first, unsent, isBusy } = thread;
  drawTurns(thread);
  byId("unsent").replaceChildren(...unsent.map(({ text }) => element("p", { class: "question", dir: "auto" }, text)));
  showTrip(thread, change);
  byId("title").textContent = thread.title || (thread.id ? "Thread" : "New thread");
  byId("welcome").hidden = Boolean(thread.id || unsent.length);
  byId("earlier").hidden = first === 0;
  byId("cut-off").hidden = !thread.isCutOff;
  if (!isBusy && document.activeElement === byId("stop")) message.focus();
  if (isBusy && byId("stop").hidden) notYet(byId("stop"));
  byId("send").hidden = isBusy;
  byId("stop").hidden = !isBusy;
}

/** Only a turn that changed is drawn again, so a selection or an opened step in another one stays. */
function drawTurns({ turns, trip }) {
  const [list, written] = [byId("turns"), turns.map((turn) => [...filesIn(turn.trace).keys()])];
  let rows;
  const fresh = turns.flatMap((turn, at) => {
    const replaced = written[at].filter((path) => written.slice(at + 1).flat().includes(path));
    const old = views.get(turn);
    if (old && old.trip === trip && old.since.replaced.length === replaced.length) return [];
    const since = { entries: upToDate(turn.entries, (rows ??= rowsOf(thread))), replaced };
    const isSame = JSON.stringify(since) === JSON.stringify(old?.since);
    views.set(turn, { trip, since, node: isSame ? old.node : turnView(turn, since, decide) });
    return isSame ? [] : [views.get(turn).node];
  });
  const wanted = new Set(turns.map((turn) => views.get(turn).node));
  for (const view of [...list.children]) if (!wanted.has(view)) view.remove();
  [...wanted].forEach((view, at) => view === list.children[at] || list.insertBefore(view, list.children[at]));
  fresh.at(-1)?.querySelector(".approval")?.scrollIntoView(); // to be read from its top
}

byId("composer").onsubmit = (event) => {
  event.preventDefault();
  send();
};
message.onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  send();
};
for (const example of byId("welcome").querySelectorAll("button")) {
  example.onclick = () => {
    message.value = example.textContent;
    message.focus();
  };
}
byId("new-thread").onclick = (event) => {
  event.preventDefault();
  history.pushState(null, "", location.pathname);
  openThread();
  message.focus();
};
byId("stop").onclick = () => attempt((mine) => mine.stop());
byId("earlier").onclick = () => attempt((mine) => mine.showEarlier());
byId("more-threads").onclick = () => listThreads({ more: true });
byId("search").oninput = () => listThreads({ isTyping: true });
byId("download").onclick = () => report(async () => save(await api.tripCsv(thread.id), `${thread.trip.name || "trip"}.csv`));
byId("show-files").onclick = () => report(() => showFiles(importFile));
byId("attach").onclick = () => byId("picker").click();
byId("picker").onchange = ({ target }) => attach([...target.files]).then(() => (target.value = ""));
window.ondragover = window.ondragleave = window.ondrop = (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.toggle("dropping", event.type === "dragover");
  if (event.type === "drop") attach([...event.dataTransfer.files]);
};
addEventListener("locked", lock);
addEventListener("unlocked", openThread);
byId("refresh").onclick = window.onhashchange = openThread;
byId("thread-list").onclick = ({ target }) => target.closest("a") && byId("threads").hidePopover();
// The user may be back from the terminal.
window.onfocus = () => {
  listThreads();
  attempt((mine) => mine.refresh());
};
window.onbeforeunload = (event) => {
  if (thread.unsent.length) event.preventDefault();
};
openThread();
