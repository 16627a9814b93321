// The borders of rooms. One that closes no room yet has no place in the file, so it waits here.

/** @import { Grid, Spot, Tool } from "../protocol.js" */
/** @import { Editor } from "./state.js" */
import { ofKind } from "./geometry.js";

/** @typedef {{name: string, cells: string[], rooms: (string | undefined)[]}} InnerEdge */

/**
 * Each edge between two cells, with their rooms as the file has them.
 * @param {{grid?: Grid}} where @param {Tool} tool
 */
function innerEdges({ grid }, tool) {
  const parts = Object.entries(tool.parts ?? {});
  const roomOf = new Map(parts.flatMap(([room, cells]) => cells.map((cell) => [cell, room])));
  return (grid ? ofKind(grid, "edge") : []).flatMap((/** @type {Spot} */ { name, cells = [] }) =>
    cells.length === 2 ? [{ name, cells, rooms: cells.map((cell) => roomOf.get(cell)) }] : [],
  );
}

/** @param {InnerEdge} edge */
const divides = ({ rooms }) => rooms[0] !== rooms[1];

/** @param {{grid?: Grid}} where @param {Tool} tool */
const keyOf = ({ grid }, tool) => `${grid?.prefix}${tool.name}`;

/** @param {Editor} editor @param {Tool} tool */
export function looseBorders(editor, tool, grid = editor.grid) {
  const loose = editor.loose.get(keyOf({ grid }, tool)) ?? new Set();
  if (!editor.pending.length && loose.size) {
    const open = innerEdges({ grid }, tool).filter((edge) => !divides(edge));
    const names = new Set(open.map(({ name }) => name));
    for (const name of loose) if (!names.has(name)) loose.delete(name);
  }
  return loose;
}

/**
 * In any grid.
 * @param {Editor} editor
 */
export function hasLooseBorders(editor) {
  return (editor.sketch?.grids ?? []).some((grid) =>
    grid.tools.some((tool) => looseBorders(editor, tool, grid).size),
  );
}

/** @param {Editor} editor @param {Tool} tool @param {string} name */
export function isBorder(editor, tool, name) {
  const isSaved = innerEdges(editor, tool).some((edge) => edge.name === name && divides(edge));
  return isSaved || looseBorders(editor, tool).has(name);
}

/**
 * Whether these borders cut a room in two.
 * @param {InnerEdge[]} edges @param {Set<string>} drawn
 */
function closesRoom(edges, drawn) {
  /** @type {Map<string, string>} */
  const leader = new Map();
  const find = (/** @type {string} */ cell) => {
    let found = cell;
    for (let next = leader.get(found); next; next = leader.get(found)) found = next;
    return found;
  };
  const open = edges.filter((edge) => !divides(edge));
  for (const { name, cells } of open) {
    const [a, b] = cells.map(find);
    if (a !== b && !drawn.has(name)) leader.set(b, a);
  }
  return open.some(({ cells }) => find(cells[0]) !== find(cells[1]));
}

/** @param {Editor} editor @param {Tool} tool @param {string[]} names @param {boolean} draws */
export function setBorders(editor, tool, names, draws) {
  const [edges, loose] = [innerEdges(editor, tool), new Set(looseBorders(editor, tool))];
  const walls = edges.filter((edge) => !draws && divides(edge) && names.includes(edge.name));
  // The rest of a wall that is opened stays, so that it can be led another way.
  const isOpened = (/** @type {InnerEdge} */ { rooms }) =>
    walls.some((wall) => rooms.every((x) => wall.rooms.includes(x)));
  for (const { name } of edges.filter(divides).filter(isOpened)) loose.add(name);
  for (const name of names) loose[draws ? "add" : "delete"](name);
  const changesRooms =
    editor.pending.length > 0 || (draws ? closesRoom(edges, loose) : walls.length > 0);
  editor.loosen(keyOf(editor, tool), loose);
  if (changesRooms) {
    const [drawn, erased] = draws ? [[...loose], []] : [[], names];
    editor.edit({ op: "borders", name: tool.name, drawn, erased });
  }
}
