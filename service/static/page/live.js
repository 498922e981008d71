// Hearing of other people's moves: from the stream, or by asking where a tunnel holds the stream back.

import { catchUpWith, refresh, shownReceipt } from "./screen.js";
import { ask, campaign, table } from "./server.js";
import { showDamage } from "../witness/witness.js";

const ASK_EVERY = 1500;
const CHECK_EVERY = 20000; // while the stream works: a locked screen can end one without a word
const PROMPT = 2500; // a stream whose first word takes longer is being held back

let source = null;
let streaming = false;
let timer = null;

function show(text, live) {
  Object.assign(document.getElementById("connection"), { textContent: text, className: live ? "live" : "offline" });
}

/** Say that the server cannot be reached, and keep trying. */
export function lost(error) {
  if (error?.status === 401) return location.reload(); // the server's own page says why
  source?.close();
  source = null;
  streaming = false;
  if (error?.entry) showDamage(error.entry);
  show(error?.entry ? "Damaged" : "Offline", false);
  plan();
}

function plan() {
  clearTimeout(timer);
  timer = setTimeout(check, streaming ? CHECK_EVERY : ASK_EVERY);
}

async function check() {
  try {
    const { receipt } = JSON.parse(await ask(`/api/campaigns/${campaign}/receipt`));
    if (receipt !== shownReceipt() || !source) {
      if (streaming) source = source.close() ?? null; // it missed something
      await refresh();
    }
  } catch (error) {
    return lost(error);
  }
  if (!source) listen();
  show("Live", true);
  plan();
}

function listen() {
  const opened = performance.now();
  let first = true;
  streaming = false;
  source = new EventSource(`${table}/news`);
  source.onmessage = ({ data }) => {
    if (first) streaming = performance.now() - opened < PROMPT;
    first = false;
    plan();
    catchUpWith(data).catch(lost);
  };
  source.onerror = () => {
    source.close();
    source = null;
    streaming = false;
    clearTimeout(timer);
    timer = setTimeout(check, first ? ASK_EVERY : 0);
  };
}

export function connect() {
  document.addEventListener("visibilitychange", () => document.hidden || check());
  addEventListener("online", check);
  addEventListener("offline", lost);
  return check();
}
