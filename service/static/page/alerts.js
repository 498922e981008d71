// Telling someone that it is their turn. Only what this browser can do at this address is offered.

import { showOnCover, uncover } from "./cover.js";
import { isUrgent } from "./seat.js";
import { ask, table } from "./server.js";

const KEY = "alerts";
const POSSIBLE = {
  sound: "AudioContext" in window,
  vibration: "vibrate" in navigator && matchMedia("(pointer: coarse)").matches,
  notification: isSecureContext && "Notification" in window && "serviceWorker" in navigator,
  awake: "wakeLock" in navigator,
};

const chosen = load();
let audio = null;
let lock = null;
let asked; // what was wanted at the last look

function load() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? {};
  } catch {
    return {}; // storage is switched off
  }
}

const wants = (name) => POSSIBLE[name] && chosen[name];

function chime() {
  if (!audio) return;
  for (const [pitch, start] of [[660, 0], [880, 0.16]]) {
    const [tone, volume, at] = [new OscillatorNode(audio, { frequency: pitch }), new GainNode(audio), audio.currentTime + start];
    volume.gain.setValueAtTime(0.25, at).exponentialRampToValueAtTime(0.001, at + 0.5);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.5);
  }
}

/** Phones show a notification only through a service worker. */
async function notify(body) {
  const worker = await navigator.serviceWorker.register("/static/page/notifier.js");
  const title = document.querySelector("#top h1").textContent;
  if (body && worker.active) await worker.showNotification(title, { body, tag: table, renotify: true, data: table, icon: "/static/icons/table.png" });
}

/** A browser allows sound only after a tap, and lets go of the screen whenever the page is hidden. */
async function prepare() {
  if (wants("sound") && navigator.userActivation?.hasBeenActive !== false) (audio ??= new AudioContext()).resume();
  if (!wants("awake")) await lock?.release();
  else if (!document.hidden && (!lock || lock.released)) lock = await navigator.wakeLock.request("screen");
}

const quietly = (work) => () => work().catch(() => {}); // a browser may refuse, as when its battery is low

/** Called after every drawing. One's own press needs no alert. */
export function showTurn(title) {
  const wanted = document.getElementById("wanted").textContent;
  const now = isUrgent() && document.getElementById("strip").dataset.step;
  document.title = now ? `● Your move · ${title}` : title;
  document.querySelector("link[rel=icon]").href = `/static/icons/${now ? "turn" : "table"}.svg`;
  const isNews = now && asked !== undefined && now !== asked && !document.body.hasAttribute("aria-busy");
  asked = now;
  if (!isNews) return;
  if (wants("sound")) chime();
  if (wants("vibration")) navigator.vibrate([150, 80, 150]);
  if (wants("notification") && !document.hasFocus()) quietly(() => notify(wanted))();
}

async function choose(box) {
  const { alert: name } = box.dataset;
  if (name === "notification" && box.checked) {
    box.checked = (await Notification.requestPermission()) === "granted";
    document.getElementById("alerts-said").textContent = box.checked ? "" : "This browser blocks notifications from the table. Allow them in its settings.";
    if (box.checked) await notify();
  }
  chosen[name] = box.checked;
  await quietly(prepare)();
  if (name === "sound" && box.checked) chime();
  if (name === "vibration" && box.checked) navigator.vibrate(150);
  localStorage.setItem(KEY, JSON.stringify(chosen));
}

export const ALERT_ACTIONS = {
  async open() {
    showOnCover(await ask(`${table}/alerts`));
    for (const box of document.querySelectorAll("[data-alert]")) {
      box.parentElement.hidden = !POSSIBLE[box.dataset.alert];
      box.checked = Boolean(wants(box.dataset.alert));
      box.onchange = quietly(() => choose(box));
    }
  },
  async done() {
    const field = document.getElementById("mention");
    try {
      if (field && field.value !== field.defaultValue) await ask(`${table}/mention`, { body: { id: field.value } });
    } catch (error) {
      if (error.status !== 400) throw error;
      Object.assign(document.getElementById("alerts-said"), { textContent: error.detail, className: "bad" });
      return field.focus();
    }
    uncover();
  },
};

document.addEventListener("click", quietly(prepare));
document.addEventListener("visibilitychange", quietly(prepare));
quietly(prepare)();
