// The Forecast panel: asks for a forecast, and shows the server's latest until it is done.

import { valuesOf } from "./drafts.js";
import { clearError, showError } from "./errors.js";
import { ask, table } from "./server.js";

const POLL = 400; // milliseconds
const RETRY = 3000;
const place = () => document.getElementById("forecast-answer");

let shownIn = null;
let shown = null;
let running = false;
let asked = 0;
let timer = null;

async function show(path = "", body = undefined) {
  const turn = ++asked;
  const answer = JSON.parse(await ask(`${table}/forecast${path}`, { body }));
  const panel = place();
  if (turn !== asked || !panel) return;
  const bar = running && answer.running && panel.querySelector("progress");
  const fresh = document.createElement("template");
  fresh.innerHTML = answer.html.trim(); // the server's own markup, in which users' text is escaped
  // Only the bar moves, so that Stop stays under a finger.
  if (bar) bar.value = fresh.content.querySelector("progress").value;
  else if (answer.html !== shown || !panel.firstChild) panel.replaceChildren(fresh.content);
  if (running && !answer.running) panel.firstElementChild?.scrollIntoView({ block: "nearest" });
  [shown, running] = [answer.html, answer.running];
  if (running) lookIn(POLL);
}

function lookIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(() => place() && show().catch((error) => [401, 403].includes(error.status) || lookIn(RETRY)), delay);
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-forecast]");
  if (!button || event.defaultPrevented) return;
  const { form } = button;
  clearError();
  try {
    await (form ? show("", valuesOf(form)) : show("/stop", {}));
  } catch (error) {
    const hint = error.hint ? ` ${error.hint[0].toUpperCase()}${error.hint.slice(1)}.` : "";
    showError(form, { text: error.detail ? error.detail + hint : "No answer came. Try again." });
    lookIn(0);
  }
});

// The panel comes and goes with the Cast screen, and an answer grows old as entries arrive.
function notice() {
  const now = place() && { panel: place(), entries: document.body.dataset.entries };
  if (now && (now.panel !== shownIn?.panel || now.entries !== shownIn.entries)) lookIn(0);
  shownIn = now;
}

new MutationObserver(notice).observe(document.body, { attributeFilter: ["data-entries"] });
notice();
