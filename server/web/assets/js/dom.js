// Finding and making elements.

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export const find = (selector, within = document) => /** @type {HTMLElement | null} */ (within.querySelector(selector));

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export const findAll = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export const findInput = (selector, within = document) => /** @type {HTMLInputElement | null} */ (find(selector, within));

/**
 * The value of the nearest `data-NAME` on or around an element.
 * @param {Element} element
 * @param {string} name
 */
export const inherited = (element, name) => element.closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? undefined;

/** @param {string} html drawn by the server */
export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children strings stay text
 */
export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/**
 * @param {string} selector
 * @param {string} text
 */
export function say(selector, text) {
  const place = find(selector);
  // A screen reader announces even the same text again.
  if (place && place.textContent !== text) place.textContent = text;
}
