// Typing [[ offers the titles of pages. The server says which of them this seat may know.

import { ask, table } from "./server.js";

const BEGUN = /\[\[([^[\]|\n]{0,80})$/;

const list = Object.assign(document.createElement("div"), { id: "titles", hidden: true });
list.setAttribute("role", "listbox");
list.setAttribute("aria-label", "Pages to link to");
document.body.append(list);

let field = null;
let asked = 0;

const begunIn = (area) => area.value.slice(0, area.selectionStart).match(BEGUN);

function close() {
  asked += 1;
  list.hidden = true;
  field?.removeAttribute("aria-activedescendant");
}

async function offer(area) {
  const begun = begunIn(area);
  if (!begun) return close();
  const turn = (asked += 1);
  const titles = JSON.parse(await ask(`${table}/titles?${new URLSearchParams({ typed: begun[1] })}`));
  if (turn !== asked) return;
  if (!titles.length) return close();
  field = area;
  list.replaceChildren(...titles.map(option));
  list.hidden = false;
  choose(0);
  place();
}

function option({ title, secret }, n) {
  const button = Object.assign(document.createElement("button"), { type: "button", id: `title-${n}`, tabIndex: -1 });
  Object.assign(button, { value: title, textContent: secret ? `${title} (secret)` : title, className: secret ? "secret" : "" });
  button.setAttribute("role", "option");
  return button;
}

/** Under the field, or just above a phone's keyboard if that is higher. */
function place() {
  if (list.hidden) return;
  const { left, width, bottom } = field.getBoundingClientRect();
  const top = Math.min(bottom, visualViewport.offsetTop + visualViewport.height - list.offsetHeight);
  Object.assign(list.style, { left: `${left}px`, maxWidth: `${width}px`, top: `${top}px` });
}

const chosen = () => [...list.children].findIndex((each) => each.getAttribute("aria-selected") === "true");

function choose(n) {
  const wanted = list.children[(n + list.children.length) % list.children.length];
  for (const each of list.children) each.setAttribute("aria-selected", each === wanted);
  field.setAttribute("aria-activedescendant", wanted.id);
  wanted.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function link(title) {
  const begun = begunIn(field);
  close();
  if (!begun) return;
  const end = field.selectionStart + (field.value.startsWith("]]", field.selectionStart) ? 2 : 0);
  field.setRangeText(`[[${title}]]`, begun.index, end, "end");
  field.focus();
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("input", ({ target }) => target.dataset.links !== undefined && offer(target).catch(close));
document.addEventListener("focusout", close);
document.addEventListener("scroll", place, true);
list.addEventListener("mousedown", (event) => event.preventDefault()); // the field keeps the keyboard
list.addEventListener("click", ({ target }) => target.value && link(target.value));

// In the capture phase, so that Escape closes this and not the dialog under it.
addEventListener(
  "keydown",
  (event) => {
    const action = {
      ArrowDown: () => choose(chosen() + 1),
      ArrowUp: () => choose(chosen() - 1),
      Enter: () => link(list.children[chosen()].value),
      Tab: () => link(list.children[chosen()].value),
      Escape: close,
    }[event.key];
    if (list.hidden || !action || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  },
  true,
);
