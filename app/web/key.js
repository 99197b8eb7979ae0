// The bearer key that a deployed server asks for. It lasts as long as the tab.

import { byId, confirmed } from "./dom.js";

const NAME = "surefoot-key";
let asking = null;

export const storedKey = () => sessionStorage.getItem(NAME);

/** Whether the user gave a key. Requests that were refused together share one question. */
export function askForKey() {
  return (asking ??= ask().finally(() => (asking = null)));
}

async function ask() {
  byId("key-help").textContent = storedKey()
    ? "The server did not accept that key. Try another."
    : "Whoever runs it can make you one. It is kept until you close this tab.";
  const given = await confirmed(byId("key-dialog"));
  if (given) sessionStorage.setItem(NAME, byId("key").value.trim());
  byId("key").value = "";
  byId("forget-key").hidden = !storedKey();
  return given;
}

byId("forget-key").hidden = !storedKey();
byId("forget-key").onclick = () => {
  sessionStorage.removeItem(NAME);
  location.replace(location.pathname);
};
