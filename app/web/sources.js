// The figures that a model wrote, and a ledger's totals. Pointing at one, or focusing it, shows where it came from.

import { byId, element } from "./dom.js";
import { showEntry } from "./figures.js";
import { markdown } from "./markdown.js";

// A figure's place is in the Markdown, so a private character carries it through to the text nodes.
const MARK = /\ue000(\d+)\ue001/;
const NO_PROSE = /(?:\]\(|:\/\/)\S*$|\\$/;
const TOTALS = { money: "Total cost: ", length: "Total distance: " };
const MOST_TERMS = 12;
const LIST_NUMBER = /^\d+[.)] /;

/** The answer's blocks, with each of `figures` marked. */
export function withSources(answer, figures = []) {
  const characters = Array.from(answer.replaceAll("\ue000", "\ufffd")); // a span counts code points
  const marked = [...characters];
  figures.forEach(({ text, span: [start, end] }, at) => {
    const [before, rest] = [characters.slice(Math.max(start - 200, 0), start).join(""), characters.slice(start, end + 2).join("")];
    const isSyntax = NO_PROSE.test(before) || (/(^|\n) *$/.test(before) && LIST_NUMBER.test(rest));
    if (rest.startsWith(text) && !isSyntax) marked[start] = `\ue000${at}\ue001${marked[start]}`;
  });
  const blocks = markdown(marked.join(""));
  for (const node of figures.length ? blocks.flatMap(textsIn) : []) {
    const [head, ...pieces] = node.data.split(MARK);
    const parts = pieces.flatMap((piece, at) => (at % 2 ? pointable(piece, figures[pieces[at - 1]]) : []));
    if (parts.length) node.replaceWith(head, ...parts);
  }
  return blocks;
}

/** Give the totals that code wrote under a ledger their working. */
export function addWorkings(blocks, entries) {
  const lines = blocks.flatMap((block) => [...block.querySelectorAll("strong")]);
  for (const [kind, lead] of Object.entries(TOTALS)) {
    const terms = entries.filter((entry) => entry.kind === kind && entry.counted);
    const line = terms.length && lines.find((each) => !each.children.length && each.textContent.startsWith(lead));
    if (!line) continue;
    const rest = terms.length > MOST_TERMS ? [`${terms.length - MOST_TERMS} more`] : [];
    const source = [...terms.slice(0, MOST_TERMS).map(showEntry), ...rest].join(" + ");
    const text = line.textContent.slice(lead.length);
    line.replaceChildren(lead, ...pointable(text, { text, status: "backed", source }));
  }
}

const textsIn = (node) => (node instanceof Text ? [node] : [...node.childNodes].flatMap(textsIn));

function pointable(piece, { text, status, source }) {
  const words = [{ backed: "Source", unbacked: "Not checked" }[status] ?? "Wrong", source].filter(Boolean).join(": ");
  const show = ({ target }) => showTip(target, words);
  const events = { onpointerenter: show, onfocus: show, onpointerleave: hideTip, onblur: hideTip };
  const attributes = { class: `sourced ${status}`, tabindex: "0", "aria-description": words, ...events };
  return [element("span", attributes, piece.slice(0, text.length)), piece.slice(text.length)];
}

function showTip(figure, words) {
  const [tip, box] = [byId("source"), figure.getBoundingClientRect()];
  Object.assign(tip, { textContent: words, hidden: false });
  const above = box.top - tip.offsetHeight - 6;
  tip.style.top = `${above > 0 ? above : box.bottom + 6}px`;
  tip.style.left = `${Math.max(Math.min(box.left, innerWidth - tip.offsetWidth - 8), 8)}px`;
}

function hideTip() {
  byId("source").hidden = true;
}

addEventListener("keydown", (event) => event.key === "Escape" && hideTip());
byId("conversation").addEventListener("scroll", () => {
  const { activeElement } = document;
  if (activeElement.matches(".sourced:focus-visible")) showTip(activeElement, activeElement.ariaDescription);
  else if (!document.querySelector(".sourced:hover")) hideTip();
});
