// The keyboard, while no field has the focus.

/** @import { Grid, Point, Spot, Tool } from "../protocol.js" */
/** @import { Editor } from "./state.js" */
import { aim, cycle, drawFigure, erase, isFigure, isTyped, put, type } from "./actions.js";
import { neighbour, spotsFor, wayOf } from "./geometry.js";
import { drawingTools } from "./state.js";
import { canTry, tryValues } from "./trials.js";
import { choosableWays } from "./words.js";

const SHORT = /^(\d+|[?@])[^,\s]?$/; // such as 12+
/** @type {Record<string, Point>} */
const STEPS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

/**
 * Says whether the key was used.
 * @param {Editor} editor @param {KeyboardEvent} event @param {(start?: string) => void} openField
 */
export function onKey(editor, { key, shiftKey }, openField) {
  const [grid, tool] = [editor.grid, editor.tool];
  if (!grid || !tool || !editor.canDraw) return false;
  if (key === "Tab") {
    const tools = drawingTools(grid);
    const next = tools.at((tools.indexOf(tool) + (shiftKey ? -1 : 1)) % tools.length);
    editor.take(grid.prefix, next?.name ?? "");
  } else if (key in STEPS) {
    step(editor, grid, tool, STEPS[key], shiftKey);
  } else if (key === "=" && canTry(tool) && !tool.choices.some(({ word }) => word === key)) {
    tryValues(editor);
  } else if (key === "Enter") {
    if (!confirm(editor, tool, shiftKey) && editor.selection.length) openField();
  } else if (key === "Backspace" && editor.typed.text.length > 1 && isTyped(tool)) {
    const text = editor.typed.text.replace(/,?.,?$/, "");
    editor.typed = { text, at: performance.now() };
    if (text) put(editor, tool, text);
    else erase(editor);
  } else if (tool.input === "text" && /^\S$/u.test(key) && !SHORT.test(editor.typed.text + key)) {
    openField(editor.typed.text + key); // its beginning would be no value
  } else if ([...key].length === 1 && type(editor, key)) {
    return true;
  } else if (["Backspace", "Delete", " "].includes(key)) {
    erase(editor);
  } else {
    return false;
  }
  return true;
}

/**
 * The tool for a place outside the board, when the present one writes inside; or the reverse.
 * @param {Grid} grid @param {Tool} tool @param {(spots: Spot[]) => Spot | undefined} find
 */
export function toolAcross(grid, tool, find) {
  const isOutside = (/** @type {Tool} */ { kinds }) =>
    kinds.every((kind) => ["side", "row", "column"].includes(kind));
  for (const other of drawingTools(grid)) {
    const spot = isOutside(other) !== isOutside(tool) && find(spotsFor(grid, other));
    if (spot && other.gesture === "place") return { tool: other, spot };
  }
  return undefined;
}

/**
 * @param {Editor} editor @param {Grid} grid @param {Tool} tool @param {Point} way
 * @param {boolean} withShift
 */
function step(editor, grid, tool, way, withShift) {
  const [cursor, spots] = [editor.selection.at(-1), spotsFor(grid, tool)];
  if (!cursor) return editor.select(spots.slice(0, 1));
  if (withShift && (tool.aimed || tool.input === "ways" || choosableWays(tool))) {
    const direction = wayOf(cursor, way, choosableWays(tool));
    return direction ? aim(editor, tool, direction) : undefined;
  }
  const next = neighbour(spots, cursor, way);
  const across = toolAcross(grid, tool, (others) => neighbour(others, cursor, way));
  if (
    across &&
    !withShift &&
    neighbour([...(next ? [next] : []), across.spot], cursor, way) !== next
  ) {
    editor.take(grid.prefix, across.tool.name);
    editor.select([across.spot]);
  } else if (next) {
    editor.select([...(withShift ? editor.selection.filter((spot) => spot !== next) : []), next]);
  }
}

/**
 * What Enter does, unless it opens a field.
 * @param {Editor} editor @param {Tool} tool @param {boolean} withShift
 */
function confirm(editor, tool, withShift) {
  const cells = editor.selection.map((spot) => spot.name);
  if (!cells.length) return false;
  if (tool.gesture === "rooms") {
    editor.edit({ op: "paint", name: tool.name, cells, how: withShift ? "join" : "new" });
  } else if (tool.gesture === "holes") {
    editor.edit({ op: "holes", cells, holes: editor.selection[0].kind === "cell" });
  } else if (tool.gesture === "pick") {
    editor.edit({ op: "set", name: tool.name, words: cells.slice(-1) });
  } else if (isFigure(tool) && !editor.figure) {
    drawFigure(editor, tool, cells);
  } else if (["mark", "choice"].includes(tool.input) && !withShift) {
    cycle(editor, tool);
  } else {
    return false;
  }
  return true;
}
