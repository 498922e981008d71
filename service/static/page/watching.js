// Replays in the app: the Record screen's, a round that has just resolved by itself, and what was missed.

import { mount } from "./player.js";
import { ask, campaign } from "./server.js";
import { disarmChanged, pressables } from "./tap_guard.js";

const SEEN = `seen ${campaign}`;
const LINGERS = 2500; // milliseconds

let isWatching = false; // the Table has been in view since it was last drawn
let shown = 0; // entries, when the Table was last drawn
let latest = 0; // of the requests for frames

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

async function fill(root) {
  root.dataset.filled = "";
  root.textContent = "Reading the record…";
  try {
    mount(root, JSON.parse(await ask(root.dataset.replay)), { whole: true });
  } catch (error) {
    root.textContent = error.detail ?? "The replay did not arrive. It will be fetched again.";
    if (!error.detail) delete root.dataset.filled;
  }
}

/** Whatever the panel pushes aside must not take a tap that was meant for its old place. */
function put(panel, ...children) {
  const before = pressables();
  panel.replaceChildren(...children);
  panel.hidden = !children.length;
  disarmChanged(before);
}

function offer(panel, replay, wasAway) {
  const title = make("h2", { textContent: wasAway ? replay.title : "How the round went" });
  const close = make("button", { type: "button", textContent: wasAway ? "Close" : "Skip", onclick: () => put(panel) });
  const heading = make("div", { className: "heading-row" });
  const watch = () => {
    const root = make("div");
    heading.replaceChildren(title, close);
    put(panel, heading, root);
    const leave = () => root.isConnected && !player.playing && player.at === player.frames.length - 1 && put(panel);
    const player = mount(root, replay, { plays: true, onEnd: () => wasAway || setTimeout(leave, LINGERS) });
  };
  if (!wasAway) return watch();
  heading.append(title, make("button", { type: "button", className: "primary", textContent: "Watch", onclick: watch }), close);
  put(panel, heading);
}

async function catchUp(place, seen, wasAway) {
  const mine = (latest += 1);
  const replay = JSON.parse(await ask(`${place.dataset.frames}&after=${seen}${wasAway ? "&secrets=true" : ""}`));
  const [first, second] = replay.versions[0].frames;
  if (mine === latest && (second || first?.stage)) offer(place.firstElementChild, replay, wasAway);
}

/** After each drawing of a screen. */
export function showReplays() {
  document.querySelectorAll("[data-replay]:not([data-filled])").forEach(fill);
  const place = document.hidden ? null : document.getElementById("watching");
  const entries = Number(document.body.dataset.entries);
  const wasAway = !isWatching;
  isWatching = Boolean(place && entries);
  if (!isWatching) return;
  let seen;
  try {
    seen = wasAway ? Number(localStorage.getItem(SEEN)) : shown;
    localStorage.setItem(SEEN, entries);
  } catch {
    return; // this browser keeps nothing
  }
  shown = entries;
  const settled = place.dataset.settled.split(" ").filter((entry) => entry > seen).length;
  if (seen && entries > seen && (wasAway || settled > 1)) catchUp(place, seen, wasAway).catch(() => {});
}

document.addEventListener("visibilitychange", () => document.hidden && (isWatching = false));
