// Staying up to date. The server pushes each change down a stream. Where a proxy holds that back, the page asks.
import { catchUpWith, here, isPushed, look, pushedFrom, refresh, show as showUpdate, shownReceipt } from "./screen.js";
import { ask, campaign, send, table, whenSlow } from "./server.js";
import { showDamage } from "../witness/witness.js";

const ASK_EVERY = 1500; // milliseconds
const LONGEST_WAIT = 60000; // between two tries, while offline
const PROMPT = 2500; // a stream whose first word takes longer is being held back
const SILENCE = 8000; // the server speaks every five seconds
const TRY_A_STREAM_EVERY = 30000;

let stream = null; // its AbortController
let streamAfter = 0;
let failures = 0;
let timer = null;

function say(text, live) {
  Object.assign(document.getElementById("connection"), { textContent: text, className: live ? "live" : "offline" });
}

function later(work, wait) {
  clearTimeout(timer);
  timer = setTimeout(work, wait);
}

function hangUp() {
  stream?.abort();
  stream = null;
  pushedFrom(null);
}

/** Say that the server cannot be reached, and keep trying, ever less often. */
export function lost(error) {
  if (error?.status === 401) return location.reload(); // the server's own page says why
  hangUp();
  if (error?.entry) showDamage(error.entry);
  say(error?.entry ? "Damaged" : "Offline", false);
  // The chance spreads out the pages that lost the server together.
  later(check, Math.min(LONGEST_WAIT, 700 * 1.5 ** failures++) * (0.75 + Math.random() / 2));
}

async function check() {
  try {
    const { receipt } = JSON.parse(await ask(`/api/campaigns/${campaign}/receipt`));
    if (receipt !== shownReceipt() || failures) await refresh();
  } catch (error) {
    return lost(error);
  }
  if (failures) streamAfter = 0;
  failures = 0;
  say("Live", true);
  if (performance.now() >= streamAfter) listen();
  else later(check, ASK_EVERY);
}

async function* messagesIn(response) {
  const [reader, decoder] = [response.body.getReader(), new TextDecoder()];
  for (let rest = "", read; !(read = await reader.read()).done; ) {
    const messages = (rest + decoder.decode(read.value, { stream: true })).split("\n\n");
    rest = messages.pop();
    yield* messages;
  }
}

async function listen() {
  hangUp();
  const mine = (stream = Object.assign(new AbortController(), { address: here() }));
  let spoke = false;
  const giveUp = (wait) => {
    hangUp();
    if (!spoke) streamAfter = performance.now() + TRY_A_STREAM_EVERY;
    later(check, wait);
  };
  later(() => giveUp(0), PROMPT);
  pushedFrom(mine);
  try {
    const response = await send(`${table}/live`, { body: look(), signal: mine.signal });
    for await (const message of response.ok ? messagesIn(response) : []) {
      if (stream !== mine) return;
      spoke = true;
      say("Live", true);
      later(() => (say("No answer", false), giveUp(0)), SILENCE);
      if (message.startsWith("data: ")) take(JSON.parse(message.slice(6)), mine);
    }
  } catch {
    // The next request says what is wrong.
  }
  if (stream === mine) giveUp(spoke ? Math.random() * 300 : ASK_EVERY);
}

/** A stream draws the screen as it was asked for. Once the page has asked for another, it needs a new stream. */
function take(update, from) {
  if (update.fragments && isPushed(from) && showUpdate(update)) return;
  const isOfThisAddress = from.address === here();
  catchUpWith(update).then(() => stream === from && (update.fragments || !isOfThisAddress) && listen(), lost);
}

export function connect() {
  const wake = () => {
    streamAfter = 0;
    return check();
  };
  document.addEventListener("visibilitychange", () => (document.hidden ? stream && listen() : wake())); // the server is told either way
  addEventListener("online", wake);
  addEventListener("offline", lost);
  whenSlow((isSlow) => (isSlow ? say("No answer", false) : failures || say("Live", true)));
  return refresh().then(() => (say("Live", true), void listen()), lost);
}
