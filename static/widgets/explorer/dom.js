// The few things that the explorer asks of the page.
/** @import {Piece} from "./types.js" */

const NUMBER = /(\d(?:[\d.,\u00a0\u202f]*\d)?%?)/;

/** @param {ParentNode} root @param {string} selector */
export const all = (root, selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/** Text only ever goes in as text, and into the node that is there. @param {Node} element @param {string} text */
export function write(element, text) {
  const node = element.firstChild ?? element.appendChild(new Text());
  if (node.nodeValue !== text) node.nodeValue = text;
}

/** @param {Element} element @param {string} name @param {string} value */
export function set(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** A sentence whose numbers stand out, and whose fields can be styled by name. @param {HTMLElement} element @param {Piece[]} pieces */
export function writeProse(element, pieces) {
  const parts = pieces.flatMap(([text, field = ""]) =>
    text.split(NUMBER).map((part, index) => [part, `${field && `explorer-${field}`}${index % 2 ? " explorer-number" : ""}`]),
  ).filter(([text]) => text);
  while (element.childNodes.length > parts.length) element.lastChild?.remove();
  parts.forEach(([text, style], index) => {
    const span = element.children[index] ?? element.appendChild(document.createElement("span"));
    set(span, "class", style);
    write(span, text);
  });
}

/** @typedef {{tag: string, attributes: Record<string, string | number>, content: Shape[] | string}} Shape */

/** @type {(tag: string, attributes: Shape["attributes"], content?: Shape["content"]) => Shape} */
export const shape = (tag, attributes, content = []) => ({ tag, attributes, content });

/** @type {WeakMap<Element, Shape>} */
const drawn = new WeakMap();

/** Touches only what changed, since a new element needs styling and layout. @param {Element} parent @param {Shape[]} shapes */
export function draw(parent, shapes) {
  while (parent.children.length > shapes.length) parent.lastChild?.remove();
  shapes.forEach((next, index) => {
    const { attributes, content } = next;
    let element = parent.children[index];
    let before = drawn.get(element);
    if (before?.tag !== next.tag) {
      const fresh = document.createElementNS("http://www.w3.org/2000/svg", next.tag);
      if (element) element.replaceWith(fresh);
      else parent.append(fresh);
      [element, before] = [fresh, undefined];
    }
    for (const name in before?.attributes) if (!(name in attributes)) element.removeAttribute(name);
    for (const name in attributes) if (attributes[name] !== before?.attributes[name]) element.setAttribute(name, `${attributes[name]}`);
    if (typeof content === "string") write(element, content);
    else if (content.length || before?.content.length) draw(element, content);
    drawn.set(element, next);
  });
}

/** @param {number} share */
export const percent = (share) => `${(100 * share).toFixed(2)}%`;
