// Builds the words of docs/data.md from keys and directions.

/** @import { Tool } from "../protocol.js" */

export const COMPASS = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];
export const TRUE = "#";
/** @type {Record<string, string>} */
const SIGNS = { "^": "n", ">": "e", v: "s", "<": "w" };
const PAUSE = 1200; // milliseconds after which a digit starts a new number

/** @param {string} way */
export const arrowOf = (way) => "↑↗→↘↓↙←↖"[COMPASS.indexOf(way)] ?? "";

/**
 * The value for each direction of a word such as `2^,[1,3]:ne`.
 * @param {string} word
 */
export function aimsOf(word) {
  /** @type {Map<string, string>} */
  const aims = new Map();
  for (const [part] of word.matchAll(/(?:"(?:[^"\\]|\\.)*"|[[(][^\])]*[\])]|[^,])+/g)) {
    const [, head = part, way, sign = ""] = part.match(/^(.*?)(?::([nesw]{1,2})|([\^>v<]))$/) ?? [];
    aims.set(way ?? SIGNS[sign] ?? "", head);
  }
  return aims;
}

/** @param {Map<string, string>} aims */
export function aimedWord(aims) {
  return [...aims].map(([way, head]) => (way ? `${head}:${way}` : head)).join(",") || null;
}

/**
 * The directions of a word such as `^>` or `n,se`.
 * @param {string} word
 */
export function waysOf(word) {
  const parts = /^[\^>v<]+$/.test(word) ? [...word] : word.split(",");
  return parts.map((part) => SIGNS[part] ?? part).filter((way) => COMPASS.includes(way));
}

/** @param {string[]} cells */
export const figureName = (cells) => `[${cells.join(" ")}]`;

/** @param {string} name */
export const figureCells = (name) => name.slice(1, -1).split(" ");

/**
 * The directions among a tool's choices, if a drag should choose one.
 * @param {Tool} tool
 */
export function choosableWays(tool) {
  const ways = tool.choices.map(({ word }) => word).filter((word) => COMPASS.includes(word));
  return ways.length > 1 && !tool.aimed ? ways : undefined;
}

/**
 * What has been typed at a place after one more key, or undefined if the tool takes no such key.
 * @param {Tool} tool @param {{text: string, at: number}} typed @param {string} key
 * @param {boolean} isOutside a list there may have large numbers, and in a cell seldom does
 */
export function afterKey(tool, { text, at }, key, isOutside) {
  const isDigit = /^\d$/.test(key);
  if (tool.input === "list") {
    if (key === "," || key === " ") return text && isOutside ? text.replace(/,?$/, ",") : undefined;
    if (!isDigit && key !== "?" && key !== "@") return key === "-" ? key : undefined;
    const runsOn = /(^|,)$/.test(text) || (isOutside && isDigit && /\d$/.test(text));
    return text === "-" ? key : text + (runsOn ? "" : ",") + key;
  }
  if (key === " ") return undefined;
  if (tool.input === "text") return text + key;
  if (tool.input === "choice") {
    const bare = tool.choices.map(({ word }) => word.replace(/^"(.*)"$/, "$1").toLowerCase());
    let found = bare.indexOf(key.toLowerCase());
    if (found < 0) found = isDigit ? Number(key) - 1 : bare.findIndex((x) => x[0] === key);
    if (found in tool.choices) return tool.choices[found].word;
  }
  if (key === "?" || key === "@") return key;
  if (tool.input === "letter") return /[\p{L}\p{N}]/u.test(key) ? key : JSON.stringify(key);
  if (tool.input !== "number") return undefined;
  if (!isDigit) return key === "-" ? key : undefined;
  const fits = Number(text + key) <= (tool.most ?? Infinity) && text !== "0";
  const goesOn = text === "-" || (/^-?\d+$/.test(text) && fits && performance.now() - at < PAUSE);
  return goesOn ? text + key : key;
}
