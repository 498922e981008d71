// The Record screen's buttons for the witness: the whole check, saving receipts, and alarms' evidence.

import { Broken, cutShortIn, listOf, receiptsIn, WholeCheck } from "./chain.js";
import { copyText } from "../page/clipboard.js";
import { kept, receiptsOf, saveAs, saveReceipts, standingAlarm, when } from "./receipts.js";
import { refresh } from "../page/screen.js";
import { showError } from "../page/errors.js";
import { ask } from "../page/server.js";
import { raise, rowsAfter, showDamage, startAnew } from "./witness.js";

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const campaignName = () => document.querySelector("#top h1").textContent;

async function readAll(check, place) {
  const bar = element("progress", { max: Number(document.body.dataset.entries), value: 0 });
  bar.setAttribute("aria-label", "Checking");
  place.replaceChildren(bar);
  for (let rows = await rowsAfter(0); rows.length; rows = await rowsAfter(parseInt(check.latest))) {
    for (const row of rows) check.take(row);
    bar.value = parseInt(check.latest);
  }
  check.finish();
}

/** Pasted receipts are told apart from the device's own: they may be mistyped, or of another campaign. */
function aboutPasted(check, pasted) {
  const told = pasted.flatMap((receipt) => check.verdicts([receipt]).filter(([isGood]) => !isGood));
  const good = pasted.length - told.length;
  const verdicts = told.map(([, why]) => [false, why.replace("The receipt", "The pasted receipt")]);
  if (good) verdicts.push([true, pasted.length === 1 ? "The pasted receipt matches." : `Pasted receipts that match: ${good} of ${pasted.length}.`]);
  return verdicts;
}

async function checkAll({ form }) {
  const place = document.getElementById("checked");
  const text = form.elements.receipts.value;
  const pasted = receiptsIn(text);
  if (text.trim() && !pasted.length) {
    return place.replaceChildren(listOf([[false, "That is not a receipt. One is a number, a colon, and 64 digits and letters."]]));
  }
  const evidence = kept();
  const cuts = evidence.cuts.filter(({ recorded }) => recorded);
  const check = new WholeCheck(parseInt(evidence.latest) || Infinity);
  let verdicts;
  try {
    await readAll(check, place);
    verdicts = cuts.filter((cut) => !check.hasCut(cut) && check.secrets.get(cut.commitment)?.used).map(({ commitment }) => [false, `This device's cut of the secret at entry ${commitment} is gone.`]);
    const own = [...verdicts, ...check.verdicts(receiptsOf(evidence))].find(([isGood]) => !isGood);
    const bad = own ?? aboutPasted(check, pasted).find(([isGood]) => !isGood);
    if (bad) raise(bad[1], check.latest, !own);
    if (cuts.length && cuts.every((cut) => check.hasCut(cut))) verdicts.push([true, `This device's cuts are in the record: all ${cuts.length}.`]);
    const fitting = pasted.filter((receipt) => check.matches(receipt));
    verdicts.unshift(...aboutPasted(check, pasted), ...cutShortIn(text), ...check.verdicts(new Set([...receiptsOf(evidence), ...fitting])));
  } catch (error) {
    if (error instanceof Broken) raise(error.message, check.latest);
    verdicts = [[false, error instanceof Broken ? error.message : (error.detail ?? "No answer came, so the check is not finished. Try again.")]];
  }
  place.replaceChildren(listOf(verdicts));
}

function evidenceOf(alarm) {
  const fold = element("details", { className: "more" });
  fold.append(element("summary", { textContent: "Details" }));
  const receipts = [...receiptsOf(alarm).map((receipt) => ["This browser had", receipt]), ["The server offered", alarm.offered]];
  for (const [whose, receipt] of receipts) {
    fold.appendChild(element("p", { textContent: `${whose}: ` })).append(element("code", { textContent: receipt }));
  }
  const card = element("div");
  card.append(element("p", { textContent: `Alarm on ${when(alarm.at)}. ${alarm.text}` }), fold);
  if (alarm.setAside) return card;
  const buttons = element("p", { className: "buttons" });
  for (const [action, label] of [["save", "Save the evidence"], ["anew", "Go on from the record as it is now"]]) {
    buttons.appendChild(element("button", { type: "button", textContent: label })).dataset.witness = action;
  }
  const advice = "Ask the GM. Restoring a backup does this too. The evidence stays here, whatever you choose.";
  card.append(element("p", { className: "faint", textContent: advice }), buttons);
  return card;
}

document.addEventListener("witnessed", () => {
  const place = document.getElementById("alarms");
  const shown = `${kept().alarms.length} ${Boolean(standingAlarm())}`;
  if (!place || place.dataset.shown === shown) return;
  place.dataset.shown = shown;
  place.replaceChildren(...kept().alarms.map(evidenceOf).reverse());
});

/** A damaged record is saved as far as it is good, and the page says so. */
async function download(link) {
  const save = (text) => saveAs(`${campaignName()}.jsonl`, text);
  try {
    save(await ask(link.href, { patience: 600000 }));
  } catch (error) {
    if (!error.entry) return showError(null, { text: error.detail ?? "No answer came, so nothing was downloaded." });
    showDamage(error.entry);
    if (error.entry > 1) save(await ask(`${link.href}?before=${error.entry}`, { patience: 600000 }));
    showError(null, { text: `The record is damaged, so the download has only the entries before entry ${error.entry}.`, stays: true });
  }
}

export const WITNESS_ACTIONS = {
  download,
  check: checkAll,
  save: () => saveReceipts(campaignName()),
  copy: (button) => copyText(kept().latest ?? "", button),
  anew: () => {
    startAnew();
    return refresh();
  },
};
