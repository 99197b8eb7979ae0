// The running trip: its total, and a chart of where the money went.

import { byId, element } from "./dom.js";
import { exact, showLength, showMoney, totalOf } from "./figures.js";

const DAYS_SHOWN = 14;
const DAY = new Intl.DateTimeFormat("en-US", { weekday: "short", month: "short", day: "numeric", timeZone: "UTC" });

export function showTrip(trip) {
  const isEmpty = !trip?.entries.some((entry) => entry.counted);
  byId("trip").hidden = byId("show-trip").hidden = isEmpty;
  byId("trip-summary").replaceChildren(...(isEmpty ? [] : [summary(trip)]));
}

function summary(trip) {
  const totals = Object.entries(trip.cost).map(([currency, total]) => showMoney(exact(total), currency));
  const counted = trip.entries.filter((entry) => entry.counted);
  const legs = counted.filter((entry) => entry.kind === "length").map((entry) => ({ ...entry, value: totalOf(entry) }));
  const distance = sums(legs, "unit").map(([unit, sum]) => showLength(sum, unit));
  return element(
    "div",
    {},
    element("h2", {}, trip.name || "Trip so far"),
    totals.map((total) => element("p", { class: "total" }, total)),
    element(
      "p",
      { class: "note" },
      distance.length && `${distance.join(" + ")} · `,
      `${counted.length.toLocaleString("en-US")} ${counted.length === 1 ? "entry" : "entries"} `,
      !trip.certain && element("span", { class: "badge" }, "not verified"),
    ),
    [...spending(trip)].map(([currency, costs]) => charts(costs, currency, totals.length > 1)),
    isConverted(trip) &&
      element("p", { class: "note" }, `At the rates of ${trip.home.rate_dates.join(" to ")}. Each bar is rounded.`),
  );
}

/** Several currencies become one only if the graph has priced every entry. */
const isConverted = ({ cost, home }) => Object.keys(cost).length > 1 && !home.unpriced.length;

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
  const latest = days.slice(-DAYS_SHOWN).map(([day, sum]) => [DAY.format(new Date(day)), sum]);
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

/** Save the spreadsheet that the graph wrote in answer to "export as CSV". */
export function saveCsv(answer, name) {
  const csv = /^```csv\n([^]*\n)```$/m.exec(answer ?? "")?.[1];
  if (!csv) throw new Error("The answer held no spreadsheet to download.");
  // Excel reads a CSV file as UTF-8 only if it starts with a byte order mark.
  const href = URL.createObjectURL(new Blob(["\ufeff", csv], { type: "text/csv" }));
  element("a", { href, download: `${name || "trip"}.csv` }).click();
  URL.revokeObjectURL(href);
}
