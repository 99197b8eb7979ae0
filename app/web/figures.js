// Amounts come as decimal strings. Here they are whole numbers of tiny parts, as floats would lose cents.

const PLACES = 24;
const ONE = 10n ** BigInt(PLACES);
const NOISE = 10n ** 10n;
const ROADS = { metric: "kilometer", imperial: "mile" };
const METRES = { mile: "1609.344", kilometer: "1000", meter: "1", foot: "0.3048", yard: "0.9144" };
const DAY = new Intl.DateTimeFormat("en-US", { weekday: "short", month: "short", day: "numeric", timeZone: "UTC" });
export const LENGTHS = { mile: "mi", kilometer: "km", meter: "m", foot: "ft", yard: "yd" };

export function exact(decimal) {
  const [whole, fraction = ""] = decimal.split(".");
  return BigInt(whole + fraction.slice(0, PLACES).padEnd(PLACES, "0"));
}

/** A sixth comes as 0.1666…, so the product's last digits are rounded off, or half a cent would fall short. */
export function totalOf(entry) {
  const parts = (exact(entry.amount) * exact(entry.multiplier)) / ONE;
  return ((parts + (parts < 0n ? -NOISE : NOISE) / 2n) / NOISE) * NOISE;
}

export function showMoney(parts, currency) {
  const digits = ["BTC", "ETH"].includes(currency) && { maximumFractionDigits: 8 };
  return show(parts, { style: "currency", currency, ...digits });
}

function showLength(parts, unit) {
  return `${show(parts, { maximumFractionDigits: 2 })} ${LENGTHS[unit] ?? unit.replaceAll("_", " ")}`;
}

export const showEntry = (entry) => (entry.kind === "money" ? showMoney : showLength)(totalOf(entry), entry.unit);
export const showDay = (day) => DAY.format(new Date(day));
export const plural = (count) => `${count.toLocaleString("en-US")} ${count === 1 ? "entry" : "entries"}`;

/** A trip's distance in the remembered units, else in the one that the traveller went furthest in. */
export function showDistance({ distance_m, lengths }, units) {
  const [furthest] = Object.keys(lengths).sort((one, other) => lengths[other] - lengths[one]);
  const unit = ROADS[units] ?? (furthest in METRES ? furthest : "kilometer");
  return showLength((exact(distance_m) * ONE) / exact(METRES[unit]), unit);
}

/** A multiplier as " × 3", or a share as " ÷ 3". */
export function showTimes(multiplier) {
  const [times, ways] = [Number(multiplier), 1 / multiplier].map((number) => Number(number.toFixed(6)));
  if (times === 1) return "";
  return Number.isInteger(ways) ? ` ÷ ${ways}` : ` × ${times}`;
}

// In English, like the answer beside it.
const show = (parts, options) => new Intl.NumberFormat("en-US", options).format(`${parts}E-${PLACES}`);
