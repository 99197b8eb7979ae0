// Where the trip's money went, by category and by day.

import { element } from "./dom.js";
import { exact, showDay, showMoney, totalOf } from "./figures.js";

const DAYS_SHOWN = 14;

/** Several currencies become one only if the graph has priced every entry. */
export const isConverted = ({ cost, home }) => Object.keys(cost).length > 1 && !home.unpriced.length;

export function chartsView(trip) {
  return [...spending(trip)].map(([currency, costs]) => charts(costs, currency, Object.keys(trip.cost).length > 1));
}

/** The costs, by the currency that they are charted in. */
function spending(trip) {
  const costs = trip.entries
    .filter((entry) => entry.counted && entry.kind === "money")
    .map((entry) =>
      isConverted(trip) && entry.home_amount
        ? { ...entry, unit: trip.home.currency, value: exact(entry.home_amount) }
        : { ...entry, value: totalOf(entry) },
    );
  return Map.groupBy(costs, (entry) => entry.unit);
}

function charts(costs, currency, isNamed) {
  const suffix = isNamed ? `, in ${currency}` : "";
  const categories = sums(costs, "category").sort(([, one], [, other]) => Number(other - one));
  const days = sums(costs, "day").sort(([one], [other]) => one.localeCompare(other));
  const latest = days.slice(-DAYS_SHOWN).map(([day, sum]) => [showDay(day), sum]);
  return [
    chart(`By category${suffix}`, categories, currency),
    days.length > 1 && chart((days.length > DAYS_SHOWN ? "Latest days" : "By day") + suffix, latest, currency),
  ];
}

function sums(costs, key) {
  const groups = [...Map.groupBy(costs, (entry) => entry[key])];
  return groups.map(([name, group]) => [name, group.reduce((sum, entry) => sum + entry.value, 0n)]);
}

function chart(title, bars, currency) {
  const whole = bars.reduce((total, [, sum]) => total + Math.max(Number(sum), 0), 0);
  const rows = bars.map(([name, sum]) => {
    const row = element("div", {}, element("dt", {}, name), element("dd", {}, showMoney(sum, currency)));
    row.style.setProperty("--share", `${sum > 0n ? (100 * Number(sum)) / whole : 0}%`);
    return row;
  });
  return [element("h3", {}, title), element("dl", { class: "chart" }, rows)];
}
