// The bearer key that the server asks for. One that is typed in lasts as long as the tab.

import { byId, confirmed } from "./dom.js";

const NAME = "surefoot-key";

const IS_LOCAL = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
export const storedKey = () => sessionStorage.getItem(NAME) ?? localStorage.getItem(NAME);

// `surefoot serve` prints an address with its token, which other tabs need too. Elsewhere, a link must not sign anyone in.
const token = IS_LOCAL && new URLSearchParams(location.search).get("token");
if (token) {
  sessionStorage.removeItem(NAME);
  localStorage.setItem(NAME, token);
  history.replaceState(null, "", location.pathname + location.hash);
}

/** Tells the page, with "locked" and "unlocked" events. Requests that were refused together share one question. */
export async function askForKey() {
  if (byId("key-dialog").open) return;
  dispatchEvent(new Event("locked"));
  byId("key-help").textContent = storedKey()
    ? "The server did not accept that key. Try another."
    : "Open the address that “surefoot serve” printed, or give a key from whoever runs this server.";
  const given = await confirmed(byId("key-dialog"));
  if (given) sessionStorage.setItem(NAME, byId("key").value.trim());
  byId("key").value = "";
  byId("forget-key").hidden = !storedKey();
  if (given) dispatchEvent(new Event("unlocked"));
}

byId("forget-key").hidden = !sessionStorage.getItem(NAME);
byId("forget-key").onclick = () => {
  for (const storage of [sessionStorage, localStorage]) storage.removeItem(NAME);
  location.replace(location.pathname);
};
