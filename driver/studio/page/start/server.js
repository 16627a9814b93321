// The start page's requests.

/** @import { Problem } from "../protocol.js" */
import { explained, fill, html } from "../dom.js";

/** @typedef {{name: string, family: string, description: string, home?: string}} Genre */

export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.message);
    this.problem = problem;
  }
}

/** @param {string} what @param {Record<string, string>} query */
export const address = (what, query) => `${what}?${new URLSearchParams(query)}`;

/** @param {string} what @param {Record<string, string>} query @param {RequestInit} [options] */
export async function ask(what, query = {}, options = undefined) {
  const response = await fetch(address(`api/${what}`, query), options);
  if (response.status === 400) throw new Refusal((await response.json()).problems[0]);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @param {unknown} failure */
export function told(failure) {
  if (failure instanceof Refusal) return explained(failure.problem);
  return [failure instanceof TypeError ? "The studio has stopped." : String(failure)];
}

/**
 * Makes a puzzle and opens it, or else says why not.
 * @param {Record<string, string>} order @param {HTMLElement} complaint
 */
export async function create(order, complaint) {
  const form = complaint.closest("form");
  if (form) form.inert = true;
  try {
    const made = await ask("create", {}, { method: "POST", body: JSON.stringify(order) });
    location.assign(address("editor.html", made));
  } catch (failure) {
    fill(complaint, ...told(failure));
    if (form) form.inert = false;
  }
}

/**
 * Gives a function that runs a task once its element is in sight. They run one at a time, since a
 * browser has few connections, and a search or a click must find one free.
 */
export function whenSeen() {
  /** @type {WeakMap<Element, () => Promise<unknown>>} */
  const tasks = new WeakMap();
  /** @type {Set<Element>} */
  const inSight = new Set();
  let isRunning = false;
  const observer = new IntersectionObserver(async (entries) => {
    for (const { target, isIntersecting } of entries)
      inSight[isIntersecting ? "add" : "delete"](target);
    if (isRunning) return;
    isRunning = true;
    for (const element of inSight) {
      inSight.delete(element);
      observer.unobserve(element);
      if (element.isConnected) await tasks.get(element)?.();
    }
    isRunning = false;
  });
  return (/** @type {Element} */ element, /** @type {() => Promise<unknown>} */ task) => {
    tasks.set(element, task);
    observer.observe(element);
  };
}

/**
 * Puts a picture into a frame, if the server can draw it.
 * @param {Element} frame @param {string} src
 */
export function showPicture(frame, src) {
  const image = html("img", { src, alt: "" });
  return image.decode().then(
    () => fill(frame, image),
    () => {},
  );
}
