// Copying a text, also on plain HTTP, where a browser has no clipboard to write to.

const SAYS_SO = 2500;

export async function copyText(text, button) {
  const copied = navigator.clipboard ? await navigator.clipboard.writeText(text).then(() => true, () => bySelecting(text)) : bySelecting(text);
  button.focus({ preventScroll: true });
  if (!copied) return void prompt("This browser would not copy it. Copy it from here:", text);
  button.dataset.label ??= button.textContent;
  button.textContent = "Copied";
  setTimeout(() => button.dataset.label && (button.textContent = button.dataset.label), SAYS_SO);
}

function bySelecting(text) {
  const area = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "unseen" });
  area.style.top = `${scrollY}px`;
  document.body.append(area);
  area.select();
  area.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  area.remove();
  return copied;
}
