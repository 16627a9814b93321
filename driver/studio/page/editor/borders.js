// The borders of rooms. One that closes no room yet has no place in the file, so it waits here.

/** @import { Spot, Tool } from "../protocol.js" */
/** @import { Editor } from "./state.js" */
import { ofKind } from "./geometry.js";

/** The edges that part two rooms in the file. @param {Editor} editor @param {Tool} tool */
function saved(editor, tool) {
  const parts = Object.entries(tool.parts ?? {});
  const roomOf = new Map(parts.flatMap(([room, cells]) => cells.map((cell) => [cell, room])));
  const divides = (/** @type {Spot} */ { cells = [] }) =>
    cells.length === 2 && roomOf.get(cells[0]) !== roomOf.get(cells[1]);
  const edges = editor.grid ? ofKind(editor.grid, "edge") : [];
  return new Set(edges.filter(divides).map((edge) => edge.name));
}

/** @param {Editor} editor @param {Tool} tool */
export function looseBorders(editor, tool) {
  const key = `${editor.grid?.prefix}${tool.name}`;
  const loose = editor.loose.get(key) ?? new Set();
  editor.loose.set(key, loose);
  if (!editor.pending.length && loose.size) {
    for (const edge of saved(editor, tool)) loose.delete(edge);
  }
  return loose;
}

/** @param {Editor} editor @param {Tool} tool @param {string} edge */
export function isBorder(editor, tool, edge) {
  return looseBorders(editor, tool).has(edge) || saved(editor, tool).has(edge);
}

/** @param {Editor} editor @param {Tool} tool @param {string[]} edges @param {boolean} draws */
export function setBorders(editor, tool, edges, draws) {
  const [loose, before] = [looseBorders(editor, tool), saved(editor, tool)];
  const erased = draws ? [] : edges;
  // The rest of the wall between two rooms that are joined stays, so that it can be led elsewhere.
  for (const edge of draws ? edges : before) loose.add(edge);
  for (const edge of erased) loose.delete(edge);
  const drawn = draws ? [...loose] : [];
  editor.edit({ op: "borders", name: tool.name, drawn, erased });
}
