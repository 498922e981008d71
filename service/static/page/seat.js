// Bringing a player's own cards back into view.

import { disarmAll } from "./tap_guard.js";

const GAP = 6; // pixels below the strip
export const TYPED_IN = "input:not([type=checkbox], [type=radio]), textarea, select";

export const isUrgent = () => document.getElementById("strip").classList.contains("urgent");

export function showSeat(seat) {
  if (!seat?.isConnected || document.getElementById("dialog")) return;
  const strip = document.getElementById("strip").getBoundingClientRect();
  const { top } = seat.getBoundingClientRect();
  if (top >= strip.bottom && top < innerHeight / 2) return;
  const from = scrollY;
  scrollBy(0, top - strip.height - GAP);
  if (scrollY !== from) disarmAll();
}

export const questionsIn = (form) => [...form.querySelectorAll(":scope > .fields [name]")];

/** A choice may add a question, which the result and its buttons would cover. */
export function showNewQuestion(form, asked) {
  const added = questionsIn(form).find(({ name }) => !asked.has(name));
  if (!added || !form.closest(".seat")) return;
  const { bottom } = added.closest(".fields > *").getBoundingClientRect();
  const covered = bottom - form.querySelector(".end").getBoundingClientRect().top;
  if (covered <= 0) return;
  scrollBy(0, covered + GAP);
  disarmAll();
}

export function showWantedSeat() {
  if (document.activeElement?.matches(TYPED_IN)) return;
  const seats = [...document.querySelectorAll("#screen .seat")].filter((seat) => seat.querySelector("form"));
  // For a player of several characters, the strip starts with the name.
  const wanted = document.getElementById("wanted").textContent;
  showSeat(seats.find((seat) => wanted.startsWith(`${seat.getAttribute("aria-label")}:`)) ?? seats[0]);
}
