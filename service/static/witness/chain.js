// Checking an export's rows as docs/format.md describes them. It knows no rule of any game.

import { digestOf, hmac } from "./sha256.js";

export const NO_ENTRIES = `0:${"0".repeat(64)}`;
const LATEST_FORMAT = 3;
const ROW = /^\{"hash":"([0-9a-f]{64})","parts":\[([^]+)\]\}$/;

export class Broken extends Error {
  constructor(entry, why) {
    super(`Entry ${entry} ${why}.`);
    this.entry = entry;
  }
}

/** Receipts as people paste them: among other words, in capitals, or broken over two lines. */
export function receiptsIn(text) {
  const found = text.toLowerCase().match(/\d+\s*:(\s*[0-9a-f]){64}/g) ?? [];
  return [...new Set(found.map((receipt) => receipt.replace(/\s/g, "")))];
}

/** Each part as it stands in the row, since its digest is of just those bytes. */
function partsIn(text) {
  const parts = [];
  for (let at = 0, start = 0, depth = 0, quoted = false; at <= text.length; at++) {
    const sign = text[at];
    if (quoted && sign === "\\") at += 1;
    else if (sign === '"') quoted = !quoted;
    else if (quoted) continue;
    else if (sign === "{" || sign === "[") depth += 1;
    else if (sign === "}" || sign === "]") depth -= 1;
    else if (!depth && (sign === "," || at === text.length)) {
      parts.push(text.slice(start, at));
      start = at + 1;
    }
  }
  return parts;
}

/** The entry in a row, which must be the one that follows a receipt. */
export function entryAfter(receipt, row) {
  const seq = parseInt(receipt) + 1;
  let hash, texts, parts;
  try {
    hash = row.match(ROW)[1];
    texts = partsIn(row.match(ROW)[2]);
    parts = texts.map((text) => JSON.parse(text));
  } catch {
    throw new Broken(seq, "cannot be read");
  }
  const digests = parts.map((part, n) => (/^"[0-9a-f]{64}"$/.test(texts[n]) ? part : digestOf(texts[n])));
  if (parts[0]?.format > LATEST_FORMAT) throw new Broken(seq, "is in a newer format than this verifier");
  if (parts[0]?.seq !== seq) throw new Broken(seq, "is missing");
  if (digestOf(receipt.split(":")[1] + digests.join("")) !== hash) throw new Broken(seq, "does not follow from the one before it");
  return { seq, receipt: `${seq}:${hash}`, header: parts[0], parts };
}

/** `below(n)` draws from a label's stream. */
function streamOf(key, label) {
  let bytes = [];
  let block = 0;
  return (bound) => {
    for (;;) {
      if (!bytes.length) bytes = [...hmac(key, `${label}/${block++}`)];
      const byte = bytes.shift();
      if (byte < 256 - (256 % bound)) return byte % bound;
    }
  };
}

function isFair({ type, pile, kept = 0, faces }, below) {
  if (type !== "deck.ordered") return faces.every((face) => face === below(6) + 1);
  const order = pile.slice(kept).sort();
  for (let last = order.length - 1; last > 0; last--) {
    const other = below(last + 1);
    [order[last], order[other]] = [order[other], order[last]];
  }
  return order.join() === pile.slice(kept).join();
}

/** Takes every row from the first, and throws `Broken` at the first that is bad. Call `finish` after the last. */
export class WholeCheck {
  /** Rows that are fetched in batches may be older than a reopening which comes after entry `asOf`. */
  constructor(asOf = Infinity) {
    this.asOf = asOf;
    this.latest = NO_ENTRIES;
    this.name = "";
    this.hashes = [""];
    this.withheld = new Set();
    this.owed = new Map(); // withheld parts that a retraction must name, each with why
    this.retracted = new Set();
    this.secrets = new Map(); // by commitment
    this.shuffles = 0;
  }

  take(row) {
    const { seq, receipt, header, parts } = entryAfter(this.latest, row);
    const events = parts.slice(2).flatMap((part) => part?.events ?? []);
    if (header.audiences?.length !== parts.length - 1) throw new Broken(seq, "does not have the parts that it lists");
    header.audiences.forEach((audience, n) => {
      if (typeof parts[n + 1] !== "string") return;
      if (audience === "all") this.owed.set(`${seq},${n + 1}`, "is for everyone");
      this.withheld.add(`${seq},${n + 1}`);
    });
    const used = events.find(({ type }) => type === "secret.used")?.commitment;
    try {
      for (const event of events) this.follow(seq, event, used);
    } catch (error) {
      throw error instanceof Broken ? error : new Broken(seq, "does not fit the entries before it");
    }
    this.latest = receipt;
    this.hashes.push(receipt);
  }

  follow(seq, event, used) {
    const { type, commitment } = event;
    for (const place of (event.parts ?? []).map((part) => part.join())) {
      if (type === "words.retracted") this.retracted.add(place);
      else if (type === "words.reopened") seq <= this.asOf && this.retracted.delete(place);
      else if (this.withheld.has(place)) this.owed.set(place, `entry ${seq} opens`);
    }
    if (type === "campaign.created") this.name = event.name;
    if (type === "secret.committed") this.secrets.set(seq, { digest: event.digest, cuts: [], draws: [], orders: {} });
    if (type === "secret.used") this.secrets.get(commitment).used = true;
    if (event.label && (type === "deck.ordered" || type === "dice.house-rolled")) this.secrets.get(used).draws.push([seq, event]);
    if (type === "secret.cut") {
      if (this.secrets.get(commitment).used) throw new Broken(seq, "cuts a secret that had been dealt from");
      this.secrets.get(commitment).cuts.push(event);
    }
    if (type === "secret.opened") this.open(seq, event, this.secrets.get(commitment));
  }

  open(seq, { secret }, { digest, cuts, draws, orders }) {
    if (digestOf(secret) !== digest) throw new Broken(seq, "opens another secret than the one that was committed to");
    for (const [at, draw] of draws.splice(0)) {
      const own = cuts.filter(({ characters }) => characters.includes(draw.who));
      const key = [secret, ...(own.length ? own : cuts).map(({ words }) => digestOf(words))].join("/");
      // A label counts the deck's orders on one line of play, and so at most those on all lines.
      const [, deck, count] = draw.label.match(/^deck (\S+) (?:entry \d+|(\d+))$/) ?? [];
      const isLabelled = draw.faces || (deck === draw.who && Number(count ?? 0) <= (orders[deck] ?? 0));
      orders[deck] = (orders[deck] ?? 0) + 1;
      if (!isLabelled || !isFair(draw, streamOf(key, draw.label))) throw new Broken(at, "has a shuffle or dice that its secret does not give");
      this.shuffles += 1;
    }
  }

  finish() {
    for (const [place, why] of this.owed) {
      if (!this.retracted.has(place)) throw new Broken(parseInt(place), `has a part withheld that ${why}`);
    }
  }

  hasCut({ commitment, words }) {
    return Boolean(this.secrets.get(commitment)?.cuts.some((cut) => cut.words === words));
  }

  matches(receipt) {
    return this.hashes[parseInt(receipt)] === receipt;
  }

  /** What there is to say once all rows are taken: pairs of whether it is good, and a sentence. */
  verdicts(receipts) {
    const length = this.hashes.length - 1;
    const sorted = [...receipts].sort((a, b) => parseInt(a) - parseInt(b));
    const good = sorted.filter((receipt) => this.matches(receipt)).map((receipt) => parseInt(receipt));
    const told = [[true, `All ${length} entries of ${this.name} fit together.`]];
    for (const entry of sorted.filter((receipt) => !this.matches(receipt)).map((receipt) => parseInt(receipt))) {
      const since = good.filter((other) => other < entry).pop();
      const rewritten = `it, or one ${since ? `after entry ${since}` : "before it"}, was rewritten. Or else the receipt is of another campaign`;
      told.push([false, `The receipt for entry ${entry} does not match: ${entry > length ? `the record ends at entry ${length}` : rewritten}.`]);
    }
    if (good.length) told.push([true, `Nothing up to entry ${good.pop()} has changed since its receipt was made.`]);
    if (this.shuffles) told.push([true, `All ${this.shuffles} opened shuffles and rolls were fair.`]);
    return told;
  }
}

export function listOf(verdicts) {
  const list = document.createElement("ul");
  for (const [isGood, text] of [...verdicts].sort(([a], [b]) => a - b)) {
    list.append(Object.assign(document.createElement("li"), { className: isGood ? "good" : "bad", textContent: text }));
  }
  return list;
}

/** A verdict for each receipt that was not pasted whole. */
export function cutShortIn(text) {
  const whole = receiptsIn(text).map((receipt) => parseInt(receipt));
  const entries = [...text.matchAll(/(\d+):[0-9a-f]{16,63}(?![0-9a-f])/gi)].map(([, entry]) => Number(entry));
  return entries.filter((entry) => !whole.includes(entry)).map((entry) => [false, `The pasted receipt for entry ${entry} is cut short, so it was not checked.`]);
}
