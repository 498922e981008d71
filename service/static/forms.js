// From a form to a command. A button holds the command's fixed fields in data-command, and names
// in data-take the form's fields that go with it ("*" for all). Empty fields are left out.

export class Incomplete extends Error {}

function takenBy(button) {
  const wanted = (button.dataset.take ?? "").split(" ");
  const has = (name) => wanted.includes("*") || wanted.includes(name.split(".")[0]);
  return [...button.form.elements].filter(
    ({ name }) => name && (has(name) || (name === "cards" && wanted.includes("card"))),
  );
}

function amounts(text) {
  const pairs = [...text.matchAll(/([^=,]+?)\s*=\s*(\d+)/g)];
  if (!pairs.length) throw new Incomplete("Write it like melee=3 athletics=2.");
  return Object.fromEntries(pairs.map(([, name, number]) => [name.trim(), Number(number)]));
}

function add(command, field) {
  const { kind, first, as } = field.dataset;
  const value = field.type === "number" ? Number(field.value) : field.value;
  const [name, ...inner] = (as ?? field.name).split(".");
  if (kind === "flag") command[name] = value !== "no";
  else if (kind === "merge") Object.assign(command, JSON.parse(value));
  else if (kind === "amounts") command[name] = amounts(value);
  else if (kind === "row") (command[name] ??= [{}])[0][inner[0]] = value;
  else if (kind === "pair") (command[name] ??= []).push([first, value]);
  else if (kind === "list" || field.type === "checkbox") (command[name] ??= []).push(value);
  else if (inner.length) (command[name] ??= {})[inner.join(".")] = value;
  else command[name] = value;
}

/** The commands that a button stands for, and the fields that they were read from. */
export function read(button) {
  const command = JSON.parse(button.dataset.command);
  if (Array.isArray(command)) return { commands: command, fields: [] };
  const fields = takenBy(button);
  for (const field of fields) {
    if (!field.reportValidity()) return { commands: [], fields };
    const chosen = ["checkbox", "radio"].includes(field.type) ? field.checked : field.value.trim();
    if (chosen) add(command, field);
  }
  const wanted = (button.dataset.take ?? "").split(" ");
  if (wanted.includes("card")) {
    if (command.cards?.length !== 1) throw new Incomplete("Pick one card first.");
    [command.card] = command.cards;
    delete command.cards;
  }
  if (wanted.includes("cards") && !command.cards && command.type !== "offset") {
    throw new Incomplete("Pick some cards first.");
  }
  if (wanted.includes("ability") && !command.ability) throw new Incomplete("Pick an ability first.");
  return { commands: [command], fields };
}

export function clear(fields) {
  for (const field of fields) {
    if (["checkbox", "radio"].includes(field.type)) field.checked = false;
    else if (field.tagName === "SELECT") field.selectedIndex = 0;
    else field.value = "";
  }
}

/** Go to the field that a refusal is about, or else to the first that its remedy would change. */
export function pointAt({ field, remedies = [] }, form) {
  const changes = remedies.filter((remedy) => !remedy.command);
  const names = [...changes.flatMap(({ values = {}, ask = [] }) => [...ask, ...Object.keys(values)]), field];
  const found = names.map((name) => form?.elements.namedItem(name)).find((control) => control?.labels);
  found?.closest("details")?.setAttribute("open", "");
  found?.focus();
}

/** Keep the picked cards' total, and each ability's room for them, in view. */
export function tally(form) {
  const picked = [...form.querySelectorAll("[data-value]:checked")];
  const total = picked.reduce((sum, card) => sum + Number(card.dataset.value), 0);
  for (const output of form.querySelectorAll("[data-tally]")) {
    output.textContent = picked.length ? `${picked.length} picked, total ${total}` : "";
  }
  for (const ability of form.querySelectorAll("[data-offer]")) {
    const { used, cap, room, specialties = {}, lifts = [] } = JSON.parse(ability.dataset.offer);
    const added = ability.checked ? picked.filter((card) => card.dataset.on !== ability.value) : [];
    const raised = specialties[form.elements.specialty?.value];
    const label = ability.parentElement.querySelector("[data-room]");
    label.textContent = `${used + added.length}/${raised ? used + raised : cap}`;
    const lifted = added.some((card) => lifts.includes(card.value));
    label.classList.toggle("over", !lifted && added.length > (raised ?? room ?? Infinity));
  }
}
