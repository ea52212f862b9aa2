// Offers the browser ways to finish the line that is being typed.

import { find, findInput, parse } from "./dom.js";
import { ask, link } from "./requests.js";

/** Longer than the gap between a typist's keys. */
const PAUSE_MS = 200;

export function start() {
  const [box, list] = [findInput("#line"), find("#completions")];
  if (!box || !list) return;
  let timer = 0;
  const refresh = async () => {
    const line = box.value;
    const answer = await ask(link("/complete", { line }));
    if (answer.ok && box.value === line) list.replaceChildren(parse(answer.html));
  };
  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(refresh, PAUSE_MS);
  });
}
