// What has been entered in forms and not yet sent. It outlasts others' moves, Back and a reload.

import { campaign } from "./server.js";

const KEY = `drafts ${campaign}`;
const MOST_FORMS = 30;
const CHOICES = ["checkbox", "radio"];

const drafts = load(); // by form, the values of each field that was touched

function load() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY)) ?? {};
  } catch {
    return {}; // storage is switched off
  }
}

function save() {
  for (const id of Object.keys(drafts).slice(0, -MOST_FORMS)) delete drafts[id];
  try {
    sessionStorage.setItem(KEY, JSON.stringify(drafts));
  } catch {
    // Without storage they last until the page is left.
  }
}

const controlsOf = (form) => [...form.querySelectorAll("input[name], select[name], textarea[name]")];
// A field named "id" would hide the form's own.
export const idOf = (form) => form.getAttribute("id");

/** Each field's values, as they stand on the screen. */
export function valuesOf(form) {
  const values = {};
  for (const control of controlsOf(form)) {
    if (control.type === "file") continue;
    values[control.name] ??= [];
    if (!CHOICES.includes(control.type) || control.checked) values[control.name].push(control.value);
  }
  return values;
}

export function remember(form, name, values = valuesOf(form)[name]) {
  const draft = of(form);
  delete drafts[idOf(form)]; // so that it is now the latest
  drafts[idOf(form)] = { ...draft, [name]: values };
  save();
}

/** A text that is being edited stays an edit of the version that it started from. */
export function pinVersion(form) {
  const version = form.querySelector("[data-version]");
  if (version && !of(form)[version.name]) remember(form, version.name, [version.dataset.version]);
}

export const of = (form) => drafts[idOf(form)] ?? {};

/** What a form sends, as plain data that outlasts the form. */
export function sentBy(form) {
  const kept = [...form.querySelectorAll("[data-keeps]")].map((field) => field.dataset.field);
  return { id: idOf(form), draft: of(form), kept };
}

/** Empty a form that was sent, but for the choices that stay and whatever was typed since. */
export function forget({ id, draft, kept }) {
  const stays = ([name, values]) => kept.includes(name) || JSON.stringify(values) !== JSON.stringify(draft[name]);
  drafts[id] = Object.fromEntries(Object.entries(drafts[id] ?? {}).filter(stays));
  save();
}

export function discard(id) {
  delete drafts[id];
  save();
}

export function isUnsent(form) {
  const { draft, kept } = sentBy(form);
  return Object.entries(draft).some(([name, values]) => !kept.includes(name) && values.some(Boolean));
}

export function all() {
  return Object.fromEntries(Object.entries(drafts).filter(([, draft]) => Object.keys(draft).length));
}

/** Make every control show its draft, or else what the server sent. */
export function restore(root) {
  for (const form of root.querySelectorAll("form[id]")) {
    const controls = controlsOf(form);
    for (const control of controls) {
      let values = drafts[idOf(form)]?.[control.name];
      // A choice that is no longer on offer gives way to the server's.
      if (control.type === "radio" && !controls.some((c) => c.name === control.name && values?.includes(c.value))) values = null;
      show(control, values);
    }
  }
  for (const menu of root.querySelectorAll("[data-menu]")) show(menu);
}

function show(control, values) {
  if (control.type === "file") return;
  if (CHOICES.includes(control.type)) {
    control.checked = !control.disabled && (values ? values.includes(control.value) : control.defaultChecked);
  } else if (control.options) {
    const options = [...control.options];
    const served = options.find((option) => option.defaultSelected) ?? options[0];
    // Never another choice in place of one that has gone: that could send a whisper to everyone.
    control.selectedIndex = values ? options.findIndex((option) => option.value === values[0]) : served?.index;
  } else if (control.value !== (values?.[0] ?? control.defaultValue)) {
    control.value = values?.[0] ?? control.defaultValue;
  }
}
