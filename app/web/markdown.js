// Markdown as DOM nodes. HTML stays text, an image becomes a link, and a link must be to the web or to mail.

import { element } from "./dom.js";

const DEEPEST = 8;
const FENCE = /^( *)(`{3,}(?=[^`]*$)|~{3,})/;
const HEADING = /^#{1,6} +(.*)/;
const RULE = /^ {0,3}([-*_])(?: *\1){2,} *$/;
const QUOTE = /^ {0,3}> ?/;
const ITEM = /^( *)(?:[-*+]|(\d{1,9})[.)]) +/;
const UNDER_HEADER = /^(?=[^|]*\|)(?=[^-]*-)[ |:-]+$/;
const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: "\u00a0" };
// Each span has a longest length, so that marks which never close cost linear time.
const SPAN = new RegExp(
  [
    /\\(?<escaped>[!-\/:-@\[-`\{-~])/,
    /(?<!`)(?<ticks>`{1,3})(?!`)(?<code>.{1,1000}?)(?<!`)\k<ticks>(?!`)/,
    /!?\[(?<label>(?:\\.|[^\[\]\\]){0,300})\]\((?<target>(?:[^\s\(\)]|\([^\s\(\)]{0,99}\)){1,2000})(?: "[^"]{0,200}")?\)/,
    /(?<address>https?:\/\/[^\s<>]{0,2000}[^\s<>.,;:!?'"\)\]*])/,
    /(?<two>\*\*|(?<!\w)__)(?![\s_])(?<strong>(?:\\.|[^\\]){1,1000}?)(?<!\s)\k<two>(?![*_])/,
    /(?<![\w*])(?<one>[*_])(?![\s*_])(?<em>(?:\\.|[^\\]){1,500}?)(?<![\s*])\k<one>(?![\w*])/,
    /~~(?<del>[^~]{1,500})~~/,
    /&(?<entity>amp|lt|gt|quot|nbsp);/,
  ]
    .map((part) => part.source)
    .join("|"),
  "gs",
);

export const markdown = (text) => blocks(text.split(/\r?\n/), 0);

function blocks(lines, depth) {
  const nodes = [];
  for (let at = 0; at < lines.length; ) {
    const read = lines[at].trim() && (readerAt(lines, at, depth) ?? paragraph);
    const [node, next] = read ? read(lines, at, depth) : [null, at + 1];
    if (node) nodes.push(node);
    at = next;
  }
  return nodes;
}

// A reader takes the block that starts at a line, and returns its node and the line after it.
function readerAt(lines, at, depth) {
  const line = lines[at];
  if (FENCE.test(line)) return code;
  if (HEADING.test(line)) return () => [element("h2", {}, spans(HEADING.exec(line)[1])), at + 1];
  if (RULE.test(line)) return () => [element("hr"), at + 1];
  if (depth < DEEPEST && QUOTE.test(line)) return quote;
  if (depth < DEEPEST && ITEM.test(line)) return list;
  if (line.includes("|") && UNDER_HEADER.test(lines[at + 1] ?? "")) return table;
}

function firstLine(lines, from, isWanted) {
  while (from < lines.length && !isWanted(lines[from], from)) from++;
  return from;
}

const indentOf = (line) => line.length - line.trimStart().length;
const outdent = (line, most) => line.slice(Math.min(indentOf(line), most));

function paragraph(lines, at, depth) {
  const end = firstLine(lines, at + 1, (line, index) => !line.trim() || readerAt(lines, index, depth));
  return [element("p", { dir: "auto" }, spans(lines.slice(at, end).join("\n").trim())), end];
}

function code(lines, at) {
  const [opening, indent, fence] = FENCE.exec(lines[at]);
  const format = lines[at].slice(opening.length).trim().toLowerCase();
  const end = firstLine(lines, at + 1, (line) => line.trim().startsWith(fence) && /^[`~]+$/.test(line.trim()));
  const text = lines.slice(at + 1, end).map((line) => outdent(line, indent.length));
  return [element("pre", { tabindex: "0", "data-format": format }, element("code", {}, text.join("\n"))), end + 1];
}

function quote(lines, at, depth) {
  const end = firstLine(lines, at, (line) => !QUOTE.test(line));
  const inner = lines.slice(at, end).map((line) => line.replace(QUOTE, ""));
  return [element("blockquote", {}, blocks(inner, depth + 1)), end];
}

function list(lines, at, depth) {
  const [, indent, start] = ITEM.exec(lines[at]);
  const items = [];
  for (let item; (item = ITEM.exec(lines[at] ?? "")) && !item[2] === !start; ) {
    const width = item[0].length;
    const end = firstLine(lines, at + 1, (line) => line.trim() && indentOf(line) < indent.length + 2);
    const inner = [lines[at].slice(width), ...lines.slice(at + 1, end).map((line) => outdent(line, width))];
    // Each item keeps its own number, since the user may answer with one.
    items.push(element("li", { value: item[2] }, blocks(inner, depth + 1)));
    at = end;
  }
  return [element(start ? "ol" : "ul", {}, items), at];
}

function table(lines, at) {
  const cells = (line) => line.trim().replace(/^\||(?<!\\)\|$/g, "").split(/(?<!\\)\|/);
  const kinds = cells(lines[at + 1]).map((rule) => /^-+:$/.test(rule.trim()) && "figure");
  const row = (line, tag) =>
    element("tr", {}, cells(line).map((cell, column) => element(tag, { class: kinds[column] }, spans(cell.trim()))));
  const end = firstLine(lines, at + 2, (line) => !line.includes("|"));
  const body = element("tbody", {}, lines.slice(at + 2, end).map((line) => row(line, "td")));
  const whole = element("table", {}, element("thead", {}, row(lines[at], "th")), body);
  return [element("div", { class: "table", tabindex: "0" }, whole), end];
}

function spans(text, depth = 0) {
  const nodes = [];
  let from = 0;
  for (const match of depth < DEEPEST ? text.matchAll(SPAN) : []) {
    nodes.push(text.slice(from, match.index), span(match.groups, depth + 1) ?? match[0]);
    from = match.index + match[0].length;
  }
  return [...nodes, text.slice(from)];
}

function span(found, depth) {
  if (found.escaped) return found.escaped;
  if (found.entity) return ENTITIES[found.entity];
  if (found.code) return element("code", {}, found.code);
  if (found.address) return link(found.address, found.address);
  if (found.target) return link(found.target, spans(found.label || found.target, depth));
  const tag = ["strong", "em", "del"].find((name) => found[name]);
  return element(tag, {}, spans(found[tag], depth));
}

function link(href, words) {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return null;
  return element("a", { href, title: href, target: "_blank", rel: "noopener noreferrer" }, words);
}
