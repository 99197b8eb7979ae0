// The trip's panel: its totals, the question that waits, and the parts that can be edited.

import { balancesView, budgetView } from "./balances.js";
import { chartsView, isConverted } from "./charts.js";
import { button, byId, element } from "./dom.js";
import { entriesView } from "./entries.js";
import { exact, plural, showDistance, showMoney } from "./figures.js";
import { markdown } from "./markdown.js";

const REPLIES = {
  same: { yes: "The same one", no: "Keep both" },
  again: { yes: "Count it again", cancel: "Leave it" },
  each: { each: "For each", all: "In all" },
};

let drawn = {};
/** One form is open at a time. It is kept when the panel is drawn again, with what was typed into it. */
let opened = null;
let isAll = false;

/** `change(text, operations)` sends typed operations, and throws the server's words if the trip refused them. */
export function showTrip(thread, change) {
  const { trip, units } = thread;
  if (thread !== drawn.thread) [opened, isAll, byId("trip").scrollTop] = [null, false, 0];
  byId("trip").hidden = byId("show-trip").hidden = !trip;
  byId("trip-parts").disabled = thread.isPaused; // a change would reject what waits for approval
  if (thread === drawn.thread && trip === drawn.trip) return;
  const content = JSON.stringify([trip?.entries, trip?.settlement, trip?.budget, trip?.pending, trip?.name, trip?.people, units]);
  const isSame = thread === drawn.thread && content === drawn.content;
  drawn = { thread, trip, content, change };
  if (!isSame) draw();
}

function draw(focusOn) {
  const { thread, trip, change } = drawn;
  const focused = byId("trip").contains(document.activeElement) && document.activeElement;
  const parts = trip && [
    totals(trip, thread.units, change),
    question(trip.pending[0], change),
    balancesView(trip, change, open),
    budgetView(trip, change, open),
    entriesView(trip, change, { ...open, isAll }),
    chartsView(trip),
  ];
  byId("trip-parts").replaceChildren(element("div", {}, parts));
  if (!focusOn && !focused) return;
  const next = focusOn?.() ?? (focused.isConnected ? focused : byId(focused.id));
  (next ?? byId("trip")).focus({ preventScroll: !focusOn });
}

const open = {
  toggle(key, words, attributes) {
    const onclick = () => {
      if (opened?.key === key) return open.close();
      opened = { key };
      draw(() => opened.form.querySelector("input"));
      opened.form.scrollIntoView({ block: "nearest" });
    };
    return button(words, onclick, { id: `open-${key}`, "aria-expanded": String(opened?.key === key), ...attributes });
  },
  form: (key, make) => opened?.key === key && (opened.form ??= make()),
  close() {
    const key = opened?.key;
    opened = null;
    draw(() => byId(`open-${key}`));
  },
  showAll() {
    isAll = true;
    draw();
  },
};

function totals(trip, units, change) {
  const costs = Object.entries(trip.cost).map(([currency, total]) => showMoney(exact(total), currency));
  const { total, currency, rate_dates, unpriced } = trip.home;
  const last = trip.undo.at(-1)?.what;
  const undo = last && button("Undo", () => change("Undo", [{ op: "undo" }]), { id: "undo", title: `Undo ${last}` });
  const note = (...words) => element("p", { class: "note" }, words);
  return [
    element("div", { class: "heading" }, element("h2", {}, trip.name || "Trip so far"), undo),
    (isConverted(trip) ? [showMoney(exact(total), currency)] : costs).map((cost) => element("p", { class: "total" }, cost)),
    isConverted(trip) && note(`${costs.join(" + ")}, at the rates of `, element("time", {}, rate_dates.join(" to "))),
    costs.length > 1 && unpriced.length && note(`No combined total: there is no rate for ${unpriced.join(", ")}.`),
    note(
      Object.keys(trip.lengths).length && `${showDistance(trip, units)} · `,
      `${plural(trip.entries.filter((entry) => entry.counted).length)} `,
      !trip.certain && element("span", { class: "badge" }, "not verified"),
    ),
  ];
}

function question(waiting, change) {
  const replies = Object.entries(REPLIES[waiting?.kind] ?? {});
  const choices = replies.map(([reply, words]) => button(words, () => change(words, [{ op: "answer", reply }])));
  return choices.length && element("div", { class: "doubt", role: "group", "aria-label": "Question" }, markdown(waiting.text), choices);
}
