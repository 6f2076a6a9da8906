// Builds elements. Strings become text nodes, so nothing that a user wrote is ever parsed as HTML.

const SVG = "http://www.w3.org/2000/svg";

/** `el("p.note.quiet", {title: "…"}, "text", child)`. What is null or false is left out. */
export function el(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag || "div"), classes, parts);
}

export function svg(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS(SVG, tag), classes, parts);
}

function fill(element, classes, parts) {
  if (classes.length) element.classList.add(...classes);
  for (const part of parts.flat(Infinity)) {
    if (absent(part)) continue;
    if (part.constructor !== Object) element.append(part);
    else for (const [name, value] of Object.entries(part)) set(element, name, value);
  }
  return element;
}

function set(element, name, value) {
  if (absent(value)) return;
  if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
  // The content security policy forbids a style attribute, but allows this.
  else if (name.startsWith("--")) element.style.setProperty(name, value);
  else element.setAttribute(name, value === true ? "" : value);
}

const absent = (value) => value === null || value === undefined || value === false;

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export const counted = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;

/** Attributes that make an element one picture to a screen reader. */
export const pictured = (label) => ({ role: "img", "aria-label": label });

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
