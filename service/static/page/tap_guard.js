// A button that has just appeared or moved ignores taps for 0.4 s, since a finger may be on its way down.

export const ONE_PRESS = 550; // milliseconds: two taps closer than this are one
const SETTLES = 400;
const CONTROLS = "button, a, summary, label:not(.field)";

const armedAt = new WeakMap();
let scrolledUntil = 0;
let settlingUntil = 0;
let timer = null;
let tap = null;

function settleUntil(time) {
  settlingUntil = Math.max(settlingUntil, time);
  document.body.dataset.settling = "";
  clearTimeout(timer);
  timer = setTimeout(() => delete document.body.dataset.settling, Math.ceil(settlingUntil - performance.now()));
}

/** Where each button is, and what it does. */
export function pressables() {
  const places = new Map();
  for (const button of document.querySelectorAll("#app button[data-commands], #app button[data-opens]")) {
    const { x, y } = button.getBoundingClientRect();
    const { commands, answers, opens } = button.dataset;
    places.set(button, [Math.round(x), Math.round(y), commands, answers, opens, button.disabled].join());
  }
  return places;
}

export function disarmChanged(before) {
  const until = performance.now() + SETTLES;
  for (const [button, place] of pressables()) if (before.get(button) !== place) armedAt.set(button, until);
  settleUntil(until);
}

/** A tap may bounce, so whatever has taken the place of what it hit must wait. */
export function disarmUnderTap() {
  if (!tap || performance.now() > tap.until) return;
  const control = document.elementFromPoint(tap.x, tap.y)?.closest(CONTROLS);
  if (!control || control === tap.control) return;
  armedAt.set(control, Math.max(tap.until, armedAt.get(control) ?? 0));
  settleUntil(tap.until);
}

/** After the script has scrolled the page, everything is in a new place. */
export function disarmAll() {
  scrolledUntil = performance.now() + SETTLES;
  settleUntil(scrolledUntil);
}

/** Whether a click counts. One that a key made has no `detail`, and no place on the screen. */
export function admit({ target, detail, clientX: x, clientY: y }) {
  const control = target.closest(CONTROLS);
  const now = performance.now();
  if (!control || control.dataset.unguarded !== undefined) return true;
  if (now < (armedAt.get(control) ?? 0) || (detail && now < scrolledUntil)) return false;
  if (detail) tap = { control, x, y, until: now + ONE_PRESS };
  return true;
}
