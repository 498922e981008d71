// Talking to the server.

export const { campaign } = document.body.dataset;
export const table = `/table/${campaign}`;
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const PATIENCE = 20000;
const SLOW = 4000;

let tellOfSlowness = () => {};

/** `tell(true)` is called when a request is taking long, and `tell(false)` when it is answered. */
export const whenSlow = (tell) => (tellOfSlowness = tell);

export function send(url, { body, headers, signal } = {}) {
  const post = { method: "POST", headers: { "Content-Type": "application/json", ...headers }, body: JSON.stringify(body) };
  return fetch(url, { ...(body ? post : {}), signal });
}

/** The response's text, or an error that has the `status` and the fields of the server's answer. */
export async function ask(url, options = {}) {
  const control = new AbortController(); // Safari 15 has no AbortSignal.timeout
  let isSlow = false;
  const timers = [setTimeout(() => control.abort(), options.patience ?? PATIENCE), setTimeout(() => tellOfSlowness((isSlow = true)), options.patience ?? SLOW)];
  try {
    const response = await send(url, { ...options, signal: control.signal });
    const text = await response.text();
    if (isSlow) tellOfSlowness(false);
    if (response.ok) return text;
    throw Object.assign(new Error(), problemIn(text), { status: response.status });
  } finally {
    timers.forEach(clearTimeout);
  }
}

function problemIn(text) {
  try {
    return JSON.parse(text);
  } catch {
    return {}; // a proxy's own page
  }
}

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Send a move. If its answer is lost it goes again under the same key, and the answer or error says `resent`. */
export async function sendMove(body, key = newKey()) {
  for (let attempt = 1; ; attempt++) {
    const resent = attempt > 1;
    try {
      return { ...JSON.parse(await ask(`${table}/moves`, { body, headers: { "Idempotency-Key": key } })), resent };
    } catch (error) {
      if ((error.status && ![502, 503, 504].includes(error.status)) || attempt === 4) throw Object.assign(error, { resent });
      await pause(attempt * 500);
    }
  }
}
