// A seat's link and QR code. The GM turns this towards a player, so it hides everything else.

import { ask, table } from "./server.js";

const cover = document.getElementById("cover");

export async function showLink(seat) {
  cover.innerHTML = await ask(`${table}/link`, { body: { seat } }); // the server's own markup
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
