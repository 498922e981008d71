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
let cutAt = 0; // an update from before then cannot show that cut
let vouches = false;
let foreignCut = false;
let checking = Promise.resolve();

/** The receipt for the server to send rows after. */
export const receiptToExtend = () => (standingAlarm() ? null : kept().latest);

export const rowsAfter = async (seq) => JSON.parse(await ask(`${table}/rows?after=${seq}`));

/** `from` is the receipt that the page sent, and `offered` the one that the server says it has reached. */
export function witness(from, offered, evidence) {
  firstLength ??= parseInt(offered);
  const heardAt = performance.now();
  const check = async () => {
    if (!standingAlarm()) await follow(from, offered, evidence);
    if (!standingAlarm()) await cut(evidence.cut, heardAt > cutAt);
  };
  const done = checking.then(check).finally(showWitness);
  checking = done.catch(() => {});
  return done;
}

const isCut = ({ parts }) => parts.slice(2).some((part) => part?.events?.some(({ type }) => type === "secret.cut"));

async function follow(from, offered, { session, firm, rows = [] }) {
  const { latest } = kept();
  if (!latest) return advance(null, [{ receipt: firm ?? offered, header: { session } }]);
  // Another tab may have got further since this was asked for. Then this is old news.
  if (from !== latest && parseInt(offered) < parseInt(latest)) return;
  rows = from && parseInt(from) <= parseInt(latest) ? rows.slice(parseInt(latest) - parseInt(from)) : [];
  const pending = [];
  let [reached, firmly] = [latest, latest];
  try {
    while (parseInt(reached) < parseInt(offered)) {
      if (!rows.length) rows = await rowsAfter(parseInt(reached));
      if (!rows.length) break;
      for (const row of rows.splice(0).slice(0, parseInt(offered) - parseInt(reached))) {
        pending.push(entryAfter(reached, row));
        reached = pending[pending.length - 1].receipt;
      }
      // A cut is no play. A receipt that ended with one would raise the alarm after an honest restore.
      const play = pending.splice(0, pending.map(isCut).lastIndexOf(false) + 1);
      advance(firmly, play);
      firmly = play.pop()?.receipt ?? firmly;
    }
  } catch (error) {
    if (!(error instanceof Broken)) throw error;
  }
  if (reached === offered) return advance(firmly, []);
  const entry = parseInt(reached);
  const cutShort = parseInt(offered) < entry;
  raise(cutShort ? `It had ${entry} entries, and now has ${parseInt(offered)}.` : `Entry ${entry}, or one before it, was rewritten.`, offered);
}

function advance(from, entries) {
  keep((evidence) => {
    if (evidence.latest !== from) return;
    evidence.seen = Date.now();
    if (!from) evidence.since = evidence.seen;
    for (const { receipt, header } of entries) {
      evidence.latest = receipt;
      evidence.sessions[header.session] = { receipt, at: evidence.seen };
    }
  });
  vouches = true;
}

export function raise(why, offered, byAnothersReceipt = false) {
  keep((evidence) => {
    const { latest, seen, sessions, cuts, alarms } = evidence;
    const saw = byAnothersReceipt ? "a pasted receipt says" : `this browser saw${seen ? ` on ${when(seen)}` : ""}`;
    const text = `The record is not what ${saw}. ${why}`;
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

/** A cut that a restore has lost is given again, in the same words. */
async function cut(offer, isFresh) {
  foreignCut = Boolean(offer?.words.some((words) => !kept().cuts.some((own) => own.words === words)));
  const given = kept().cuts.find((own) => own.recorded && own.commitment === offer?.commitment);
  const isLost = given && !offer.words.includes(given.words) && isFresh;
  if (!offer?.may_cut || (triedToCut.has(offer.commitment) && !isLost) || parseInt(kept().latest) < offer.commitment) return;
  const { commitment, running } = offer;
  // The GM's backup of tonight should not hold next week's cut.
  if (commitment > firstLength && !drawnAt.has(commitment)) drawnAt.set(commitment, Date.now());
  if (!given && !running && Date.now() - (drawnAt.get(commitment) ?? 0) < ANOTHER_EVENING) return;
  const words = given?.words ?? hex(crypto.getRandomValues(new Uint8Array(16)));
  if (!given) keep(({ cuts }) => cuts.push({ commitment, words }));
  try {
    await sendMove({ commands: [{ type: "cut", words, commitment }] });
    keep(({ cuts }) => cuts.filter((own) => own.words === words).forEach((own) => (own.recorded = true)));
  } catch (error) {
    if (!error.refusal) throw error;
  }
  triedToCut.add(commitment);
  cutAt = performance.now();
}

/** What this device can add to a good verdict. */
function inWords() {
  const old = kept().alarms.map(({ at }) => ` There was an alarm on ${when(at)}.`).pop() ?? "";
  const cutter = foreignCut ? " This session's cut for you was not made by this device." : "";
  if (before.latest && !isForgetful()) {
    const { since } = kept();
    return `This device has checked that nothing was rewritten since it ${since ? `first came here, on ${when(since)}` : "was last here"}.${old}${cutter}`;
  }
  const keeps = isForgetful() ? "It cannot keep one either, so save your receipts" : "It keeps one from now on";
  return `This device has no earlier receipt from this address, so it cannot vouch for the past. ${keeps}.${old}${cutter}`;
}

/** One verdict. The worst news wins, and no good news stands beside it. */
function showVerdict() {
  const { verdict, tone } = document.getElementById("report")?.dataset ?? {};
  const [place, more, damaged] = ["verdict", "witnessed", "damaged"].map((id) => document.getElementById(id));
  const alarm = standingAlarm()?.text ?? (damaged.hidden ? null : damaged.textContent);
  if (!place) return;
  const isGood = !alarm && tone === "good";
  const text = alarm ?? (isGood && !vouches ? "Checking the record…" : (verdict ?? ""));
  if (place.textContent !== text) Object.assign(place, { className: isGood ? "good" : "bad", textContent: text });
  more.textContent = isGood && vouches ? inWords() : "";
}

export function showWitness() {
  const alarm = standingAlarm();
  const banner = document.getElementById("tampered");
  banner.hidden = !alarm;
  if (alarm && banner.firstElementChild.textContent !== alarm.text) banner.firstElementChild.textContent = alarm.text;
  showVerdict();
  document.dispatchEvent(new Event("witnessed"));
}

export function showDamage(entry) {
  const banner = document.getElementById("damaged");
  const text = `This campaign's record is damaged at entry ${entry}: that entry was changed, or is missing. The GM can restore a backup. Keep your receipts.`;
  banner.hidden = !entry;
  if (entry && banner.firstElementChild.textContent !== text) banner.firstElementChild.textContent = text;
  showVerdict();
}
