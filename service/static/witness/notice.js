// A page that says why the table cannot be shown. The browser's receipts must still be within reach.

import { kept, saveReceipts } from "./receipts.js";

const offer = document.getElementById("receipts");
offer.hidden = !kept().latest && !kept().alarms.length;
offer.querySelector("button").addEventListener("click", () => saveReceipts("the campaign"));
