// A message's ledger: its words marked in the message, and its entries in a table.

import { capital, element } from "./dom.js";
import { showEntry, showTimes } from "./figures.js";

const ROWS_AT_FIRST = 40;

/** A turn's entries as the trip now has them. `rows` is from `rowsOf`. */
export function upToDate(entries = [], rows) {
  return entries.map((entry) => {
    if (!entry.row) return entry;
    const row = rows.get(keyOf(entry.row));
    if (!row) return { ...entry, counted: false, certain: true, by_model: false, isRemoved: true, was: counted(entry) };
    const { amount, multiplier, unit, certain, by_model, why } = row;
    const label = row.label === entry.row.label ? entry.label : row.label;
    const now = { ...entry, amount, multiplier, unit, certain, by_model, why, label, counted: row.counted };
    return counted(now) === counted(entry) ? now : { ...now, was: counted(entry) };
  });
}

export const rowsOf = ({ trip, shelved }) => new Map([...shelved, ...(trip?.entries ?? [])].map((row) => [keyOf(row), row]));

// An id alone will not do: a new trip, or an undo, gives it out again.
const keyOf = ({ id, passage }) => `${id} ${passage}`;
const counted = (entry) => (entry.counted ? showEntry(entry) : "left out");

/** The message, with a mark on the words of each entry. */
export function highlighted(text, entries = []) {
  const characters = Array.from(text); // a span counts code points, and a string's index does not
  const between = (start, end) => characters.slice(start, end).join("");
  const nodes = [];
  let from = 0;
  for (const entry of entries.toSorted((one, other) => one.span[0] - other.span[0])) {
    const [start, end] = entry.span;
    if (start < from || between(start, end) !== entry.words) continue;
    nodes.push(between(from, start), element("mark", { ...linked(entry), title: entry.why }, entry.words));
    from = end;
  }
  return [...nodes, between(from)];
}

export function ledgerTable(entries) {
  const ordered = ["money", "length"].flatMap((kind) => entries.filter((entry) => entry.kind === kind));
  const body = element("tbody", {}, ordered.slice(0, ROWS_AT_FIRST).map(row));
  const heads = ["Item", "As written", "Counted"].map((name, at) => element("th", { class: at === 2 && "figure" }, name));
  const showAll = (event) => {
    body.replaceWith(element("tbody", {}, ordered.map(row)));
    event.target.remove();
  };
  return element(
    "div",
    { class: "table ledger", tabindex: "0" },
    element("table", { "aria-label": "Ledger" }, element("thead", {}, element("tr", {}, heads)), body),
    entries.length > ROWS_AT_FIRST &&
      element("button", { class: "quiet", onclick: showAll }, `Show all ${entries.length.toLocaleString("en-US")} entries`),
  );
}

function row(entry) {
  const doubt = !entry.certain && (entry.by_model ? "model’s reading" : "in doubt");
  const label = entry.label || (entry.kind === "money" ? "cost" : "distance");
  return element(
    "tr",
    linked(entry),
    element("td", {}, capital(label), doubt && [" ", element("span", { class: "badge" }, doubt)]),
    element("td", {}, element("mark", {}, entry.words), showTimes(entry.multiplier)),
    element("td", { class: "figure" }, entry.was && [element("s", {}, entry.was), " "], entry.isRemoved ? "removed" : counted(entry)),
  );
}

/** What an entry's mark and row share: their look, and that pointing at either lights up both. */
function linked(entry) {
  const light = (isOn) => (event) => {
    const twins = event.target.closest(".turn").querySelectorAll(`[data-entry="${Number(entry.id)}"]`);
    for (const node of twins) node.classList.toggle("lit", isOn);
  };
  const look = [entry.kind, !entry.counted && "left-out", !entry.certain && "doubtful"];
  return {
    class: look.filter(Boolean).join(" "),
    "data-entry": String(entry.id),
    onpointerenter: light(true),
    onpointerleave: light(false),
  };
}
