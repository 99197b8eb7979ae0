// Every node on the page is built here, so text only ever becomes a text node.

export const byId = (id) => document.getElementById(id);

/** `element("p", {class: "note", onclick}, "text", [nodes])`. Empty attributes and children are left out. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  // Children first: under dir="auto", each one added would have the browser read all the others again.
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else if (value) node.setAttribute(name, value);
  }
  return node;
}

/** Show a dialog, and tell whether it was answered with yes. */
export function confirmed(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Do something, and say so if it fails. In a dialog or a panel that covers the page, it is said there. */
export async function report(work) {
  showProblem("");
  try {
    await work();
  } catch (error) {
    showProblem(error.message);
  }
}

export function showProblem(words) {
  const covering = document.querySelector(":is(dialog[open], :popover-open) > .failure");
  for (const place of [byId("problem-text"), ...document.querySelectorAll(":is(dialog, .panel) > .failure")]) {
    place.textContent = place === (covering ?? byId("problem-text")) ? words : "";
  }
}

/** The second click of a double one is not taken: by then another button may be under the pointer. */
export function button(words, work, attributes) {
  const onclick = (event) => event.detail < 2 && report(work);
  return element("button", { type: "button", class: "small", onclick, ...attributes }, words);
}

/** Hold back a button that has just appeared, so that a click meant for the one before it does nothing. */
export function notYet(control) {
  control.disabled = true;
  setTimeout(() => (control.disabled = false), 700);
}

/** A labelled input, with `suggestions` if there are any. */
export function field(label, { class: look, ...attributes }, suggestions) {
  const list = suggestions && `${attributes.name}-suggestions`;
  const input = element("input", { autocomplete: "off", list, ...attributes });
  const options = list && element("datalist", { id: list }, suggestions.map((value) => element("option", { value })));
  return element("div", { class: look }, element("label", {}, label, input), options);
}

/** `onSave` gets the named fields. The form closes once that is done, or else shows what it threw. */
export function form(name, fields, { onSave, onRemove, onClose }) {
  const failure = element("p", { class: "failure wide", role: "alert" });
  const finish = (work) => async (event) => {
    event.preventDefault();
    try {
      await work(Object.fromEntries(new FormData(node)));
      if (node.isConnected) onClose();
    } catch (error) {
      failure.textContent = error.message;
    }
  };
  const onkeydown = (event) => {
    if (event.key !== "Escape") return;
    event.preventDefault(); // or the panel would close too
    onClose();
  };
  const choices = [
    onRemove && element("button", { type: "button", class: "small danger", onclick: finish(onRemove) }, "Remove"),
    button("Cancel", onClose),
    element("button", { class: "small primary" }, "Save"),
  ];
  const attributes = { class: "editor", "aria-label": name, onsubmit: finish(onSave), onkeydown };
  const node = element("form", attributes, fields, failure, element("div", { class: "choices wide" }, choices));
  return node;
}
