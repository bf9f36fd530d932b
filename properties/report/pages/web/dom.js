// Making and finding elements. Text only ever goes into the page as a text node.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * Hides the element if there is no text.
 * @param {string} id
 * @param {string} text
 */
export function showText(id, text) {
  byId(id).textContent = text;
  byId(id).hidden = text === "";
}

/**
 * The same, but what stands between two backticks is set as code.
 * @param {string} id
 * @param {string} text
 */
export function showProse(id, text) {
  showText(id, text);
  byId(id).replaceChildren(...text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? make("code", "", part) : part)));
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}
