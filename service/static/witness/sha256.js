// SHA-256 (FIPS 180-4) and HMAC (RFC 2104). A page on plain HTTP has no crypto.subtle.

const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);

/** The first 32 bits after the point of a prime's square or cube root. Whole numbers keep it exact. */
function rootBits(prime, degree) {
  const scaled = BigInt(prime) << (32n * degree);
  let root = 0n;
  for (let bit = 1n << 40n; bit; bit >>= 1n) if ((root | bit) ** degree <= scaled) root |= bit;
  return Number(BigInt.asIntN(32, root));
}

const START = Int32Array.from(PRIMES.slice(0, 8), (prime) => rootBits(prime, 2n));
const CONSTANTS = Int32Array.from(PRIMES, (prime) => rootBits(prime, 3n));
const BLOCK = 64;
const schedule = new Int32Array(64);
const encoder = new TextEncoder();

const turned = (word, bits) => (word >>> bits) | (word << (32 - bits));

function absorb(state, data, offset) {
  for (let t = 0; t < 16; t++) schedule[t] = data.getInt32(offset + 4 * t);
  for (let t = 16; t < 64; t++) {
    const early = schedule[t - 15];
    const late = schedule[t - 2];
    const mixed = (turned(early, 7) ^ turned(early, 18) ^ (early >>> 3)) + (turned(late, 17) ^ turned(late, 19) ^ (late >>> 10));
    schedule[t] = schedule[t - 16] + schedule[t - 7] + mixed;
  }
  let [a, b, c, d, e, f, g, h] = state;
  for (let t = 0; t < 64; t++) {
    const first = (h + (turned(e, 6) ^ turned(e, 11) ^ turned(e, 25)) + ((e & f) ^ (~e & g)) + CONSTANTS[t] + schedule[t]) | 0;
    const second = ((turned(a, 2) ^ turned(a, 13) ^ turned(a, 22)) + ((a & b) ^ (a & c) ^ (b & c))) | 0;
    h = g;
    g = f;
    f = e;
    e = (d + first) | 0;
    d = c;
    c = b;
    b = a;
    a = (first + second) | 0;
  }
  [a, b, c, d, e, f, g, h].forEach((word, n) => (state[n] += word));
}

export function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK) * BLOCK);
  const data = new DataView(padded.buffer);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  data.setUint32(padded.length - 8, Math.floor(bytes.length / 2 ** 29));
  data.setUint32(padded.length - 4, (bytes.length * 8) >>> 0);
  const state = START.slice();
  for (let offset = 0; offset < padded.length; offset += BLOCK) absorb(state, data, offset);
  state.forEach((word, n) => data.setInt32(4 * n, word));
  return padded.subarray(0, 32);
}

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

export const hex = (bytes) => bytes.reduce((text, byte) => text + HEX[byte], "");
export const digestOf = (text) => hex(sha256(encoder.encode(text)));

export function hmac(keyText, text) {
  const given = encoder.encode(keyText);
  const key = new Uint8Array(BLOCK);
  key.set(given.length > BLOCK ? sha256(given) : given);
  const keyed = (mask, bytes) => sha256(Uint8Array.from([...key.map((byte) => byte ^ mask), ...bytes]));
  return keyed(0x5c, keyed(0x36, encoder.encode(text)));
}
