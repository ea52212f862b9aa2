// The dialog that holds the search for a verb, and a verb's form. A button with `data-form` opens it.

import { find, findAll, findInput, make } from "./dom.js";
import { fieldsOf } from "./posting.js";
import { ask, link, shown } from "./requests.js";

const dialog = /** @type {HTMLDialogElement} */ (make("dialog", "forms"));
const content = make("div", "");

/** Counts what has been asked for, so that a slow answer never takes the place of a later one. */
let asked = 0;

/**
 * @param {string} route
 * @param {string | URLSearchParams} fields
 * @returns {Promise<Node | undefined>} nothing if something else has been asked for since
 */
async function draw(route, fields) {
  const [question, url] = [++asked, link(route)];
  for (const [name, value] of new URLSearchParams(fields)) url.searchParams.append(name, value);
  const answer = await ask(url);
  return question === asked ? shown(answer) : undefined;
}

/** @param {string} fields with no verb, the search */
async function open(fields) {
  const drawn = await draw("/form", fields);
  if (!drawn) return;
  content.replaceChildren(drawn);
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  (find("#question, .field :invalid", content) ?? find(".field :is(input, select), .primary", content))?.focus();
}

/** @param {HTMLFormElement} form its other fields get the values that go with its first, and keep what is in them */
async function relist(form) {
  const fresh = /** @type {DocumentFragment | undefined} */ (await draw("/form", fieldsOf(form)));
  for (const field of fresh ? findAll(".field:not([data-leads])", form) : []) {
    const list = find(`[data-field="${field.dataset.field}"] :is(datalist, select)`, fresh);
    for (const old of list ? /** @type {HTMLSelectElement[]} */ (findAll(list.tagName, field)) : []) {
      const { value } = old;
      old.replaceChildren(...(list?.cloneNode(true).childNodes ?? []));
      old.value = value;
    }
  }
}

/** @param {HTMLElement} button comes after a field's controls */
function addAnother(button) {
  const another = /** @type {HTMLInputElement} */ (button.previousElementSibling?.cloneNode(true));
  another.removeAttribute("id");
  button.before(Object.assign(another, { value: "", required: false }));
  another.focus();
}

/** @param {HTMLSelectElement} picker gives way to a box, for what it does not list */
function typeInstead(picker) {
  const box = make("input", "");
  for (const { name, value } of picker.attributes) box.setAttribute(name, value);
  picker.replaceWith(box);
  box.focus();
}

async function search() {
  const found = await draw("/verbs", new URLSearchParams({ question: findInput("#question")?.value ?? "" }));
  if (found) find("#verbs")?.replaceChildren(found);
}

export function start() {
  const close = Object.assign(make("button", "close", "×"), { ariaLabel: "Close", onclick: () => dialog.close() });
  dialog.setAttribute("aria-labelledby", "dialog-title");
  dialog.append(close, content);
  document.body.append(dialog);
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (button?.dataset.form !== undefined) void open(button.dataset.form);
    else if (button?.dataset.another !== undefined) addAnother(button);
  });
  dialog.addEventListener("input", ({ target }) => target === find("#question") && search());
  dialog.addEventListener("keydown", ({ key, target }) => key === "Enter" && target === find("#question") && find("#verbs button")?.click());
  document.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement && target.selectedOptions[0]?.matches("[data-other]")) return typeInstead(target);
    const form = target instanceof Element && target.closest("[data-leads]")?.closest("form");
    if (form) void relist(form);
  });
}
