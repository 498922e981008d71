// Bringing the page up to date without losing what someone is in the middle of.

import { tally } from "./forms.js";

const served = new WeakMap(); // each part's own markup, as the server sent it
const CONTROLS = "input, select, textarea, button, summary, [tabindex]";

function ownMarkup(part) {
  const copy = part.cloneNode(true);
  for (const inner of copy.querySelectorAll("[data-part]")) inner.replaceWith(inner.dataset.part);
  return copy.outerHTML;
}

function layout(root) {
  return [...root.querySelectorAll(".column > [data-part]")].map((part) => part.dataset.part).join();
}

function keyOf(control) {
  const place = control.form?.id ?? control.closest("[id]")?.id;
  if (!control.name) return [place, control.id, control.tagName === "SUMMARY" || control.textContent].join("|");
  const choice = ["checkbox", "radio"].includes(control.type) ? control.value : "";
  // A hand may hold the same card twice, its own and a borrowed one.
  const twins = [...control.form.elements].filter((f) => f.name === control.name && (!choice || f.value === choice));
  return [place, control.name, choice, twins.indexOf(control)].join("|");
}

function carryOver(old, replace) {
  const before = new Map([...old.querySelectorAll(CONTROLS)].map((control) => [keyOf(control), control]));
  const opened = [...old.querySelectorAll("details[open]")].map((details) => details.id);
  const scrolled = [...old.querySelectorAll(".log, .strip")].map((box) => [box.id, box.scrollLeft, box.scrollTop]);
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  const fresh = replace();
  for (const details of fresh.querySelectorAll("details")) details.open = opened.includes(details.id);
  let refocused = !focused;
  for (const control of fresh.querySelectorAll(CONTROLS)) {
    const twin = before.get(keyOf(control));
    if (!twin) continue;
    if (["checkbox", "radio"].includes(control.type)) control.checked = twin.checked;
    else if (control.options) {
      if (twin.selectedIndex > 0 && [...control.options].some((o) => o.value === twin.value)) control.value = twin.value;
    } else if (control.name) control.value = twin.value;
    if (twin === focused) {
      control.focus({ preventScroll: true });
      if (twin.selectionStart != null) control.setSelectionRange(twin.selectionStart, twin.selectionEnd);
      refocused = true;
    }
  }
  if (!refocused && focused.tagName === "BUTTON") {
    // Its button is gone, as "Next: deal" goes: the keyboard stays with whatever took its place.
    (fresh.querySelector("button.primary") ?? fresh.querySelector(CONTROLS))?.focus({ preventScroll: true });
  }
  for (const [id, left, top] of scrolled) document.getElementById(id)?.scrollTo(left, top);
  fresh.querySelectorAll("form").forEach(tally);
}

export function remember(root) {
  for (const part of [root, ...root.querySelectorAll("[data-part]")]) served.set(part, ownMarkup(part));
}

let present = null; // the live board, put aside with its picks and typing while the past is shown

/** Replace the parts of the board whose markup has changed. */
export function update(board, html) {
  const fresh = document.createElement("main");
  fresh.innerHTML = html; // the server's own markup, in which users' text is escaped
  remember(fresh);
  const past = fresh.querySelector(".past");
  if (past && !present) {
    present = [...board.childNodes];
    return board.replaceChildren(...fresh.childNodes);
  }
  if (!past && present) {
    board.replaceChildren(...present);
    present = null;
  }
  if (layout(fresh) !== layout(board)) {
    carryOver(board, () => (board.replaceChildren(...fresh.childNodes), board));
    return;
  }
  for (const part of fresh.querySelectorAll("[data-part]")) {
    const old = board.querySelector(`[data-part="${CSS.escape(part.dataset.part)}"]`);
    if (old && old !== part && served.get(old) !== served.get(part)) {
      carryOver(old, () => (old.replaceWith(part), part));
    }
  }
}
