// The trip's entries: a list that opens a form on each, and one click for a doubt.

import { button, element, capital } from "./dom.js";
import { entryForm, weightsIn } from "./entry-form.js";
import { showDay, showEntry } from "./figures.js";

const ROWS_AT_FIRST = 30;

const isInDoubt = (entry) => !entry.certain && Boolean(entry.why || !entry.by_model);
export const who = (name) => (name === "me" ? "you" : name);

/** What a message may call it. A file's words must not become the user's own, which the model obeys. */
const nameOf = (entry) => (entry.imported || !entry.label ? `entry ${entry.id}` : `“${entry.label}”`);

/** `change(text, operations)` sends a change. `open` holds what the user has opened, across drawings. */
export function entriesView(trip, change, open) {
  const unsure = trip.entries.filter((entry) => !entry.certain);
  const latest = trip.entries.toSorted((one, other) => other.day.localeCompare(one.day) || other.id - one.id);
  const ordered = [...latest.filter(isInDoubt), ...latest.filter((entry) => !isInDoubt(entry))];
  const shown = open.isAll ? ordered : ordered.slice(0, ROWS_AT_FIRST);
  const confirmAll = () => change("Confirm all", [{ op: "confirm", ids: unsure.map((entry) => entry.id) }]);
  const add = (fields) => change(`Add “${fields.label}”`, [{ op: "add", ...fields }]);
  return [
    element(
      "div",
      { class: "heading" },
      element("h3", {}, "Entries"),
      unsure.length > 1 && button("Confirm all", confirmAll),
      open.toggle("add", "Add", { "aria-label": "Add an entry" }),
    ),
    open.form("add", () => entryForm(null, trip, { onSave: add, onClose: open.close })),
    element("ul", { class: "entries" }, shown.map((entry) => item(entry, trip, change, open))),
    shown.length < ordered.length && button(`Show all ${ordered.length.toLocaleString("en-US")}`, open.showAll),
  ];
}

function item(entry, trip, change, open) {
  const [ids, name] = [[entry.id], nameOf(entry)];
  const remove = (verb) => () => change(`${verb} ${name}`, [{ op: "remove", ids }]);
  const confirm = (verb) => () => change(`${verb} ${name}`, [{ op: "confirm", ids }]);
  const count = () => change(`Count ${name}`, [{ op: "correct", ids, counted: true }]);
  const onSave = (fields, words) => change(`Change the ${words} of ${name}`, [{ op: "correct", ids, ...fields }]);
  const isCounted = entry.counted || entry.payee;
  const line = [
    element("span", { dir: "auto" }, capital(entry.label || entry.passage)),
    element(isCounted ? "b" : "s", {}, showEntry(entry)),
    element("small", {}, details(entry, trip)),
  ];
  return element(
    "li",
    {},
    open.toggle(`entry-${entry.id}`, line, { class: "entry", title: "Edit" }),
    open.form(`entry-${entry.id}`, () => entryForm(entry, trip, { onSave, onRemove: remove("Remove"), onClose: open.close })),
    !entry.certain &&
      element(
        "div",
        { class: "doubt", role: "group", "aria-label": `Doubt on ${entry.label || entry.words}` },
        element("p", {}, isInDoubt(entry) ? capital(entry.why || "a best reading") : "Read by the model"),
        button(isCounted ? "Confirm" : "Count it", isCounted ? confirm("Confirm") : count),
        button("Leave out", isCounted ? remove("Leave out") : confirm("Leave out")),
      ),
  );
}

function details({ id, day, kind, category, payer, payee, shares = {}, counted }, { settlement }) {
  const sharers = Object.keys(shares).map(who).join(", ") + (weightsIn(shares) > 1 ? ", unequally" : "");
  const isUnpaid = settlement?.balances.length > 1 && settlement.no_payer.includes(id);
  const paid = payer ? `${who(payer)} paid${payee ? ` ${who(payee)}` : ""}` : isUnpaid && "no payer";
  const parts = [showDay(day), kind === "money" && !payee && category, paid, sharers && `for ${sharers}`];
  return [...parts, !counted && !payee && "left out"].filter(Boolean).join(" · ");
}
