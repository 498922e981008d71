// Refusals, and news of a move that got no answer.
// Each is shown by its field, or else by the buttons that sent it, and never covers one.

import { idOf } from "./drafts.js";

const LASTS = 12000; // for one that belongs to no form

let current = null;
let timer = null;

export function clearError() {
  current = null;
  clearTimeout(timer);
  drawError();
}

export function showError(form, { text, field, offers = [], good = false, stays = false, quiet = false }) {
  current = { formId: form && idOf(form), text, field, offers, good };
  const place = drawError();
  clearTimeout(timer);
  if (!stays && !place.closest("form")) timer = setTimeout(clearError, LASTS);
  if (quiet) return;
  place.closest("details")?.setAttribute("open", "");
  place.scrollIntoView({ block: "nearest" });
  place.previousElementSibling?.querySelector("[aria-invalid]")?.focus({ preventScroll: true });
}

/** The page may have been drawn again since. If the form has gone, the strip takes its error. */
export function drawError() {
  document.getElementById("error")?.remove();
  for (const control of document.querySelectorAll("[aria-invalid]")) control.removeAttribute("aria-invalid");
  if (!current) return null;
  const note = Object.assign(document.createElement("p"), { id: "error", textContent: current.text });
  note.setAttribute("role", "alert");
  note.classList.toggle("good", current.good);
  for (const { label, opens } of current.offers) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: label });
    button.dataset.opens = new URLSearchParams(Object.entries(opens).flatMap(([name, all]) => all.map((v) => [name, v])));
    note.append(" ", button);
  }
  const form = current.formId && document.getElementById(current.formId);
  const field = [...(form?.querySelectorAll("[data-field]") ?? [])].find((f) => f.dataset.field === current.field);
  field?.querySelector("input, select, textarea")?.setAttribute("aria-invalid", "true");
  const send = form?.querySelector(".send") ?? document.querySelector("#dialog .send");
  if (field) field.after(note);
  else if (send) send.append(note);
  else document.getElementById("strip").after(note);
  return note;
}
