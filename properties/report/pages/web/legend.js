// What the colours of a picture mean.

import { make } from "./dom.js";
/** @import { Tone } from "./pen.js" */

/**
 * @param {Element} legend
 * @param {[boolean, Tone, string, string][]} keys whether it is wanted, its tone, its class and its words
 */
export function fillLegend(legend, keys) {
  const entries = keys
    .filter(([wanted]) => wanted)
    .map(([, tone, className, words]) => {
      const swatch = make("i", className);
      swatch.style.setProperty("--tone", `var(--${tone})`);
      return make("span", "", swatch, words);
    });
  legend.replaceChildren(...entries);
}
