// Makes elements. Text goes in as text, so nothing that an author wrote is ever read as markup.

/** @import { Picture, Point, Problem } from "./protocol.js" */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */
/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Child[]} children
 */
function furnished(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    const isFlag = typeof value === "boolean" && !name.startsWith("aria-");
    if (value !== undefined && !(isFlag && !value)) {
      element.setAttribute(name, isFlag ? "" : String(value));
    }
  }
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Attributes} attributes @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return furnished(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag @param {Attributes} attributes @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return furnished(element, attributes, children);
}

/**
 * @param {Attributes} attributes @param {(event: MouseEvent) => void} act @param {Child[]} children
 */
export function button(attributes, act, ...children) {
  const label = children.some((child) => typeof child === "string") ? undefined : attributes.title;
  const element = html(
    "button",
    { type: "button", "aria-label": label, ...attributes },
    ...children,
  );
  element.addEventListener("click", act);
  return element;
}

/**
 * @template {Element} E
 * @param {string} id @param {new () => E} type
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

/**
 * A picture of the server's, at its place.
 * @param {Picture} picture
 */
export function drawing(picture, onPaper = true) {
  const parsed = new DOMParser().parseFromString(picture.svg, "image/svg+xml");
  const element = document.importNode(parsed.documentElement, true);
  if (!onPaper) element.querySelector(":scope > rect")?.remove();
  element.setAttribute("x", String(picture.box[0]));
  element.setAttribute("y", String(picture.box[1]));
  return element;
}

/** @param {Point[]} trace */
export const points = (trace) => trace.join(" ");

/**
 * A name of the language, as a person reads it.
 * @param {string} name
 */
export const spoken = (name) => name.replaceAll(/[_-]/g, " ").replace(/^./, (x) => x.toUpperCase());

/**
 * A message, whose `quoted` parts are code.
 * @param {string} text
 */
export function prose(text) {
  return text.split("`").map((part, at) => (at % 2 ? html("code", {}, part) : part));
}

/** @param {Problem} problem */
export function explained({ message, help, where }) {
  const text = [message.replace(/^./, (x) => x.toUpperCase()), ...help].join("; ");
  return prose(`${text}${where ? ` (${where})` : ""}`.replace(/[^.?]$/, "$&."));
}

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
