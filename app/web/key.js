// The bearer key that the server asks for. One that is typed in lasts as long as the tab.

import { byId, confirmed } from "./dom.js";

const NAME = "surefoot-key";
let asking = null;

export const IS_LOCAL = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
export const storedKey = () => sessionStorage.getItem(NAME) ?? localStorage.getItem(NAME);

// `surefoot serve` prints an address with its token, which other tabs need too. Elsewhere, a link must not sign anyone in.
const token = IS_LOCAL && new URLSearchParams(location.search).get("token");
if (token) {
  sessionStorage.removeItem(NAME);
  localStorage.setItem(NAME, token);
  history.replaceState(null, "", location.pathname + location.hash);
}

/** Whether the user gave a key. Requests that were refused together share one question. */
export function askForKey() {
  return (asking ??= ask().finally(() => (asking = null)));
}

async function ask() {
  byId("key-help").textContent = storedKey()
    ? "The server did not accept that key. Try another."
    : "Open the address that “surefoot serve” printed, or give a key from whoever runs this server.";
  const given = await confirmed(byId("key-dialog"));
  if (given) sessionStorage.setItem(NAME, byId("key").value.trim());
  byId("key").value = "";
  byId("forget-key").hidden = !storedKey();
  return given;
}

byId("forget-key").hidden = !sessionStorage.getItem(NAME);
byId("forget-key").onclick = () => {
  for (const storage of [sessionStorage, localStorage]) storage.removeItem(NAME);
  location.replace(location.pathname);
};
