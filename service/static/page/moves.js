// Making a person's move so that it counts once, whatever becomes of the answer.
//
// A move that got no answer is in doubt until the server says whether it is recorded. Even then it
// may be on its way, so the next move takes its key, and only one of the two can be recorded.

import { ask, campaign, newKey, sendMove, table } from "./server.js";

const KEY = `unanswered ${campaign}`;

let unanswered = load(); // { key, after, text, origin, inDoubt }
let presses = 0;

function load() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY));
  } catch {
    return null; // storage is switched off
  }
}

function keep(move) {
  unanswered = move;
  try {
    sessionStorage.setItem(KEY, JSON.stringify(move));
  } catch {
    // Without storage it lasts until the page is left.
  }
}

export const isInDoubt = () => Boolean(unanswered?.inDoubt);

async function outcomeOf({ key, after }) {
  return JSON.parse(await ask(`${table}/outcome`, { body: { key, after } }));
}

/** What became of the move in doubt: its `answer` has `entries` if it is recorded. Null if a press has taken over. */
export async function findOut() {
  const [move, before] = [unanswered, presses];
  const answer = await outcomeOf(move);
  if (presses !== before) return null;
  keep(answer.entries ? null : { ...move, inDoubt: false });
  return { answer, origin: move.origin };
}

/**
 * Resolves to the `answer` and `origin` of the move that is recorded. With `earlier`, that is an
 * earlier press, which may be the `same` as this one. `origin` is any plain data of the caller's.
 */
export async function makeMove(body, origin) {
  presses += 1;
  const before = unanswered;
  const text = JSON.stringify([body.commands, body.fields]);
  const earlier = (answer) => ({ answer, origin: before.origin, earlier: true, same: before.text === text });
  if (before) {
    keep({ ...before, inDoubt: true });
    const answer = await outcomeOf(before);
    if (answer.entries) {
      keep(null);
      return earlier(answer);
    }
  }
  const key = before?.key ?? newKey();
  const move = { key, after: before?.after ?? Number(document.body.dataset.entries ?? 0), text, origin, inDoubt: true };
  keep(move);
  try {
    const answer = await sendMove(body, key);
    keep(null);
    return before && answer.repeated && !answer.resent ? earlier(answer) : { answer, origin };
  } catch (error) {
    // A proxy's own page says nothing of the move, and neither does a 429 for a later try.
    const refused = error.refusal ?? (!error.resent && error.status < 500 && error.detail);
    if (refused) keep(before || error.resent ? { ...move, inDoubt: false } : null);
    throw error;
  }
}
