// Changing the page to match the server's markup, and leaving alone all that stays the same.
// So focus, scrolling and open folds outlast other people's moves.

function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html; // the server's own markup, in which users' text is escaped
  return template.content.firstElementChild;
}

const keyOf = (node) => node.id || node.dataset?.fragment || node.dataset?.field || "";
const isSlot = (node) => node.nodeName === "TEMPLATE";

/** `fragments` has the markup of each fragment that changed, by id. A fragment inside another is a slot. */
export function applyFragments(fragments) {
  const pending = new Map(Object.entries(fragments));
  const existing = new Map([...document.querySelectorAll("#app, #app [id]")].map((node) => [node.id, node]));

  function filled(id) {
    const old = existing.get(id);
    if (!pending.has(id)) {
      if (!old) throw new Error(`The page lacks its fragment ${id}.`);
      return old;
    }
    const fresh = parse(pending.get(id));
    pending.delete(id);
    return morph(old?.nodeName === fresh.nodeName ? old : fresh.cloneNode(), fresh);
  }

  function morph(old, fresh) {
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.data !== fresh.data) old.data = fresh.data;
      return old;
    }
    copyAttributes(old, fresh);
    const unused = [...old.childNodes];
    const wanted = [...fresh.childNodes].map((child) => {
      if (isSlot(child)) return filled(keyOf(child));
      const at = unused.findIndex((node) => node.nodeName === child.nodeName && keyOf(node) === keyOf(child));
      const twin = at < 0 ? null : unused.splice(at, 1)[0];
      // The script fills these in.
      return twin?.dataset?.own !== undefined ? twin : morph(twin ?? child.cloneNode(), child);
    });
    for (const node of [...old.childNodes]) if (!wanted.includes(node)) node.remove();
    wanted.forEach((node, at) => old.childNodes[at] !== node && old.insertBefore(node, old.childNodes[at] ?? null));
    return old;
  }

  // A fragment is drawn by the one around it, if that changed too. Outer fragments come last.
  for (const id of [...pending.keys()].reverse()) if (pending.has(id) && existing.has(id)) filled(id);
}

function copyAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open" && !(old.id === "app" && name === "hidden")) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}
