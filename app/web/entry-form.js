// The form for one entry. It gives what the user changed, as the fields of a typed operation.

import { element, field, form } from "./dom.js";
import { LENGTHS, exact, totalOf } from "./figures.js";

const CATEGORIES = ["transport", "lodging", "food", "activities", "other"];
const SPLITS = { all: "Everyone, equally", some: "Some, equally", amount: "By amounts", percent: "By percentages", parts: "By shares" };
const NUMBER = { type: "number", step: "any" };

/** With no `entry` it is for a new one. `onSave` gets the fields, and their names in words. */
export function entryForm(entry, trip, { onSave, ...others }) {
  const people = peopleOn(trip);
  const units = new Set([...Object.keys(trip.cost), trip.home.currency, ...Object.keys(LENGTHS)]);
  const now = entry ?? { unit: trip.entries.findLast((each) => each.kind === "money")?.unit ?? trip.home.currency };
  const isMoney = now.kind !== "length";
  const isCost = isMoney && !now.payee;
  const isMultiplied = Number(now.multiplier ?? 1) !== 1;
  const shares = isCost && sharesField(now, people);
  const fields = [
    field("Label", { name: "label", value: now.label, maxlength: 160, required: !entry, class: "wide" }),
    field(isMultiplied ? "Amount each" : "Amount", { name: "amount", value: now.amount, required: true, ...NUMBER }),
    field(isMoney ? "Currency" : "Unit", { name: "unit", value: now.unit, required: true }, [...units]),
    isMultiplied && field("Times", { name: "times", value: now.multiplier, required: true, ...NUMBER }),
    field("Day", { name: "day", type: "date", value: now.day, required: Boolean(entry) }),
    isCost && choice("Category", "category", [...(entry ? [] : [["", "Automatic"]]), ...CATEGORIES.map((name) => [name, name])], now.category),
    isMoney && field("Paid by", { name: "payer", value: now.payer, maxlength: 60, placeholder: "Not known" }, people),
    shares?.nodes,
  ];
  const save = (values) => {
    const before = { ...now, times: now.multiplier };
    const changed = Object.entries(values).filter(([name, value]) => value !== (before[name] ?? ""));
    const split = shares?.read?.();
    const words = [...changed.map(([name]) => (name === "times" ? "count" : name)), ...(split ? ["shares"] : [])];
    if (!words.length) return;
    const per = entry && words.includes("amount") && { per: isMultiplied ? "each" : "all" };
    return onSave({ ...Object.fromEntries(changed), ...per, ...split }, new Intl.ListFormat("en-GB").format(words));
  };
  return form(entry ? "Edit the entry" : "New entry", fields, { onSave: save, ...others });
}

export function peopleOn({ settlement, people, along = [], entries }) {
  const named = entries.flatMap(({ payer, payee, shares = {} }) => [payer, payee, ...Object.keys(shares)]);
  return [...new Set(["me", ...(settlement?.group ?? []), ...people, ...along, ...named].filter(Boolean))];
}

function choice(label, name, options, chosen) {
  const listed = options.map(([value, words]) => new Option(words, value, false, value === chosen));
  return element("label", {}, label, element("select", { name }, listed));
}

/** How many different sizes the shares have: none if the whole group shares, and one if some do equally. */
export const weightsIn = (shares) => new Set(Object.values(shares).map(Number)).size;

/** The trip keeps only proportions, so unequal ones are shown as what they add up to. */
function splitOf(entry, shares) {
  const sum = Object.values(shares).reduce((total, share) => total + exact(share), 0n);
  return ["all", "some"][weightsIn(shares)] ?? (sum === totalOf(entry) ? "amount" : sum === exact("100") ? "percent" : "parts");
}

/** Its `read` gives the operation's `shares` and `by`, or nothing if they are as they were. */
function sharesField(entry, people) {
  const shares = entry.shares ?? {};
  const split = choice("Shared by", null, Object.entries(SPLITS), splitOf(entry, shares));
  const rows = people.map((name) => ({
    name,
    box: element("input", { type: "checkbox", checked: !weightsIn(shares) || name in shares }),
    size: element("input", { ...NUMBER, min: "0", value: weightsIn(shares) > 1 && shares[name], "aria-label": `Share of ${name}` }),
  }));
  const lines = rows.map(({ name, box, size }) => element("div", {}, element("label", {}, box, name), size));
  const list = element("div", { class: "sharers wide" }, lines);
  const how = () => split.control.value;
  const show = () => {
    list.hidden = how() === "all";
    for (const { box, size } of rows) {
      size.hidden = how() === "some" || !box.checked;
      size.placeholder = how() === "parts" ? "1" : "the rest";
    }
  };
  const value = () => {
    const sharers = rows.filter(({ box }) => how() !== "all" && box.checked);
    const isEqual = ["all", "some"].includes(how());
    const sizes = sharers.map(({ name, size }) => [name, (!isEqual && size.value) || null]);
    if (how() !== "all" && !sizes.length) throw new Error("Tick who shares it.");
    return { shares: Object.fromEntries(sizes), by: isEqual ? "parts" : how() };
  };
  const before = JSON.stringify(value());
  list.onchange = show;
  split.onchange = () => {
    show();
    split.closest("form").scrollIntoView({ block: "nearest" });
  };
  show();
  return { nodes: [split, list], read: () => (JSON.stringify(value()) === before ? undefined : value()) };
}
