// A button with `data-copy` copies the text of the field whose id that is.

import { find } from "./dom.js";

/**
 * @param {HTMLElement} button
 * @param {HTMLTextAreaElement} field
 */
async function copy(button, field) {
  field.select();
  // Plain HTTP beyond this machine has no clipboard, only the older way.
  const isCopied = await Promise.resolve()
    .then(() => navigator.clipboard.writeText(field.value))
    .then(() => true, () => document.execCommand("copy"));
  find("[role=status]", button.parentElement ?? button)?.replaceChildren(isCopied ? "Copied." : "It is selected: copy it from there.");
}

export function start() {
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    const field = button?.dataset.copy && document.getElementById(button.dataset.copy);
    if (button && field instanceof HTMLTextAreaElement) void copy(button, field);
  });
}
