// What taps and typing do. No rule of a game is here: the server says what each button gives.

import { WITNESS_ACTIONS } from "../witness/checking.js";
import { ALERT_ACTIONS } from "./alerts.js";
import { copyText } from "./clipboard.js";
import { isCovered, showLink, uncover } from "./cover.js";
import * as drafts from "./drafts.js";
import { clearError, showError } from "./errors.js";
import { admit, ONE_PRESS } from "./tap_guard.js";
import "./forecast.js";
import { connect, lost } from "./live.js";
import { findOut, isInDoubt, makeMove } from "./moves.js";
import { closeDialog, countPicks, go, leaveFor, openDialog, refresh, settle, showMove, tellOfDrafts } from "./screen.js";
import { questionsIn, showNewQuestion, showSeat, TYPED_IN } from "./seat.js";
import { pause, table } from "./server.js";
import "./titles.js";

const TYPING = 350; // milliseconds
const ASK_EVERY = 2000;
const LARGEST_FILE = 600000;

const NO_ANSWER = "No answer came. This page will tell you what became of your move as soon as it can.";
const RECORDED = "Your move was recorded, though its answer was lost. There is no need to make it again.";
const ONLY_EARLIER = "Your earlier move was recorded, though its answer was lost. So this press did nothing.";
const NOT_RECORDED = "Your move did not arrive, and nothing was recorded. You can make it again.";

let busy = false;
let picking = 0; // redrawings that someone's own picks have asked for
let typing = null;
let asking = null;

async function once(button, work, quiet = ONE_PRESS) {
  busy = true;
  document.body.setAttribute("aria-busy", "true");
  button.classList.add("working");
  const rest = pause(quiet);
  try {
    await work();
  } catch (error) {
    lost(error);
  }
  button.classList.remove("working");
  await rest;
  busy = false;
  document.body.removeAttribute("aria-busy");
}

function missingIn(form) {
  const values = drafts.valuesOf(form);
  return [...form.querySelectorAll("[required]")].find(({ name }) => !values[name].some((value) => value.trim()));
}

async function give(button) {
  const { commands, answers, alone, stays } = button.dataset;
  const { form } = button;
  const takes = form && alone === undefined;
  const missing = takes && missingIn(form);
  if (missing) {
    const chosen = missing.options || missing.type === "radio";
    return showError(form, { text: chosen ? "Choose one." : "Fill this in.", field: missing.name });
  }
  clearError();
  const inDialog = Boolean(button.closest("#dialog"));
  const seat = button.closest(".seat");
  const body = { commands: JSON.parse(commands), fields: takes ? drafts.valuesOf(form) : {}, answers };
  const origin = { sent: form && drafts.sentBy(form), dialog: inDialog ? location.href : null, stays: stays !== undefined };
  let made;
  try {
    made = await makeMove(body, origin);
  } catch (error) {
    if (error.status === 401) throw error;
    await refresh().catch(lost);
    if (!isInDoubt()) return showError(form, { text: error.refusal ?? error.detail, field: error.field, offers: error.offers });
    askSoon();
    return showError(form, { text: NO_ANSWER, stays: true });
  }
  await finish(made, made.earlier && (made.same ? RECORDED : ONLY_EARLIER), seat);
}

/** Show that a move is in. Its dialog may have been left since, and another opened. */
async function finish({ answer, origin: { sent, dialog, stays } }, news, seat) {
  if (sent) drafts.forget(sent);
  const inDialog = dialog === location.href;
  try {
    if (inDialog && new URLSearchParams(location.search).has("at")) await leaveFor(table);
    else if (answer.goes && (inDialog || !news)) await leaveFor(answer.goes);
    else if (inDialog && !stays) await closeDialog();
    else if (sent && Object.keys(sent.draft).length) await refresh();
    else await showMove(answer);
  } catch (error) {
    settle(); // the move is in: a form that still looked unsent would be sent again
    throw error;
  } finally {
    if (news) showError(null, { text: news, good: true });
  }
  showSeat(seat);
  if (answer.invites) await showLink(answer.invites);
}

function askSoon() {
  clearTimeout(asking);
  asking = setTimeout(askAboutMove, ASK_EVERY);
}

async function askAboutMove() {
  if (!isInDoubt()) return;
  if (busy) return askSoon();
  let found;
  try {
    found = await findOut();
  } catch {
    return askSoon();
  }
  if (found?.answer.entries) await finish(found, RECORDED).catch(lost);
  else if (found) showError(document.getElementById(found.origin.sent?.id), { text: NOT_RECORDED, stays: true });
  else askSoon();
}

async function invite(seat) {
  try {
    await showLink(seat);
  } catch (error) {
    if (!error.detail || error.status === 401) throw error;
    showError(null, { text: error.detail });
  }
}

function find(form, address) {
  const query = new URLSearchParams({ q: form.elements.q.value.trim() });
  if (!query.get("q")) return form.elements.q.focus();
  form.elements.q.blur(); // a phone's keyboard would cover what is found
  drafts.forget(drafts.sentBy(form));
  return go(`${address}?${query}`);
}

function actionOf(target) {
  const { commands, opens, goes, invites, closes, uncover: uncovers, copies, finds, witness, alerts } = target.dataset;
  if (commands) return () => give(target);
  if (opens) return () => openDialog(opens, target);
  if (goes) return () => go(goes);
  if (invites) return () => invite(invites);
  if (closes !== undefined) return closeDialog;
  if (uncovers !== undefined) return uncover;
  if (copies) return () => copyText(copies, target);
  if (witness) return () => WITNESS_ACTIONS[witness](target);
  if (alerts) return ALERT_ACTIONS[alerts];
  if (finds) return () => find(target.form, finds);
  const isScreen = target.pathname?.startsWith(table) && target.closest("#app");
  return isScreen ? () => go(target.href) : null;
}

function step(button) {
  const field = button.parentElement.querySelector("input");
  const next = (parseInt(field.value) || 0) + Number(button.dataset.step);
  field.value = Math.max(0, Math.min(next, Number(field.dataset.most ?? Infinity)));
  changed(field, true);
}

function typeKey(button) {
  const field = button.closest(".pad").querySelector("input");
  field.value = button.dataset.key && (field.value + button.dataset.key).slice(-4);
  changed(field, false);
}

// In the capture phase, so that a second tap reaches nothing at all: not a card, a fold or a link.
document.addEventListener(
  "click",
  (event) => {
    if ((busy && !event.target.closest(TYPED_IN)) || !admit(event)) return event.preventDefault();
    const target = event.target.closest("button, a, [role=button]");
    if (target?.dataset.step) return step(target);
    if (target?.dataset.key !== undefined) return typeKey(target);
    const action = target && !event.ctrlKey && !event.metaKey && !event.shiftKey && actionOf(target);
    if (!action) return;
    event.preventDefault();
    // A button in a form that is being drawn again may be about to mean something else.
    if (picking && target.form) return;
    const isQuick = target.dataset.quick !== undefined || target.nodeName === "A";
    once(target, action, isQuick ? 0 : ONE_PRESS);
  },
  true,
);

async function changed(control, isPick) {
  const { form } = control;
  if (control.type !== "file") drafts.remember(form, control.name);
  if (control.nodeName === "TEXTAREA") drafts.pinVersion(form);
  clearError();
  countPicks();
  clearTimeout(typing);
  if (form.dataset.live === undefined) return;
  if (!isPick) return void (typing = setTimeout(() => refresh().catch(lost), TYPING));
  picking += 1;
  document.body.dataset.picking = "";
  const asked = new Set(questionsIn(form).map(({ name }) => name));
  // Not after a card: the hand must stay where it is for the next tap.
  const isChoice = control.type === "radio";
  await refresh().catch(lost);
  picking -= 1;
  if (isChoice && !picking) showNewQuestion(form, asked);
  if (!picking) delete document.body.dataset.picking;
}

function upload(control) {
  const [file] = control.files;
  if (!file) return;
  if (file.size > LARGEST_FILE) {
    return showError(control.form, { text: "That file is too large to be a party's sheets.", field: control.name });
  }
  const reader = new FileReader();
  reader.onload = () => {
    drafts.remember(control.form, control.name, [file.name, reader.result.split(",")[1] ?? ""]);
    changed(control, true);
  };
  reader.readAsDataURL(file);
}

document.addEventListener("input", ({ target }) => {
  if (target.dataset.menu !== undefined) return target.value && once(target, () => go(target.value), 0);
  if (!target.form || !target.name) return;
  if (target.type === "file") upload(target);
  else changed(target, ["checkbox", "radio", "select-one"].includes(target.type));
});

document.addEventListener("submit", (event) => event.preventDefault());

// Safari before 15.5 does not know `inert`.
document.addEventListener("focusin", ({ target }) => target.closest?.("[inert]") && document.querySelector("[role=dialog]")?.focus());

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Enter" && event.repeat && target.nodeName !== "TEXTAREA") return event.preventDefault();
  if (["Enter", " "].includes(key) && target.matches("[role=button]")) return event.preventDefault(), target.click();
  if (key === "Escape" && isCovered()) uncover();
  else if (key === "Escape" && document.getElementById("dialog") && !busy) once(target, closeDialog, 0);
  if (key !== "Enter" || target.nodeName !== "INPUT" || !target.form || target.type === "file" || event.isComposing) return;
  event.preventDefault();
  if (["checkbox", "radio"].includes(target.type)) target.click();
  else target.form.querySelector(".send button[data-commands]:first-child, [data-finds]")?.click();
});

addEventListener("popstate", () => {
  uncover();
  refresh().catch(lost);
});

settle();
tellOfDrafts(document.getElementById("dialog") ?? document);
if (isInDoubt()) showError(null, { text: NO_ANSWER, stays: true });
connect().then(askAboutMove);
