// The browser as witness. A receipt is replaced only by one that was worked out here from the rows between them.

import { Broken, entryAfter } from "./chain.js";
import { isForgetful, keep, kept, standingAlarm, when } from "./receipts.js";
import { ask, sendMove, table } from "../page/server.js";
import { hex } from "./sha256.js";

const ANOTHER_EVENING = 3 * 3600 * 1000;

const before = kept(); // as this page was opened
const drawnAt = new Map(); // when this page saw each secret drawn
const triedToCut = new Set();
let firstLength = null;
let vouches = false;
let foreignCut = false;
let checking = Promise.resolve();

/** The receipt for the server to send rows after. */
export const receiptToExtend = () => (standingAlarm() ? null : kept().latest);

export const rowsAfter = async (seq) => JSON.parse(await ask(`${table}/rows?after=${seq}`));

/** `from` is the receipt that the page sent, and `offered` the one that the server says it has reached. */
export function witness(from, offered, evidence) {
  firstLength ??= parseInt(offered);
  const check = async () => {
    if (!standingAlarm()) await follow(from, offered, evidence);
    if (!standingAlarm()) await cut(evidence.cut);
  };
  const done = checking.then(check).finally(showWitness);
  checking = done.catch(() => {});
  return done;
}

async function follow(from, offered, { session, rows = [] }) {
  const { latest } = kept();
  if (!latest) return advance(null, [{ receipt: offered, header: { session } }]);
  // Another tab may have got further since this was asked for. Then this is old news.
  if (from !== latest && parseInt(offered) < parseInt(latest)) return;
  rows = from && parseInt(from) <= parseInt(latest) ? rows.slice(parseInt(latest) - parseInt(from)) : [];
  let reached = latest;
  try {
    while (parseInt(reached) < parseInt(offered)) {
      if (!rows.length) rows = await rowsAfter(parseInt(reached));
      if (!rows.length) break;
      const start = reached;
      const wanted = rows.splice(0).slice(0, parseInt(offered) - parseInt(reached));
      const entries = wanted.map((row) => {
        const entry = entryAfter(reached, row);
        reached = entry.receipt;
        return entry;
      });
      advance(start, entries);
    }
  } catch (error) {
    if (!(error instanceof Broken)) throw error;
  }
  if (reached === offered) return advance(reached, []);
  const entry = parseInt(reached);
  const cutShort = parseInt(offered) < entry;
  raise(cutShort ? `It had ${entry} entries, and now has ${parseInt(offered)}.` : `Entry ${entry}, or one before it, was rewritten.`, offered);
}

function advance(from, entries) {
  keep((evidence) => {
    if (evidence.latest !== from) return;
    evidence.seen = Date.now();
    for (const { receipt, header } of entries) {
      evidence.latest = receipt;
      evidence.sessions[header.session] = { receipt, at: evidence.seen };
    }
  });
  vouches = true;
}

export function raise(why, offered) {
  keep((evidence) => {
    const { latest, seen, sessions, cuts, alarms } = evidence;
    const text = `The record is not what this browser saw${seen ? ` on ${when(seen)}` : ""}. ${why}`;
    if (!standingAlarm()) alarms.push({ at: Date.now(), text, offered, latest, sessions, cuts });
  });
  showWitness();
}

/** The alarm's evidence stays, and the record as it is now is the one to hold the GM to. */
export function startAnew() {
  keep((evidence) => {
    for (const alarm of evidence.alarms) alarm.setAside ??= Date.now();
    Object.assign(evidence, { latest: null, seen: null, sessions: {}, cuts: [] });
  });
  Object.assign(before, { latest: null, seen: null });
}

async function cut(offer) {
  foreignCut = Boolean(offer?.words.some((words) => !kept().cuts.some((own) => own.words === words)));
  if (!offer?.may_cut || triedToCut.has(offer.commitment) || parseInt(kept().latest) < offer.commitment) return;
  const { commitment, running } = offer;
  // The GM's backup of tonight should not hold next week's cut.
  if (commitment > firstLength && !drawnAt.has(commitment)) drawnAt.set(commitment, Date.now());
  if (!running && Date.now() - (drawnAt.get(commitment) ?? 0) < ANOTHER_EVENING) return;
  const words = hex(crypto.getRandomValues(new Uint8Array(16)));
  keep(({ cuts }) => cuts.push({ commitment, words }));
  try {
    await sendMove({ commands: [{ type: "cut", words, commitment }] });
    keep(({ cuts }) => cuts.filter((own) => own.words === words).forEach((own) => (own.recorded = true)));
  } catch (error) {
    if (!error.refusal) throw error;
  }
  triedToCut.add(commitment);
}

function inWords() {
  const old = kept().alarms.map(({ at }) => ` There was an alarm on ${when(at)}.`).pop() ?? "";
  const cutter = foreignCut ? " This session's cut for you was not made by this device." : "";
  if (standingAlarm()) return ["bad", standingAlarm().text];
  if (!vouches) return ["faint", "Checking the record…"];
  if (before.latest && !isForgetful()) {
    return ["good", `The record is unchanged since you were here${before.seen ? ` on ${when(before.seen)}` : ""}.${old}${cutter}`];
  }
  const forgets = isForgetful() ? "It cannot keep one either" : "It keeps one from now on, but Safari forgets after seven days away";
  return ["notice", `This device has no earlier receipt, so it cannot vouch for the past. ${forgets}: save your receipts.${old}${cutter}`];
}

export function showWitness() {
  const alarm = standingAlarm();
  const banner = document.getElementById("tampered");
  banner.hidden = !alarm;
  if (alarm && banner.firstElementChild.textContent !== alarm.text) banner.firstElementChild.textContent = alarm.text;
  const line = document.getElementById("witnessed");
  const [tone, text] = line ? inWords() : [];
  if (line && line.textContent !== text) Object.assign(line, { className: `panel ${tone}`, textContent: text });
  document.dispatchEvent(new Event("witnessed"));
}

export function showDamage(entry) {
  const banner = document.getElementById("damaged");
  const text = `This campaign's record is damaged at entry ${entry}: that entry was changed, or is missing. The GM can restore a backup. Keep your receipts.`;
  banner.hidden = !entry;
  if (entry && banner.firstElementChild.textContent !== text) banner.firstElementChild.textContent = text;
}
