// The screen. Its address says what it shows, and the server sends the fragments that the page lacks.

import { showTurn } from "./alerts.js";
import * as drafts from "./drafts.js";
import { clearError, drawError, showError } from "./errors.js";
import { disarmChanged, disarmUnderTap, pressables } from "./tap_guard.js";
import { applyFragments } from "./morph.js";
import { isUrgent, showWantedSeat } from "./seat.js";
import { ask, pause, table } from "./server.js";
import { showReplays } from "./watching.js";
import { receiptToExtend, showDamage, showWitness, witness } from "../witness/witness.js";

const LOOK_AGAIN = 700; // milliseconds, while the server works on what the screen is to show
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

let versions = JSON.parse(document.body.dataset.versions);
let drawing = null;
let again = false;
let heard = null;
let opener = null;
let waiting = null;
let shown = null;
let pushes = null; // the stream that knows which fragments the page has, if any does

/** The address, without the moment of a replay. */
export const here = () => location.pathname + location.search;
export const shownReceipt = () => shown;
export const pushedFrom = (stream) => (pushes = drawing ? null : stream);
export const isPushed = (stream) => pushes === stream && stream.address === here();

/** Bring the page up to date. It resolves once all that was known before the call is shown. */
export function refresh() {
  again = true;
  pushes = null;
  drawing ??= (async () => {
    try {
      while (again) {
        again = false;
        heard = null;
        await draw();
        if (heard !== null && heard !== shown) again = true;
      }
    } finally {
      drawing = null;
    }
  })();
  return drawing;
}

/** The record has got this far. The look that is on its way may show it already. */
export async function catchUpWith({ receipt, damaged }) {
  heard = receipt;
  if (damaged) showDamage(damaged);
  if (receipt !== shown) await (drawing ?? refresh());
}

/** Wait until the screen shows a move that has just been recorded. Its push is usually here already. */
export async function showMove({ entries }) {
  for (let tries = 0; pushes && parseInt(shown) < entries && tries < 20; tries++) await pause(15);
  if (pushes && parseInt(shown) >= entries) return settle();
  return refresh();
}

/** What the page shows, and what it has. */
export function look() {
  return {
    screen: location.pathname.slice(table.length).replaceAll("/", "") || "table",
    query: location.search.slice(1),
    have: Object.values(versions),
    drafts: drafts.all(),
    zone,
    hidden: document.hidden,
    kept: receiptToExtend(),
  };
}

async function askForFragments() {
  try {
    return JSON.parse(await ask(`${table}/fragments`, { body: look() }));
  } catch (error) {
    if (error.status !== 413) throw error;
    // A huge draft must not cut the page off. It stays in its field.
    return JSON.parse(await ask(`${table}/fragments`, { body: { ...look(), drafts: {} } }));
  }
}

async function draw() {
  const address = here();
  let answer;
  try {
    answer = await askForFragments();
  } catch (error) {
    if (address !== here()) return void (again = true);
    if (![400, 404, 409].includes(error.status) || !location.search) throw error;
    // What the address names is not there, or has been taken back since.
    history.replaceState(null, "", location.pathname);
    await draw();
    return showError(null, { text: error.detail });
  }
  if (address !== here() || !show(answer)) again = true;
}

/** Show an update, pushed or asked for. False if the page must ask for the whole screen. */
export function show(answer) {
  const before = pressables();
  const wasUrgent = isUrgent();
  const dialog = document.getElementById("dialog")?.dataset.shows;
  const movedOn = shownReceipt() !== null && shownReceipt() !== answer.receipt;
  try {
    applyFragments(Object.fromEntries(Object.entries(answer.fragments).map(([id, [, html]]) => [id, html])));
  } catch (error) {
    if (!Object.keys(versions).length) throw error;
    versions = {};
    pushes = null;
    return false;
  }
  for (const [id, [version]] of Object.entries(answer.fragments)) versions[id] = version;
  for (const id of Object.keys(versions)) if (!document.getElementById(id)) delete versions[id];
  showTurn(answer.title);
  document.body.dataset.entries = parseInt(answer.receipt);
  shown = answer.receipt;
  showDamage(answer.damaged);
  showWitness();
  witness(answer.kept ?? null, answer.receipt, answer.witness).catch((error) => error.entry && showDamage(error.entry));
  settle();
  const dialogChanged = dialog !== document.getElementById("dialog")?.dataset.shows;
  if (dialogChanged) moveFocus();
  if (dialogChanged) tellOfDrafts(document.getElementById("dialog"));
  if (!document.getElementById("dialog") && location.search.match(/[?&]do=/)) leavePassedDialog(dialog);
  if (movedOn && !wasUrgent && isUrgent()) showWantedSeat();
  if (movedOn || dialogChanged) disarmChanged(before);
  disarmUnderTap();
  showReplays();
  return true;
}

/** The step that the dialog was opened for has passed. */
function leavePassedDialog(id) {
  if (id) drafts.discard(id);
  history.replaceState(null, "", withoutDialog());
  if (!document.body.hasAttribute("aria-busy") || !id) showError(null, { text: "Play has moved on, so that question is closed.", good: true });
}

/** What was entered earlier must not be sent unnoticed. */
export function tellOfDrafts(place) {
  const form = [...(place?.querySelectorAll("form[id]") ?? [])].find(drafts.isUnsent);
  if (form) showError(form, { text: "What you entered earlier is still here. It has not been sent.", good: true, quiet: true });
}

export function settle() {
  drafts.restore(document);
  drawError();
  countPicks();
  clearTimeout(waiting);
  if (document.querySelector("[data-again]")) waiting = setTimeout(() => refresh().catch(settle), LOOK_AGAIN);
  document.body.classList.toggle("has-dialog", Boolean(document.getElementById("dialog")));
}

export function countPicks() {
  for (const deck of document.querySelectorAll("[data-count]")) {
    const picked = deck.querySelectorAll(":checked").length;
    deck.form.querySelector(".send").dataset.picked = `${picked} of ${deck.dataset.count} picked`;
  }
}

function moveFocus() {
  const dialog = document.querySelector("#dialog [role=dialog]");
  // With a mouse, the first empty field. On a phone that would bring the keyboard up.
  const first = matchMedia("(pointer: fine)").matches && dialog?.querySelector(".fields > :first-child :is(input[required], textarea)");
  (first || dialog || (opener?.isConnected ? opener : null))?.focus({ preventScroll: true });
}

const withoutDialog = () => location.pathname + location.search.replace(/[?&]do=.*/, "");

async function arrive(toTop) {
  clearError();
  await refresh();
  if (toTop) scrollTo(0, 0);
  disarmUnderTap();
}

export function go(address) {
  history.pushState(null, "", address);
  return arrive(true);
}

export function openDialog(query, button) {
  const base = withoutDialog();
  const { step } = document.getElementById("strip").dataset;
  const address = `${base}${base.includes("?") ? "&" : "?"}${query}&_step=${step}`;
  if (document.getElementById("dialog")) history.replaceState(history.state, "", address);
  else {
    opener = button;
    history.pushState({ opened: true }, "", address);
  }
  return arrive(false);
}

export async function closeDialog() {
  drafts.discard(document.getElementById("dialog")?.dataset.shows);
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

/** Leave a dialog for another address, such as the table as it is now. */
export function leaveFor(address) {
  if (address === withoutDialog()) return closeDialog();
  history.replaceState(null, "", address);
  return arrive(true);
}
