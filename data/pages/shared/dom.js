// Small helpers for making and finding elements. Text that passes through them stays text.
/* exported byId, element, shape, folded */

// This file is the first of a page's one script, so all of that is strict.
"use strict";

/** @param {string} id */
function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no element #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {string} className
 * @param {...(Node | string)} children
 */
function element(name, className, ...children) {
  const made = document.createElement(name);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * Makes an SVG element.
 * @template {keyof SVGElementTagNameMap} Name
 * @param {Name} name
 * @param {Record<string, string | number>} attributes
 * @param {string | number} text
 */
function shape(name, attributes = {}, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.textContent = String(text);
  return made;
}

/**
 * What people type for the characters that Unicode does not split into a letter and an accent.
 * @type {Record<string, string>}
 */
const TYPED_AS = {
  "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "ß": "ss", "æ": "ae", "œ": "oe",
  "þ": "th", "–": "-", "—": "-", "−": "-", "⁄": "/", "’": "'",
};

/**
 * Returns TEXT in lower case and without accents, for searches.
 * @param {string} text
 */
function folded(text) {
  return text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "")
    .replace(/[^ -~]/g, (character) => TYPED_AS[character] ?? character);
}
