// What the mouse, the keys and the buttons can all do with the present tool.

/** @import { Spot, Tool } from "../protocol.js" */
/** @import { Editor } from "./state.js" */
import { drawingTools } from "./state.js";
import {
  afterKey,
  aimedWord,
  aimsOf,
  choosableWays,
  figureCells,
  figureName,
  TRUE,
  waysOf,
} from "./words.js";

/** @param {Tool} tool */
export const isFigure = (tool) => tool.gesture === "path" || tool.gesture === "area";

/** @param {Tool} tool */
export const isTyped = (tool) =>
  (tool.gesture === "place" || isFigure(tool)) && !["mark", "choice", "ways"].includes(tool.input);

/**
 * The figures that hold a cell.
 * @param {Editor} editor @param {Tool} tool @param {string} cell
 */
export function figuresAt(editor, tool, cell) {
  return [...editor.wordsOf(tool).keys()].filter((name) => figureCells(name).includes(cell));
}

/**
 * Where a tool writes for a spot: there, or for its room.
 * @param {Tool} tool @param {Spot} spot
 */
export function slotAt(tool, spot) {
  const parts = Object.entries(tool.parts ?? {});
  return parts.find(([, cells]) => cells.includes(spot.name))?.[0] ?? spot.name;
}

/** @param {Editor} editor @param {Tool} tool */
export function selectedSlots(editor, tool) {
  if (!isFigure(tool)) return editor.selection.map((spot) => slotAt(tool, spot));
  const cell = editor.selection.at(-1)?.name ?? "";
  return editor.figure ? [editor.figure] : figuresAt(editor, tool, cell).slice(-1);
}

/** @param {Editor} editor @param {Tool} tool @param {(old: string) => string | null} change */
export function rewrite(editor, tool, change) {
  const words = editor.wordsOf(tool);
  const changed = selectedSlots(editor, tool)
    .map((slot) => /** @type {const} */ ([slot, change(words.get(slot) ?? "")]))
    .filter(([slot, word]) => editor.isUnsure || word !== (words.get(slot) ?? null));
  if (changed.length) {
    editor.edit({ op: "write", name: tool.name, words: Object.fromEntries(changed) });
  }
}

/**
 * The word for a new mark or figure.
 * @param {Editor} editor @param {Tool} tool
 */
export function usualWord(editor, tool) {
  return tool.input === "mark" ? TRUE : (tool.choices[editor.choice]?.word ?? "?");
}

/**
 * The word that takes the place of `old`. An aimed clue keeps its direction.
 * @param {Editor} editor @param {Tool} tool @param {string} old @param {string} value
 */
export function withValue(editor, tool, old, value) {
  if (!tool.aimed) return value;
  const aims = aimsOf(old);
  const [only] = aims.size === 1 && !tool.several ? aims.keys() : [];
  aims.delete("");
  return aimedWord(aims.set(only || editor.aim, value.includes(",") ? `[${value}]` : value));
}

/**
 * Writes a value at the selection.
 * @param {Editor} editor @param {Tool} tool @param {string} value
 */
export function put(editor, tool, value) {
  rewrite(editor, tool, (old) => withValue(editor, tool, old, value));
}

/**
 * Takes a typed character, with the first tool that has a use for it.
 * @param {Editor} editor @param {string} key
 */
export function type(editor, key) {
  const [grid, present, cursor] = [editor.grid, editor.tool, editor.selection.at(-1)];
  if (!grid || !present || !cursor) return false;
  const others = drawingTools(grid).filter((x) => isTyped(x) && x.gesture === "place");
  for (const tool of [present, ...(isTyped(present) ? [] : others)]) {
    const takesWords = tool.gesture === "place" || isFigure(tool);
    const text = afterKey(tool, editor.typed, key, cursor.kind !== "cell");
    if (text === undefined || !takesWords || !tool.kinds.includes(cursor.kind)) continue;
    editor.take(grid.prefix, tool.name);
    editor.typed = { text, at: performance.now() };
    put(editor, tool, text.replace(/,$/, ""));
    return true;
  }
  return false;
}

/**
 * Erases the tool's entries at the selection, or else another tool's.
 * @param {Editor} editor
 */
export function erase(editor) {
  const [grid, present] = [editor.grid, editor.tool];
  if (!grid || !present) return;
  const tool = [present, ...drawingTools(grid)].find((each) => {
    const words = editor.wordsOf(each);
    return selectedSlots(editor, each).some((slot) => words.has(slot));
  });
  if (tool) {
    rewrite(editor, tool, (old) => {
      const aims = aimsOf(tool.several && tool === present ? old : "");
      return aims.delete(editor.aim) ? aimedWord(aims) : null;
    });
  }
  editor.select(editor.selection);
}

/**
 * Points the selected clue in a direction.
 * @param {Editor} editor @param {Tool} tool @param {string} way
 */
export function aim(editor, tool, way) {
  editor.aim = way;
  editor.select(editor.selection);
  editor.emit("tool", null);
  if (tool.several && tool.input !== "mark") return;
  rewrite(editor, tool, (old) => {
    if (choosableWays(tool)) return way;
    if (!tool.aimed) {
      const ways = new Set(waysOf(old));
      return [...(ways.delete(way) ? ways : ways.add(way))].join(",") || null;
    }
    const aims = aimsOf(old);
    if (tool.several) return aimedWord(aims.delete(way) ? aims : aims.set(way, ""));
    const [head = usualWord(editor, tool)] = aims.values();
    return aimedWord((aims.size > 1 ? aims : new Map()).set(way, aims.get(way) ?? head));
  });
}

/**
 * What a click does to a mark or a choice: the next value, and then none.
 * @param {Editor} editor @param {Tool} tool
 */
export function cycle(editor, tool) {
  const words = tool.choices.map(({ word }) => word);
  const order = [...words.slice(editor.choice), ...words.slice(0, editor.choice)];
  const old = editor.wordsOf(tool).get(selectedSlots(editor, tool)[0]);
  const [value] = tool.aimed ? aimsOf(old ?? "").values() : [old];
  const next = value === undefined ? usualWord(editor, tool) : order[order.indexOf(value) + 1];
  if (next === undefined) rewrite(editor, tool, () => null);
  else put(editor, tool, next);
}

/**
 * Makes a figure, in place of `old` if that is named.
 * @param {Editor} editor @param {Tool} tool @param {string[]} cells
 */
export function drawFigure(editor, tool, cells, old = "") {
  const [name, words] = [figureName(cells), editor.wordsOf(tool)];
  const word = words.get(old) ?? words.get(name) ?? usualWord(editor, tool);
  const changes = { ...(old ? { [old]: null } : {}), ...(cells.length ? { [name]: word } : {}) };
  editor.edit({ op: "write", name: tool.name, words: changes });
  const first = editor.grid?.spots.filter((spot) => spot.name === cells[0]) ?? [];
  editor.select(first, cells.length ? name : "");
}
