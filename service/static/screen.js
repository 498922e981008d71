// The screen. Its address says what it shows, and the server sends the parts that the page lacks.

import * as drafts from "./drafts.js";
import { clearError, drawError, showError } from "./errors.js";
import { applyParts } from "./morph.js";
import { keptReceipt, noteReceipt, shownReceipt } from "./receipt.js";
import { ask, table } from "./server.js";

const SETTLES = 400; // milliseconds before a button that has changed or moved takes a press
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

let versions = JSON.parse(document.body.dataset.versions);
let drawing = null;
let again = false;
let opener = null;

/** Bring the page up to date. It resolves once all that was known before the call is shown. */
export function refresh() {
  again = true;
  drawing ??= (async () => {
    try {
      while (again) {
        again = false;
        await draw();
      }
    } finally {
      drawing = null;
    }
  })();
  return drawing;
}

async function draw() {
  const address = location.href;
  const body = {
    screen: location.pathname.slice(table.length).replaceAll("/", "") || "table",
    query: location.search.slice(1),
    have: Object.values(versions),
    drafts: drafts.all(),
    zone,
    kept: keptReceipt(),
  };
  const answer = JSON.parse(await ask(`${table}/parts`, { body }));
  if (address !== location.href) return void (again = true);
  const before = pressables();
  const dialog = document.getElementById("dialog")?.dataset.shows;
  const movedOn = shownReceipt() !== null && shownReceipt() !== answer.receipt;
  try {
    applyParts(Object.fromEntries(Object.entries(answer.parts).map(([id, [, html]]) => [id, html])));
  } catch (error) {
    if (!Object.keys(versions).length) throw error;
    versions = {}; // ask for the whole screen
    return void (again = true);
  }
  for (const [id, [version]] of Object.entries(answer.parts)) versions[id] = version;
  for (const id of Object.keys(versions)) if (!document.getElementById(id)) delete versions[id];
  document.title = answer.title;
  document.body.dataset.entries = parseInt(answer.receipt);
  noteReceipt(answer.receipt, answer.extends);
  settle();
  const dialogChanged = dialog !== document.getElementById("dialog")?.dataset.shows;
  if (dialogChanged) moveFocus();
  if (movedOn || dialogChanged) disarm(before);
}

export function settle() {
  drafts.restore(document);
  drawError();
  countPicks();
  document.body.classList.toggle("has-dialog", Boolean(document.getElementById("dialog")));
}

export function countPicks() {
  for (const deck of document.querySelectorAll("[data-count]")) {
    const picked = deck.querySelectorAll(":checked").length;
    deck.form.querySelector(".send").dataset.picked = `${picked} of ${deck.dataset.count} picked`;
  }
}

function pressables() {
  const places = new Map();
  for (const button of document.querySelectorAll("#app button[data-commands], #app button[data-opens]")) {
    const { x, y } = button.getBoundingClientRect();
    const { commands, answers, opens } = button.dataset;
    places.set(button, [Math.round(x), Math.round(y), commands, answers, opens, button.disabled].join());
  }
  return places;
}

const armedAt = new WeakMap();
let arming = null;

/** Nothing new may appear under a finger that is on its way down. */
function disarm(before) {
  for (const [button, place] of pressables()) {
    if (before.get(button) !== place) armedAt.set(button, performance.now() + SETTLES);
  }
  document.body.dataset.settling = "";
  clearTimeout(arming);
  arming = setTimeout(() => delete document.body.dataset.settling, SETTLES);
}

export const isArmed = (button) => performance.now() >= (armedAt.get(button) ?? 0);

function moveFocus() {
  const dialog = document.querySelector("#dialog [role=dialog]");
  // With a mouse, the first empty field. On a phone that would bring the keyboard up.
  const first = matchMedia("(pointer: fine)").matches && dialog?.querySelector(".fields > :first-child :is(input[required], textarea)");
  (first || dialog || (opener?.isConnected ? opener : null))?.focus({ preventScroll: true });
}

const withoutDialog = () => location.pathname + location.search.replace(/[?&]do=.*/, "");

async function arrive(toTop) {
  clearError();
  try {
    await refresh();
  } catch (error) {
    if (error.status !== 404 && error.status !== 409) throw error;
    history.replaceState(null, "", location.pathname);
    await refresh();
    showError(null, { text: error.detail });
  }
  if (toTop) scrollTo(0, 0);
}

export function go(address) {
  history.pushState(null, "", address);
  return arrive(true);
}

export function openDialog(query, button) {
  const base = withoutDialog();
  const address = `${base}${base.includes("?") ? "&" : "?"}${query}`;
  if (document.getElementById("dialog")) history.replaceState(history.state, "", address);
  else {
    opener = button;
    history.pushState({ opened: true }, "", address);
  }
  return arrive(false);
}

export async function closeDialog() {
  if (!history.state?.opened) {
    history.replaceState(null, "", withoutDialog());
    return arrive(false);
  }
  // Going back leaves no dialog in the history for the Back button to open again.
  await new Promise((resolve) => {
    addEventListener("popstate", resolve, { once: true });
    history.back();
  });
  return arrive(false);
}

/** Leave the past, or a dialog, for the table as it is now. */
export function toThePresent() {
  history.replaceState(null, "", table);
  return arrive(true);
}
