// Pictures and maps: sends the file of a form that has `data-upload`, with the form's named fields.

import { reply } from "./controls.js";
import { findAll, make } from "./dom.js";
import { expectRevision } from "./live.js";
import { ask, link, newRequestId, shown } from "./requests.js";

/** @type {WeakMap<File, string>} A file keeps its id until it has an answer, so that it counts once. */
const ids = new WeakMap();
let isSending = false;

/** @param {HTMLFormElement} form */
async function send(form) {
  const inputs = /** @type {HTMLInputElement[]} */ (findAll("input", form));
  const chooser = inputs.find((input) => input.type === "file");
  const file = chooser?.files?.[0];
  if (!file || isSending) return;
  const id = ids.get(file) ?? newRequestId();
  ids.set(file, id);
  const fields = Object.fromEntries(inputs.filter(({ name }) => name).map(({ name, value }) => [name, value]));
  const url = link("/upload", { ...fields, purpose: form.dataset.upload ?? "", id, name: file.name, size: file.size });
  // The server refuses by the size alone, and a browser that is still sending would not hear it.
  const body = file.size > Number(form.dataset.most) ? new Blob() : file;

  isSending = true;
  reply(make("p", "", `Sending ${file.name}…`));
  // No time limit: a large file takes as long as it takes, and the server gives up on one that stalls.
  const answer = await ask(url, body, new AbortController().signal);
  isSending = false;
  if (answer.isFinal) ids.delete(file);
  if (!answer.ok) return reply(shown(answer));
  reply();
  chooser.value = "";
  expectRevision(answer.revision);
}

export function start() {
  // A picture that the server lacks gives way to what is under it, such as initials.
  document.addEventListener("error", ({ target }) => target instanceof Element && target.matches("img, image") && target.remove(), true);
  document.addEventListener("submit", ({ target }) => {
    if (target instanceof HTMLFormElement && target.dataset.upload) void send(target);
  });
}
