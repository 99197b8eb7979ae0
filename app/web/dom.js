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
