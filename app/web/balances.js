// Who pays whom, and what is left of the budget. The graph has worked out every figure.

import { button, capital, element, field, form } from "./dom.js";
import { who } from "./entries.js";
import { peopleOn } from "./entry-form.js";
import { exact, plural, showMoney } from "./figures.js";

export function balancesView(trip, change, open) {
  const group = trip.settlement?.group ?? (trip.people.length ? trip.people : peopleOn(trip));
  const onSave = ({ names }) => {
    const people = names.split(",").map((name) => name.trim()).filter(Boolean);
    return change("Change who shares the costs", [{ op: "group", people }]);
  };
  const names = () => field("Names, with commas", { name: "names", value: group.join(", "), required: true, class: "wide" });
  const isShared = trip.settlement?.balances.length > 1;
  return [
    element("div", { class: "heading" }, element("h3", {}, "Who pays whom"), open.toggle("group", "People")),
    open.form("group", () => form("People", names(), { onSave, onClose: open.close })),
    isShared ? settlementView(trip.settlement, change) : element("p", { class: "note" }, whyNone(trip)),
  ];
}

function whyNone({ settlement, entries }) {
  if (settlement) return "Add the people who share the costs.";
  return entries.some((entry) => entry.payer) ? "An exchange rate is missing." : "Nobody is known to have paid yet.";
}

function settlementView({ currency, payments, balances, no_payer, in_doubt, final }, change) {
  const money = (amount) => showMoney(exact(amount), currency);
  const gaps = [no_payer.length && `no payer for ${plural(no_payer.length)}`, in_doubt.length && `${plural(in_doubt.length)} in doubt`];
  const payment = ({ from, to, amount }) => {
    const words = `${capital(who(from))} ${from === "me" ? "pay" : "pays"} ${who(to)}`;
    const repay = { op: "repay", payer: from, payee: to, amount, unit: currency };
    const paid = button("Mark paid", () => change(`Record a repayment of ${money(amount)}`, [repay]), { "aria-label": `Mark paid: ${words}` });
    return element("li", {}, element("span", {}, words), element("b", {}, money(amount)), paid);
  };
  const row = (tag, first, ...rest) =>
    element("tr", {}, element("th", {}, first), rest.map((cell) => element(tag, {}, cell)));
  const columns = ["paid", "share", ...(balances.some((each) => Number(each.repaid)) ? ["repaid"] : []), "balance"];
  const balance = (each) => row("td", capital(who(each.name)), ...columns.map((column) => money(each[column])));
  return [
    !final && element("p", { class: "doubt" }, `Not final: ${gaps.filter(Boolean).join(", ")}.`),
    element("ul", { class: "payments" }, payments.length ? payments.map(payment) : element("li", {}, "Nobody owes anything.")),
    element(
      "table",
      { class: "balances", "aria-label": "Balances" },
      element("thead", {}, row("th", "Who", ...columns.map(capital))),
      element("tbody", {}, balances.map(balance)),
    ),
  ];
}

export function budgetView({ budget, cost, home }, change, open) {
  const onSave = ({ amount, unit }) => change("Change the budget", [{ op: "budget", amount, unit }]);
  const onRemove = budget && (() => change("Remove the budget", [{ op: "budget", amount: "0" }]));
  const [only, other] = Object.keys(cost);
  const fields = () => [
    field("Amount", { name: "amount", type: "number", step: "any", min: "0", value: budget?.amount, required: true }),
    field("Currency", { name: "unit", value: budget?.currency ?? (only && !other ? only : home.currency), required: true }),
  ];
  const toggle = open.toggle("budget", budget ? "Change" : "Set", { "aria-label": `${budget ? "Change" : "Set"} the budget` });
  return [
    element("div", { class: "heading" }, element("h3", {}, "Budget"), toggle),
    open.form("budget", () => form("Budget", fields(), { onSave, onRemove, onClose: open.close })),
    budget && standing(budget),
  ];
}

function standing({ amount, currency, spent, left, daily, days }) {
  const money = (size) => showMoney(exact(size.replace("-", "")), currency);
  if (left === null) return element("p", { class: "note" }, `${money(amount)}. What is left needs an exchange rate.`);
  const isOver = left.startsWith("-");
  const bar = element(
    "div",
    { class: isOver && "over" },
    element("dt", {}, `${money(left)} ${isOver ? "over" : "left"}`),
    element("dd", {}, `of ${money(amount)}`),
  );
  bar.style.setProperty("--share", `${(100 * spent) / amount}%`);
  const average = days > 1 && element("p", { class: "note" }, `${money(daily)} a day over ${days} days`);
  return [element("dl", { class: "chart budget" }, bar), average];
}
