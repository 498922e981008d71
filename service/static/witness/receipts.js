// What this browser keeps as evidence: a receipt for each session that it has seen, its cuts, and its alarms.

import { receiptsIn } from "./chain.js";
import { campaign } from "../page/server.js";

const KEY = `witness ${campaign}`;

let inMemory = null; // where storage is switched off, or full

export const when = (time) => new Date(time).toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" });

/** It is read anew each time, since another tab may have added to it. */
export function kept() {
  const nothing = { latest: null, seen: null, sessions: {}, cuts: [], alarms: [] };
  try {
    const [ofTheFirstRelease = null] = receiptsIn(localStorage.getItem(`receipt ${campaign}`) ?? "");
    return inMemory ?? { ...nothing, latest: ofTheFirstRelease, ...JSON.parse(localStorage.getItem(KEY)) };
  } catch {
    return inMemory ?? nothing;
  }
}

export function keep(change) {
  const evidence = kept();
  change(evidence);
  try {
    localStorage.setItem(KEY, JSON.stringify(evidence));
  } catch {
    inMemory = evidence;
  }
}

export const isForgetful = () => inMemory !== null;
export const standingAlarm = () => kept().alarms.find((alarm) => !alarm.setAside);
export const receiptsOf = ({ latest, sessions }) => [...new Set([...Object.values(sessions).map(({ receipt }) => receipt), latest])].filter(Boolean);

export function saveReceipts(name) {
  const evidence = kept();
  const listed = ({ latest, sessions }) => [
    ...Object.entries(sessions).map(([session, { receipt, at }]) => `Session ${session}, seen on ${when(at)}\n${receipt}`),
    ...(Object.keys(sessions).length || !latest ? [] : [latest]),
  ];
  const alarms = evidence.alarms.flatMap((alarm) => [`ALARM on ${when(alarm.at)}. ${alarm.text} The receipts until then:`, ...listed(alarm)]);
  const text = [`Receipts for ${name}. Keep them where the GM cannot change them.`, ...(standingAlarm() ? [] : listed(evidence)), ...alarms];
  saveAs(`Receipts for ${name}.txt`, `${text.join("\n\n")}\n`);
}

export function saveAs(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { download: name, href }).click();
}
