// The receipt that this browser keeps. It moves on only while the record still extends it.

import { campaign } from "./server.js";

const KEY = `receipt ${campaign}`;
const alarm = document.getElementById("tampered");

let latest = null;

export function keptReceipt() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null; // storage is switched off
  }
}

function keep() {
  try {
    localStorage.setItem(KEY, latest);
  } catch {
    // Then there is nothing to check against next time.
  }
}

export function noteReceipt(receipt, extendsKept) {
  latest = receipt;
  alarm.hidden = extendsKept;
  alarm.querySelector("code").textContent = keptReceipt();
  if (extendsKept) keep();
}

export const shownReceipt = () => latest;

document.getElementById("accept").addEventListener("click", () => {
  keep();
  alarm.hidden = true;
});
