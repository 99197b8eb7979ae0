// A message's ledger: its words marked in the message, and its entries in a table.

import { element } from "./dom.js";
import { showLength, showMoney, showTimes, totalOf } from "./figures.js";

const ROWS_AT_FIRST = 40;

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
  const figure = (entry.kind === "money" ? showMoney : showLength)(totalOf(entry), entry.unit);
  const doubt = entry.by_model ? "model’s reading" : !entry.certain && "in doubt";
  const label = entry.label || (entry.kind === "money" ? "cost" : "distance");
  return element(
    "tr",
    linked(entry),
    element("td", {}, label[0].toUpperCase() + label.slice(1), doubt && [" ", element("span", { class: "badge" }, doubt)]),
    element("td", {}, element("mark", {}, entry.words), showTimes(entry.multiplier)),
    element("td", { class: "figure" }, entry.counted ? figure : "left out"),
  );
}

/** What an entry's mark and row share: their look, and that pointing at either lights up both. */
function linked(entry) {
  const light = (isOn) => (event) => {
    const twins = event.target.closest(".turn").querySelectorAll(`[data-entry="${Number(entry.id)}"]`);
    for (const node of twins) node.classList.toggle("lit", isOn);
  };
  const look = [entry.kind, !entry.counted && "left-out", (!entry.certain || entry.by_model) && "doubtful"];
  return {
    class: look.filter(Boolean).join(" "),
    "data-entry": String(entry.id),
    onpointerenter: light(true),
    onpointerleave: light(false),
  };
}
