// The stand-alone verifier's page: files in, verdicts out. Nothing is sent anywhere.

import { Broken, cutShortIn, listOf, receiptsIn, WholeCheck } from "./chain.js";

const [chooser, pasted, answer] = ["files", "receipts", "answer"].map((id) => document.getElementById(id));
const ROWS_AT_A_TIME = 500;

const records = new Map(); // by file name: its check, or why that failed

async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const wide = bytes[0] === 0xff || bytes[1] === 0 ? "utf-16le" : bytes[0] === 0xfe || bytes[0] === 0 ? "utf-16be" : null;
  return new TextDecoder(wide ?? "utf-8").decode(bytes);
}

async function checked(name, rows) {
  const check = new WholeCheck();
  try {
    for (const [n, row] of rows.entries()) {
      check.take(row);
      if (n % ROWS_AT_A_TIME) continue;
      answer.replaceChildren(Object.assign(document.createElement("progress"), { max: rows.length, value: n }));
      await new Promise((resolve) => setTimeout(resolve));
    }
    check.finish();
  } catch (error) {
    if (!(error instanceof Broken)) throw error;
    return { name, broken: error.message };
  }
  return { name, check };
}

async function read(files) {
  const notes = [];
  for (const file of files) {
    const text = await textOf(file);
    const rows = text.split("\n").map((line) => line.trim()).filter(Boolean);
    if (rows[0]?.startsWith("{")) records.set(file.name, await checked(file.name, rows));
    else if (receiptsIn(text).length) pasted.value = [...receiptsIn(pasted.value), ...receiptsIn(text)].join("\n");
    else notes.push([false, `${file.name} is not a downloaded record, and has no receipt in it.`]);
  }
  show(notes);
}

const paragraph = (textContent) => Object.assign(document.createElement("p"), { textContent });

function show(notes = []) {
  const receipts = receiptsIn(pasted.value);
  if (pasted.value.trim() && !receipts.length) notes.push([false, "That is not a receipt. One is a number, a colon, and 64 digits and letters."]);
  if (receipts.length) notes.push(...cutShortIn(pasted.value));
  const told = [...records.values()].flatMap(({ name, broken, check }) => {
    const hint = receipts.length ? "" : "Only an earlier receipt can show that it was not rewritten whole. ";
    const list = listOf(broken ? [[false, broken]] : check.verdicts(receipts));
    return [paragraph(`${name}:`), list, ...(check ? [paragraph(`${hint}Its receipt now: ${check.latest}`)] : [])];
  });
  answer.replaceChildren(listOf(notes), ...(told.length ? told : [paragraph("Now choose the downloaded record.")]));
}

chooser.addEventListener("change", () => read([...chooser.files]));
pasted.addEventListener("input", () => show());
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  read([...event.dataTransfer.files]);
});
