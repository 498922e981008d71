// A panel that hides everything else: the GM turns a seat's link and QR code towards a player.

import { ask, table } from "./server.js";

const cover = document.getElementById("cover");

export const showLink = async (seat) => showOnCover(await ask(`${table}/link`, { body: { seat } }));

export function showOnCover(markup) {
  cover.innerHTML = markup; // the server's own
  document.getElementById("app").hidden = true;
  cover.hidden = false;
  cover.focus();
}

export const isCovered = () => !cover.hidden;

export function uncover() {
  cover.hidden = true;
  cover.replaceChildren();
  document.getElementById("app").hidden = false;
}
