// One turn: the message, the trace, the answer with its ledger, and any approval that it waits for.

import { element, notYet } from "./dom.js";
import { fileView, filesIn, savable } from "./files.js";
import { highlighted, ledgerTable } from "./ledger.js";
import { addWorkings, withSources } from "./sources.js";

// Controls and direction overrides could hide or reorder what the user is asked to approve.
const UNSEEN = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
const STOPPED = "Stopped before the answer was finished.";
const UNSAVED = "Stopped before this joined the trip. Send it again to count it.";
const OUTDATED = "Corrected since. The totals above are from before; the trip’s panel has the current ones.";
const ITEMISED = { money: /^Item.*Cost$/, length: /^Item.*Distance$/ };

/** `entries` is its ledger as the trip now has it, and `replaced` the paths that later turns wrote. */
export function turnView(turn, { entries, replaced }, decide) {
  const files = [...filesIn(turn.trace)].map(([path, title]) => fileView(path, title, replaced.includes(path)));
  const isCutShort = !turn.isAnswered && !turn.isRunning && !turn.pauses?.length;
  return element(
    "article",
    { class: turn.isEdit ? "turn edit" : "turn" },
    turn.question && element("p", { class: "question", dir: "auto" }, highlighted(turn.question, entries)),
    turn.trace?.length && element("ol", { class: "trace", "aria-label": "Trace" }, turn.trace.map(stepView)),
    turn.answer && element("div", { class: "answer" }, answerView(turn, entries).map(savable)),
    entries.some((entry) => entry.was) && element("p", { class: "note" }, OUTDATED),
    !turn.isRunning && files,
    turn.isRunning && element("p", { class: "working" }, activity(turn.trace?.at(-1))),
    turn.pauses?.length && approvals(turn.pauses, decide),
    isCutShort && element("p", { class: turn.isUnsaved ? "failure" : "note" }, account(turn)),
  );
}

/** What stands of a turn that was cut short. */
function account({ isUnsaved, hasChangedTrip, decided = [], trace = [] }) {
  const names = new Set(decided.flatMap((pause) => pause.value?.action_requests ?? []).map((call) => call.name));
  const ran = (name) => trace.some(({ kind, detail }) => kind === "tool" && detail.tool === name && !detail.failed);
  const calls = [...names].map((name) => (ran(name) ? `${name} ran.` : `If you approved ${name}, it may have run.`));
  const trip = { true: "Its change to the trip is kept.", false: "The trip has not changed." }[hasChangedTrip];
  return [isUnsaved ? UNSAVED : STOPPED, ...calls, !isUnsaved && trip].filter(Boolean).join(" ");
}

function answerView({ answer, figures, errors = [], trace = [], entries: asTold }, entries) {
  const blocks = withSources(answer, figures);
  for (const block of blocks) {
    block.classList.toggle("failure", errors.some((error) => error.message === block.textContent));
  }
  if (!entries.length) return blocks;
  if (trace.every(({ kind }) => kind !== "call")) addWorkings(blocks, asTold); // a file's ledger lists only some rows
  // The answer itemises the ledger in text, for clients that have nothing else. The table takes its place.
  // That is the first table of each kind that was counted: a later one like it is the model's, and stays.
  const itemised = Object.entries(ITEMISED)
    .filter(([kind]) => asTold.some((entry) => entry.kind === kind && entry.counted))
    .map(([, heads]) => blocks.find((block) => heads.test(block.querySelector("thead")?.textContent)));
  const place = Math.max(blocks.indexOf(itemised[0]), 0);
  return blocks.filter((block) => !itemised.includes(block)).toSpliced(place, 0, ledgerTable(entries));
}

function activity(step) {
  if (step?.kind === "notice") return step.text;
  return ["call", "skill"].includes(step?.kind) ? `Running ${step.text}` : "Working";
}

function stepView({ agent, kind, text, detail = {} }) {
  const { args, tool, calls, ms, tokens_in, tokens_out } = detail;
  const words = [tool && `${tool}:`, text, args && JSON.stringify(args), calls?.length && `(${calls.join(", ")})`];
  const costs = [agent, ms != null && `${ms} ms`, tokens_in != null && `${tokens_in} tokens in, ${tokens_out} out`];
  const joined = (parts, gap) => parts.filter(Boolean).join(gap);
  const line = element("summary", {}, element("b", {}, kind), element("span", {}, joined(words, " ")));
  return element("li", {}, element("details", {}, line, element("p", { class: "note" }, joined(costs, " · "))));
}

/** A card for each call. The run goes on once all of them have a decision. */
function approvals(pauses, decide) {
  const calls = (pause) => pause.value?.action_requests ?? [];
  const resume = Object.fromEntries(pauses.map((pause) => [pause.id, { decisions: calls(pause).map(() => null) }]));
  const choose = (pause, at) => (type) => {
    resume[pause.id].decisions[at] = { type };
    if (Object.values(resume).every(({ decisions }) => decisions.every(Boolean))) decide(resume);
  };
  return pauses.map((pause) => calls(pause).map((call, at) => approvalCard(call, choose(pause, at))));
}

function approvalCard({ name, description, args }, choose) {
  const escaped = (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const button = (type, words, look) => {
    const onclick = () => {
      for (const each of buttons) each.ariaPressed = each.textContent === words;
      choose(type);
    };
    return element("button", { class: look, "aria-pressed": "false", onclick }, words);
  };
  const buttons = [button("reject", "Reject"), button("approve", "Approve", "primary")];
  buttons.forEach(notYet);
  return element(
    "div",
    { class: "approval", role: "group", "aria-label": `Approval for ${name}` },
    element("h2", {}, "Allow this?"),
    element("pre", {}, (description ?? `${name} ${JSON.stringify(args)}`).replace(UNSEEN, escaped)),
    element("div", { class: "choices" }, buttons),
  );
}
