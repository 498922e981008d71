// The live table: it follows the event stream, sends moves, and keeps the receipt.

import { remember, update } from "./board.js";
import { Incomplete, clear, pointAt, read, tally } from "./forms.js";

const $ = (id) => document.getElementById(id);
const { campaign } = document.body.dataset;
const api = `/api/campaigns/${campaign}`;
const table = `/table/${campaign}`;
const showing = {}; // at, last and all: how the board is asked for
const entries = () => Number($("place").dataset.length);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function toast(text) {
  // Inside an open dialog, or it would be behind it and out of a screen reader's reach.
  ($("dialog").open ? $("dialog") : document.body).append($("toast"));
  Object.assign($("toast"), { textContent: text, hidden: !text });
}

function connection(text, live) {
  $("connection").textContent = text;
  $("connection").className = live ? "live" : "offline";
}

async function ask(url, options = {}) {
  const response = await fetch(url, { ...options, signal: AbortSignal.timeout(15000) });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({ detail: "The server cannot be reached." }));
  throw Object.assign(new Error(problem.detail), { ...problem, status: response.status });
}

// The receipt. It moves forward only while the journal still extends the one that was kept.

const RECEIPT = `receipt ${campaign}`;
let trusted = false;

function kept(receipt) {
  try {
    if (receipt) localStorage.setItem(RECEIPT, receipt);
    return localStorage.getItem(RECEIPT);
  } catch {
    return null; // storage is switched off
  }
}

async function checkReceipt() {
  const old = kept();
  trusted = false;
  let now = old;
  try {
    if (old) now = (await (await ask(`${api}/receipt?at=${parseInt(old)}`)).json()).receipt;
  } catch (error) {
    if (error.status !== 404) throw error;
    now = null;
  }
  trusted = now === old;
  $("tampered").hidden = trusted;
  $("tampered").querySelector("code").textContent = old;
}

// The board. It is drawn whole from the store, so nothing can be missed or doubled.

let drawing = null;
let again = false;

function refresh() {
  again = true;
  drawing ??= (async () => {
    try {
      while (again) {
        again = false;
        update($("board"), await (await ask(`${table}/board?${new URLSearchParams(showing)}`)).text());
        $("timeline").max = entries();
        if (!showing.at) $("timeline").value = entries();
        if (trusted) kept($("place").dataset.receipt);
      }
    } finally {
      drawing = null;
    }
  })();
  return drawing;
}

let source = null;
let retry = null;

function lost(error) {
  source?.close();
  clearTimeout(retry);
  if (error?.status === 401) return connection("Seat revoked", false);
  connection("Offline: trying again", false);
  retry = setTimeout(connect, 1500);
}

async function connect() {
  source?.close();
  clearTimeout(retry);
  try {
    await checkReceipt();
    await refresh();
  } catch (error) {
    return lost(error);
  }
  source?.close();
  source = new EventSource(`${api}/stream?after=${entries()}`);
  source.onopen = () => connection("Live", true);
  source.onerror = lost;
  source.onmessage = ({ data }) => {
    const { lines } = JSON.parse(data);
    if (lines.length) $("spoken").textContent = lines.map((line) => line.text).join(" ");
    refresh().catch(lost);
  };
}

// Moves

async function record(command, length) {
  const key = crypto.getRandomValues(new BigUint64Array(2)).join("-");
  const headers = { "Content-Type": "application/json", "Idempotency-Key": key };
  if (length) headers["If-Match"] = `"${length}"`;
  for (let attempt = 1; ; attempt++) {
    try {
      return await ask(`${api}/commands`, { method: "POST", headers, body: JSON.stringify(command) });
    } catch (error) {
      // With the same key, a move whose answer was lost is not recorded twice.
      // A proxy's 502 or 504, and our own 503, can come after the move was recorded.
      if (error.status < 500) throw error;
      if (attempt === 4) throw new Error("No answer", { cause: error });
      await pause(attempt * 500);
    }
  }
}

async function show(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  $("dialog-body").innerHTML = await (await ask(`${table}/${path}`, body ? post : {})).text();
  if (!$("dialog").open) $("dialog").showModal();
  $("dialog").scrollTop = 0;
  $("dialog-body").focus({ preventScroll: true }); // not a field, which would bring up a phone's keyboard, nor Confirm
}

let busy = false;

async function press(button) {
  const { open, show: aspect, post, fresh, sure } = button.dataset;
  if (open) return show(open);
  if (aspect) {
    showing[aspect] = button.value;
    return refresh();
  }
  const { commands, fields } = read(button);
  if (!commands.length || (sure && !confirm(sure))) return;
  if (post) return show(post, commands[0]);
  for (const command of commands) await record(command, fresh === undefined ? null : fresh || entries());
  // The board may have been drawn again meanwhile, with the fields' values carried over.
  const form = document.forms[button.form.id] ?? button.form;
  clear([...form.elements].filter((field) => fields.some(({ name }) => name === field.name)));
  tally(form);
  $("dialog").close();
  await travel(null);
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest("button[data-command], button[data-open], button[data-show]");
  if (event.target === $("toast")) toast("");
  if (!button) return;
  event.preventDefault();
  if (busy) return; // a double tap is one move
  busy = true;
  document.body.setAttribute("aria-busy", "true");
  toast("");
  try {
    await press(button);
  } catch (error) {
    const explained = error.status || error instanceof Incomplete;
    const hint = error.hint ? ` Hint: ${error.hint}` : "";
    pointAt(error, document.forms[button.form?.id]);
    toast(explained ? error.message + hint : "No answer from the server. Check the log before trying again.");
  } finally {
    busy = false;
    document.body.removeAttribute("aria-busy");
  }
});

// Enter presses a form's first button, which in a form of many may not be the one that was meant.
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") toast("");
  if (event.key !== "Enter" || event.target.tagName !== "INPUT" || !event.target.form) return;
  event.preventDefault();
  const buttons = event.target.closest(".fields, form").querySelectorAll("button");
  if (["checkbox", "radio"].includes(event.target.type)) event.target.click();
  else if (buttons.length === 1 || buttons[0]?.matches(".primary")) buttons[0].click();
});
document.addEventListener("change", ({ target }) => target.form && tally(target.form));

function travel(at) {
  if (at && at < entries()) showing.at = at;
  else delete showing.at;
  $("moment").textContent = showing.at ? `entry ${at}` : "now";
  $("to-now").hidden = !showing.at;
  return refresh().catch(lost);
}

let sliding = null;
$("timeline").addEventListener("input", () => {
  clearTimeout(sliding);
  sliding = setTimeout(() => travel(Number($("timeline").value)), 60);
});
$("to-now").addEventListener("click", () => travel(null));
$("accept").addEventListener("click", () => (kept($("place").dataset.receipt), connect()));

// A locked screen or a dropped network can end a stream without a word.
document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("online", connect);
addEventListener("offline", lost);
setInterval(async () => {
  if (source?.readyState !== EventSource.OPEN) return;
  try {
    if ((await (await ask(`${api}/receipt`)).json()).entries !== entries()) await connect();
  } catch (error) {
    lost(error);
  }
}, 20000);

remember($("board"));
document.querySelectorAll("form").forEach(tally);
connect();
