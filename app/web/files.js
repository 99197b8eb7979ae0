// Files in and out: the list, uploads, and the links and charts in an answer.

import * as api from "./api.js";
import { button, byId, element, report } from "./dom.js";

const MOST_BYTES = 10 * 2 ** 20;
const STATEMENT = /\.(csv|tsv|xlsx|ofx|qfx|qif)$/i;
const PICTURES = { png: "image/png", svg: "image/svg+xml" };
/** Each format with what its file starts with. Without the mark, Excel misreads a CSV. */
const EXPORTS = { csv: "\ufeff", json: "" };
/** The tools that write a file, each with the path that it takes by default. */
const WRITERS = { write_file: "", append_to_file: "", save_trip: "", append_to_log: "log.txt", draw_chart: "chart.png", chart_table: "chart.png" };

/** Gives the names under which they were kept, even if a later one was refused. */
export async function upload(files) {
  const paths = [];
  await report(async () => {
    for (const file of files) {
      if (file.size > MOST_BYTES) throw new Error(`${file.name} is over the limit of 10 MB.`);
      paths.push((await api.uploadFile(file)).path);
    }
  });
  return paths;
}

export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** A request needs the key in a header, so a plain link would not do. */
function link(path, content = api.downloadFile) {
  const onclick = (event) => {
    event.preventDefault();
    report(async () => save(await content(path), path.split("/").at(-1)));
  };
  return element("a", { href: "#", class: "file", title: "Download", onclick }, path);
}

/** An export or a report that an answer prints, with a link to save it. Other blocks stay as they are. */
export function savable(block) {
  const { format } = block.dataset;
  if (!Object.hasOwn(EXPORTS, format)) return block;
  const content = () => new Blob([EXPORTS[format], block.textContent, "\n"]);
  return element("figure", {}, block, element("figcaption", {}, link(`export.${format}`, content)));
}

export const importButton = (path, onImport) =>
  STATEMENT.test(path) && button("Import", () => onImport(path), { "aria-label": `Import ${path} into the trip` });

export async function showFiles(onImport) {
  const { files, usage } = await api.listFiles();
  const item = ({ path, bytes }) => {
    const remove = async () => {
      if (!confirm(`Delete ${path}? This cannot be undone.`)) return;
      await api.deleteFile(path);
      await showFiles(onImport);
    };
    const deleting = usage && button("Delete", remove, { "aria-label": `Delete ${path}` });
    return element("li", {}, link(path), element("small", {}, showSize(bytes)), importButton(path, onImport), deleting);
  };
  byId("file-list").replaceChildren(...files.map(item));
  const room = usage ? `${showSize(usage[0])} of ${showSize(usage[1])} used.` : "These are in Surefoot’s workspace.";
  byId("file-room").textContent = files.length ? room : "No files yet. Drop one on the page, or press Attach.";
  if (!byId("files-dialog").open) byId("files-dialog").showModal();
}

const showSize = (bytes) => (bytes < 2 ** 20 ? `${Math.ceil(bytes / 1024)} KB` : `${+(bytes / 2 ** 20).toFixed(1)} MB`);

/** The files that a turn's tools wrote, each path with its title. */
export function filesIn(trace = []) {
  const [calls, written] = [[], new Map()];
  for (const { kind, text, detail } of trace) {
    if (kind === "call" && Object.hasOwn(WRITERS, text)) calls.push({ tool: text, ...detail.args });
    const at = kind === "tool" ? calls.findIndex((call) => call.tool === detail.tool) : -1;
    const [call] = at < 0 ? [] : calls.splice(at, 1);
    if (call && !detail.failed) written.set(call.path ?? WRITERS[call.tool], call.title);
  }
  return written;
}

/** A chart that a later turn drew over is not this answer's any more. */
export function fileView(path, title, isReplaced) {
  const type = title !== undefined && !isReplaced && PICTURES[path.split(".").at(-1).toLowerCase()];
  const picture = type && element("img", { alt: `Chart: ${title}` });
  if (picture) api.downloadFile(path).then((blob) => draw(picture, new Blob([blob], { type })), () => picture.remove());
  return element("figure", {}, picture, element("figcaption", {}, link(path), isReplaced && " (changed since)"));
}

// As a data address, an SVG that is opened by itself is no part of this site.
function draw(picture, blob) {
  const reader = new FileReader();
  reader.onload = () => (picture.src = reader.result);
  reader.readAsDataURL(blob);
}
