// A statement's rows, to tick before they join the trip.

import * as api from "./api.js";
import { byId, confirmed, element } from "./dom.js";
import { plural, showEntry, showMoney, totalOf } from "./figures.js";

/** The ids of the rows that the user chose, or none. */
export async function tickedRows(path) {
  const { entries, notes } = await api.statementRows(path);
  const rows = entries
    .filter((entry) => entry.counted || entry.payee)
    .map((entry) => ({ entry, box: element("input", { type: "checkbox", checked: true }) }));
  if (!rows.length) throw new Error(`No spending was found in ${path}. ${notes.join(" ")}`);
  const ticked = () => rows.filter(({ box }) => box.checked).map(({ entry }) => entry);
  byId("import-name").textContent = path;
  byId("import-notes").textContent = notes.join(" ");
  byId("import-rows").replaceChildren(...rows.map(line));
  byId("import-from").value = byId("import-to").value = "";
  byId("import-dialog").onchange = ({ target }) => {
    const [from, to] = [byId("import-from").value, byId("import-to").value];
    for (const { entry, box } of rows) {
      if (target === byId("import-all")) box.checked = target.checked;
      if (target.type === "date") box.checked = entry.day >= from && (!to || (entry.day && entry.day <= to));
    }
    showCount(ticked(), rows.length);
  };
  showCount(ticked(), rows.length);
  return (await confirmed(byId("import-dialog"))) ? ticked().map((entry) => entry.id) : [];
}

function line({ entry, box }) {
  const cells = [element("small", {}, entry.day), element("span", { dir: "auto" }, entry.label), element("b", {}, showEntry(entry))];
  return element("li", {}, element("label", {}, box, cells));
}

function showCount(entries, all) {
  const costs = Map.groupBy(entries.filter((entry) => entry.counted && entry.kind === "money"), (entry) => entry.unit);
  const totals = [...costs].map(([unit, group]) => showMoney(group.reduce((sum, entry) => sum + totalOf(entry), 0n), unit));
  byId("import-count").textContent = [plural(entries.length), totals.join(" + ")].filter(Boolean).join(": ");
  byId("import-yes").disabled = !entries.length;
  Object.assign(byId("import-all"), { checked: entries.length === all, indeterminate: entries.length % all > 0 });
}

byId("import-no").onclick = () => byId("import-dialog").close();
