// The Host screen: sends its forms one at a time, and shows each answer by its form.

const SETTLE = 500; // ms after a press in which the page holds still, for the second tap of two
const DRAFT = "host-draft";
const OFFLINE = "The journal does not answer. Check that its window is still open, then try again.";
const LIVE = "[data-live]"; // these can change while nobody presses anything
const LOOK_EVERY = 2000;
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const starting = document.querySelector("#new form");
const served = new Map(all(LIVE).map((part) => [part.id, part.outerHTML]));
let busy = false;

function say(place, lines) {
  place.replaceChildren(...lines.map(([kind, text]) => {
    const line = document.createElement("p");
    line.className = `host-${kind}`;
    line.textContent = text;
    return line;
  }));
}

function bodyOf(form) {
  const body = { options: {} };
  for (const [name, value] of new FormData(form)) {
    const [system, option] = name.split(".");
    if (!option) body[name] = value;
    else if (system === form.elements.system.value) body.options[option] = value;
  }
  return JSON.stringify(body);
}

// Not fetch, which cannot tell how much of a file has been sent.
function post(form, file, onProgress, body = bodyOf(form)) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", form.action);
    request.responseType = "blob";
    request.setRequestHeader("Content-Type", file ? "application/octet-stream" : "application/json");
    if (file) request.upload.onprogress = (sent) => onProgress(sent.loaded / sent.total);
    request.onload = () => resolve(request);
    request.onerror = request.onabort = reject;
    request.send(file || body);
  });
}

function save(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

function complain(form, place, problem) {
  const input = problem.field === "name" && form.elements.name;
  const hint = problem.hint ? ` ${problem.hint[0].toUpperCase()}${problem.hint.slice(1)}.` : "";
  say(place, []);
  say(input ? form.querySelector("[data-answer=name]") : place, [["error", problem.detail + hint]]);
  if (input) {
    input.setAttribute("aria-invalid", "true");
    input.focus();
  }
}

function clearErrors(form) {
  for (const place of all("[data-answer]", form)) say(place, []);
  for (const input of all("[aria-invalid]", form)) input.removeAttribute("aria-invalid");
}

/** A part that has not changed stays, with the answer that it shows. */
async function refresh(parts = "[data-fresh]") {
  const answer = await fetch("/host");
  if (answer.status === 401) return location.reload();
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  for (const fresh of all(parts, page)) {
    const old = document.getElementById(fresh.id);
    const markup = fresh.outerHTML;
    if (!old || (parts === LIVE && (busy || served.get(fresh.id) === markup))) continue;
    served.set(fresh.id, markup);
    const opened = all("details[open]", old).map(({ id }) => id);
    old.replaceWith(fresh);
    for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  }
  showLocalTimes();
}

// Returns whether the browser is leaving for a table.
async function follow(form, place, request) {
  const saved = /filename="(.+)"/.exec(request.getResponseHeader("Content-Disposition") || "");
  if (saved) {
    save(request.response, saved[1]);
    say(place, [["done", `Look for ${saved[1]} in your downloads.`]]);
  } else if (request.status === 413) {
    say(place, [["error", "This is too large to send."]]);
  } else {
    const answer = JSON.parse(await request.response.text());
    if (request.status !== 200) complain(form, place, answer);
    else if (answer.go) {
      if (form === starting) keepDraft(null);
      location.assign(answer.go);
      return true;
    } else if (answer.ask) {
      say(place, []);
      if (!confirm(`${answer.ask} Restore it?`)) return false;
      const again = JSON.stringify({ name: form.elements.name.value, agreed: answer.ask });
      return follow(form, place, await post(form, null, null, again));
    } else {
      await refresh();
      const sameForm = all("form").find((other) => other.action === form.action && bodyOf(other) === bodyOf(form)) ?? all("form").find((other) => other.action === form.action);
      place = sameForm?.querySelector("[data-answer='']") ?? place;
      say(place, (answer.outcomes || []).map(({ good, text }) => [good ? "done" : "error", text]));
      if (answer.reachable) document.getElementById("phones").focus();
      else place.scrollIntoView({ block: "nearest" });
    }
  }
  return false;
}

async function send(form, file) {
  if (busy) return;
  busy = true;
  const place = form.querySelector("[data-answer='']");
  const settled = new Promise((resolve) => setTimeout(resolve, SETTLE));
  const working = (part) => say(place, [["working", part < 1 ? `Sending… ${Math.floor(part * 100)}%` : form.dataset.working]]);
  form.setAttribute("aria-busy", "true");
  working(file ? 0 : 1);
  try {
    const request = await post(form, file, working);
    await settled;
    for (const stale of all("[data-answer=name]", form)) say(stale, []);
    if (await follow(form, place, request)) return;
  } catch {
    say(place, [["error", OFFLINE]]);
  }
  form.removeAttribute("aria-busy");
  busy = false;
}

function showLocalTimes() {
  const now = new Date();
  const yesterday = new Date(now.getFullYear(), now.getMonth(), now.getDate() - 1);
  const days = { [now.toDateString()]: "today", [yesterday.toDateString()]: "yesterday" };
  for (const time of all("time")) {
    const at = new Date(time.dateTime);
    const day = days[at.toDateString()] || at.toLocaleDateString([], { dateStyle: "medium" });
    time.textContent = `${day}, ${at.toLocaleTimeString([], { timeStyle: "short" })}`;
  }
}

function showOptions() {
  for (const group of all("[data-system]")) group.hidden = group.dataset.system !== starting.elements.system.value;
}

function keepDraft(fields) {
  try {
    sessionStorage.setItem(DRAFT, JSON.stringify(fields));
  } catch {
    // The browser keeps nothing for this site, so a reload will empty the form.
  }
}

function restoreDraft() {
  try {
    for (const [name, value] of JSON.parse(sessionStorage.getItem(DRAFT)) || []) {
      if (name !== "key") starting.elements[name].value = value;
    }
  } catch {
    // As above.
  }
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.target);
});
starting.addEventListener("input", () => {
  if (!busy) clearErrors(starting);
  showOptions();
  keepDraft([...new FormData(starting)]);
});
const chooser = document.querySelector("[type=file]");
document.querySelector("[data-choose]").addEventListener("click", () => busy || chooser.click());
chooser.addEventListener("change", async () => {
  if (chooser.files.length) await send(chooser.form, chooser.files[0]);
  chooser.value = ""; // so that the same file can be chosen again
});
// Back may bring the page as it was left: busy, with an old list and with keys that are used up.
addEventListener("pageshow", (event) => (event.persisted ? location.reload() : showOptions()));

restoreDraft();
showOptions();
showLocalTimes();
setInterval(() => document.hidden || busy || refresh(LIVE).catch(() => {}), LOOK_EVERY); // a press says if the server has gone
