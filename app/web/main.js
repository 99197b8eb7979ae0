// Joins the page's controls to the open thread, and draws it.

import * as api from "./api.js";
import { byId, element } from "./dom.js";
import { Thread, titleOf } from "./thread.js";
import { markOpenThread, showThreads } from "./threads.js";
import { saveCsv, showTrip } from "./trip.js";
import { turnView } from "./turn.js";

const EXPORT = "export as CSV";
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
    if (mine !== thread) return;
    byId("problem").hidden = false;
    byId("problem-text").textContent = error.message;
  }
}

const listThreads = (options) => attempt(() => showThreads(deleteThread, options));

function openThread() {
  const id = /^#([\w-]+)$/.exec(location.hash)?.[1];
  thread?.close();
  thread = new Thread(id, { onChange: redraw, onTaken, onUnsent });
  byId("problem").hidden = true;
  byId("threads").hidePopover();
  byId("conversation").scrollTop = 0;
  markOpenThread();
  redraw();
  listThreads();
  if (id) attempt((mine) => mine.open());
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
  byId("problem").hidden = true;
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

function download() {
  byId("trip").hidePopover();
  converse(async (mine) => {
    const [before, name] = [mine.turns.length, mine.trip.name];
    await mine.send(EXPORT);
    saveCsv(mine.turns.slice(before).findLast((turn) => turn.question === EXPORT)?.answer, name);
  });
}

function redraw() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(draw);
}

function draw() {
  const { turns, first, unsent, isBusy, isPaused } = thread;
  drawTurns(turns.slice(first));
  byId("unsent").replaceChildren(...unsent.map((text) => element("p", { class: "question", dir: "auto" }, text)));
  showTrip(thread.trip);
  byId("title").textContent = titleOf(turns[0]?.question ?? "") || (thread.id ? "Thread" : "New thread");
  byId("welcome").hidden = Boolean(thread.id || unsent.length);
  byId("earlier").hidden = !turns.length || first === 0;
  if (!isBusy && document.activeElement === byId("stop")) message.focus();
  byId("send").hidden = isBusy;
  byId("stop").hidden = !isBusy;
  byId("download").disabled = isBusy || isPaused; // its message would reject what waits for approval
}

/** Only a turn that changed is drawn again, so a selection or an opened step in another one stays. */
function drawTurns(turns) {
  const list = byId("turns");
  for (const turn of turns) if (!views.has(turn)) views.set(turn, turnView(turn, decide));
  const wanted = new Set(turns.map((turn) => views.get(turn)));
  for (const view of [...list.children]) if (!wanted.has(view)) view.remove();
  [...wanted].forEach((view, at) => view === list.children[at] || list.insertBefore(view, list.children[at]));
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
byId("download").onclick = download;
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
