// What a press, a drag and a release of the pointer do, for each kind of tool.

/** @import { Edit, Grid, Point, Spot, Tool } from "../protocol.js" */
/** @import { Editor } from "./state.js" */
import {
  aim,
  cycle,
  drawFigure,
  erase,
  figuresAt,
  isFigure,
  rewrite,
  slotAt,
  usualWord,
} from "./actions.js";
import { isBorder, setBorders } from "./borders.js";
import { CELL, distance, hit, nearest, ofKind, passed, spotsFor, wayOf } from "./geometry.js";
import { choosableWays, figureCells, figureName } from "./words.js";

/** @typedef {{move: (point: Point) => void, end: () => void}} Gesture */
/**
 * @typedef {object} Press
 * @property {Editor} editor
 * @property {Grid} grid
 * @property {Tool} tool
 * @property {Point} point
 * @property {boolean} erases with the right button
 * @property {boolean} adds with Shift
 */

/** @param {Press} press @returns {Gesture | undefined} */
export function begin(press) {
  const { editor, grid, tool, point } = press;
  const start = tool.gesture === "rooms" ? borderAt(grid, point) : undefined;
  if (start) return bordering(press, start);
  const spot = hit(spotsFor(grid, tool), point);
  if (!spot) return void editor.select([]);
  if (tool.gesture === "rooms") return roomPainting(press, spot);
  if (tool.gesture === "holes") {
    const holes = spot.kind === "cell" && !press.erases;
    return sweeping(press, spot, (spots) => ({ op: "holes", cells: names(spots), holes }));
  }
  if (tool.gesture === "pick") {
    return void editor.edit({ op: "set", name: tool.name, words: press.erases ? [] : [spot.name] });
  }
  if (isFigure(tool)) return figuring(press, spot);
  if (press.erases) return erasing(press, spot);
  if (tool.aimed || tool.input === "ways" || choosableWays(tool)) return aiming(press, spot);
  return ["mark", "choice"].includes(tool.input) ? marking(press, spot) : selecting(press, spot);
}

/**
 * The vertex or edge from which a border would be drawn.
 * @param {Grid} grid @param {Point} point
 */
export function borderAt(grid, point) {
  const cell = nearest(ofKind(grid, "cell"), point, Infinity);
  const line = nearest(ofKind(grid, "edge", "vertex"), point, 0.5 * CELL);
  return cell && line && distance(line, point) < 0.75 * distance(cell, point) ? line : undefined;
}

/** @param {Spot[]} spots */
const names = (spots) => spots.map((spot) => spot.name);

/** @param {Editor} editor @param {Edit | null} stroke */
function preview(editor, stroke) {
  editor.stroke = stroke;
  editor.emit("stroke", null);
}

/**
 * Gathers the spots that a drag passes, and makes one edit of them.
 * @param {Press} press @param {Spot} first @param {(spots: Spot[]) => Edit} edit
 * @param {() => void} [click] what to do instead, if the pointer stays on the first
 * @returns {Gesture}
 */
function sweeping({ editor, grid, tool, point: start }, first, edit, click) {
  const [spots, swept] = [spotsFor(grid, tool), [first]];
  // A drag from a cell's middle, or from a corner, does not mean whichever edge is nearest.
  let isGuess = !first.outline && !passed(spots, start);
  editor.select([first]);
  if (tool.gesture !== "rooms") preview(editor, edit(swept));
  return {
    move(point) {
      const spot = passed(spots, point);
      if (spot && isGuess) {
        [isGuess, swept.length] = [false, 0];
        editor.select([spot]);
      }
      if (!spot || swept.includes(spot)) return;
      swept.push(spot);
      preview(editor, edit(swept));
    },
    end: () => (click && swept.length === 1 ? click() : editor.edit(edit(swept))),
  };
}

/** @param {Tool} tool @param {string | null} word @returns {(spots: Spot[]) => Edit} */
const writing = (tool, word) => (spots) => ({
  op: "write",
  name: tool.name,
  words: Object.fromEntries(spots.map((spot) => [slotAt(tool, spot), word])),
});

/** @param {Press} press @param {Spot} spot */
function erasing(press, spot) {
  return sweeping(press, spot, writing(press.tool, null), () => erase(press.editor));
}

/** @param {Press} press @param {Spot} spot */
function marking(press, spot) {
  const { editor, tool } = press;
  const word = usualWord(editor, tool);
  const words = editor.wordsOf(tool);
  const toggling = (/** @type {Spot[]} */ spots) =>
    writing(tool, words.get(slotAt(tool, spots[0])) === word ? null : word)(spots);
  return sweeping(press, spot, toggling, () => cycle(editor, tool));
}

/**
 * A click on a number that is already selected raises it.
 * @param {Press} press @param {Spot} first @returns {Gesture}
 */
function selecting({ editor, grid, tool, adds }, first) {
  const spots = spotsFor(grid, tool);
  const wasAlone = editor.selection.length === 1 && editor.selection[0] === first;
  editor.select([...(adds ? editor.selection.filter((spot) => spot !== first) : []), first]);
  return {
    move(point) {
      const spot = passed(spots, point);
      if (spot && !editor.selection.includes(spot)) editor.select([...editor.selection, spot]);
    },
    end() {
      if (!wasAlone || editor.selection.length > 1 || tool.input !== "number") return;
      rewrite(editor, tool, (old) => {
        const next = (Number.parseInt(old, 10) || 0) + 1;
        return next > (tool.most ?? Infinity) ? null : String(next);
      });
    },
  };
}

/** @param {Press} press @param {Spot} spot @returns {Gesture} */
function aiming({ editor, tool, point }, spot) {
  let way = "";
  editor.select([spot]);
  return {
    move([x, y]) {
      const isFar = Math.hypot(x - point[0], y - point[1]) > 0.35 * CELL;
      way = (isFar && wayOf(spot, [x - point[0], y - point[1]], choosableWays(tool))) || "";
      preview(editor, way ? writing(tool, `:${way}`)([spot]) : null);
    },
    end() {
      const isAside = distance(spot, point) > 0.18 * CELL;
      if (!way && isAside && (tool.several || tool.input === "ways")) {
        const straight = Object.keys(spot.ways ?? {}).length === 8 ? [..."nesw"] : undefined;
        way = wayOf(spot, [point[0] - spot.x, point[1] - spot.y], straight) ?? "";
      }
      if (way) aim(editor, tool, way);
      else if (tool.input === "choice") cycle(editor, tool);
    },
  };
}

/** @param {Press} press @param {Spot} first @returns {Gesture | undefined} */
function figuring({ editor, grid, tool, erases, adds }, first) {
  const [spots, old] = [spotsFor(grid, tool), adds ? editor.figure : ""];
  const here = figuresAt(editor, tool, first.name);
  const next = here[(here.indexOf(editor.figure) + 1) % here.length] ?? "";
  if (erases) {
    editor.select([first], here.includes(editor.figure) ? editor.figure : next);
    return void (here.length && erase(editor));
  }
  const kept = old ? figureCells(old) : [];
  const cells = kept.includes(first.name) ? [...kept] : [...kept, first.name];
  let [last, hasMoved] = [first, false];
  return {
    move(point) {
      const spot = passed(spots, point);
      if (!spot || spot === last) return;
      [last, hasMoved] = [spot, true];
      if (tool.gesture === "path" && spot.name === cells.at(-2)) cells.pop();
      else if (tool.gesture === "path" || !cells.includes(spot.name)) cells.push(spot.name);
      preview(editor, { op: "write", name: tool.name, words: { [figureName(cells)]: "#" } });
    },
    end() {
      if (!hasMoved && kept.includes(first.name)) {
        drawFigure(
          editor,
          tool,
          kept.filter((cell) => cell !== first.name),
          old,
        );
      } else if (cells.length > 1 || adds || (tool.gesture === "area" && !next)) {
        drawFigure(editor, tool, cells, old);
      } else {
        editor.select([first], next);
      }
    },
  };
}

/** @param {Press} press @param {Spot} spot */
function roomPainting(press, spot) {
  const { tool, erases, adds } = press;
  const how = erases && tool.partial ? "leave" : erases || adds ? "join" : "new";
  const edit = (/** @type {Spot[]} */ spots) =>
    /** @type {Edit} */ ({ op: "paint", name: tool.name, cells: names(spots), how });
  // A plain click only moves the cursor, for the room's clue.
  return sweeping(press, spot, edit, how === "leave" ? undefined : () => {});
}

/** @param {Press} press @param {Spot} start a vertex or an edge @returns {Gesture} */
function bordering({ editor, grid, tool, erases, point }, start) {
  const vertices = ofKind(grid, "vertex");
  const inner = ofKind(grid, "edge").filter((edge) => edge.cells?.length === 2);
  /** @type {string[]} */
  const edges = [];
  let [at, draws, strayed] = [start.kind === "vertex" ? start.name : "", !erases, 0];
  const add = (/** @type {Spot | undefined} */ edge) => {
    if (!edge || edges.includes(edge.name)) return;
    if (!edges.length) draws &&= !isBorder(editor, tool, edge.name);
    edges.push(edge.name);
    const [drawn, erased] = draws ? [edges, []] : [[], edges];
    preview(editor, { op: "borders", name: tool.name, drawn, erased });
  };
  editor.select([]);
  add(inner.find((edge) => edge === start));
  return {
    move(next) {
      strayed = Math.max(strayed, Math.hypot(next[0] - point[0], next[1] - point[1]));
      const vertex = nearest(vertices, next, 0.28 * CELL);
      if (!vertex || vertex.name === at) return;
      add(inner.find(({ ends = [] }) => ends.includes(at) && ends.includes(vertex.name)));
      at = vertex.name;
    },
    end() {
      const isNearVertex = distance(start, point) < 0.12 * CELL;
      if (!edges.length && strayed < 4 && !isNearVertex) add(nearest(inner, point, 0.45 * CELL));
      if (edges.length) setBorders(editor, tool, edges, draws);
    },
  };
}
