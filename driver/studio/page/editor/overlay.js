// What the page itself draws on a board: the cursor, and each stroke until the server has drawn it.

/** @import { Edit, Grid, Spot, Tool } from "../protocol.js" */
/** @import { Editor } from "./state.js" */
import { drawing, points, svg } from "../dom.js";
import { isFigure, selectedSlots } from "./actions.js";
import { looseBorders } from "./borders.js";
import { aimsOf, arrowOf, figureCells, TRUE } from "./words.js";

/**
 * A spot's own shape.
 * @param {Spot} spot @param {string} className
 */
export function shapeOf({ name, outline, trace, x, y }, className) {
  const attributes = { class: className, "data-place": name };
  if (outline) return svg("polygon", { ...attributes, points: points(outline) });
  if (trace) return svg("polyline", { ...attributes, points: points(trace) });
  return svg("circle", { ...attributes, cx: x, cy: y, r: 8 });
}

/** @param {Editor} editor @param {Grid} grid */
export function overlay(editor, grid) {
  const { tool, stroke } = editor;
  const edits = [...editor.unconfirmed(), ...(stroke ? [stroke] : [])];
  const loose = grid.tools
    .filter((each) => each.gesture === "rooms")
    .flatMap((each) => [...looseBorders(editor, each)]);
  const slots = tool?.parts && tool.gesture !== "rooms" ? selectedSlots(editor, tool) : [];
  const held = slots.flatMap((x) =>
    tool && isFigure(tool) ? figureCells(x) : (tool?.parts?.[x] ?? []),
  );
  const cursor = editor.selection.at(-1);
  const angle = tool?.several ? cursor?.ways?.[editor.aim] : undefined;
  return [
    ...shapes(grid, held, "held"),
    ...shapes(grid, loose, "loose"),
    ...edits.flatMap((edit) => ghost(grid, edit)),
    ...editor.selection.map((spot) => shapeOf(spot, "cursor")),
    cursor && angle !== undefined
      ? svg("circle", {
          class: "aim",
          cx: cursor.x + 19 * Math.cos(angle),
          cy: cursor.y + 19 * Math.sin(angle),
          r: 3.5,
        })
      : null,
  ];
}

/** @param {Grid} grid @param {string[]} names @param {string} className */
function shapes(grid, names, className) {
  const wanted = new Set(names);
  return grid.spots.filter((spot) => wanted.has(spot.name)).map((spot) => shapeOf(spot, className));
}

/** @param {Grid} grid @param {Edit} edit @returns {Element[]} */
function ghost(grid, edit) {
  if (edit.op === "paint") return shapes(grid, edit.cells, "ghost painted");
  if (edit.op === "holes")
    return shapes(grid, edit.cells, `ghost ${edit.holes ? "erased" : "painted"}`);
  if (edit.op === "set") return shapes(grid, edit.words, "ghost painted");
  if (edit.op === "borders") {
    return [
      ...shapes(grid, edit.drawn, "ghost border"),
      ...shapes(grid, edit.erased, "ghost erased"),
    ];
  }
  const tool = edit.op === "write" && grid.tools.find(({ name }) => name === edit.name);
  if (!tool) return [];
  return Object.entries(edit.words).flatMap(([place, word]) => {
    if (isFigure(tool)) return ghostFigure(grid, tool, figureCells(place), word);
    const spots = grid.spots.filter((spot) => spot.name === place);
    return spots.flatMap((spot) => ghostEntry(tool, spot, word, Object.hasOwn(tool.words, place)));
  });
}

/** @param {Grid} grid @param {Tool} tool @param {string[]} cells @param {string | null} word */
function ghostFigure(grid, tool, cells, word) {
  const spots = cells.flatMap((cell) => grid.spots.find((spot) => spot.name === cell) ?? []);
  if (word === null) return [];
  const label = word === TRUE || !spots.length ? [] : [text(spots[0], word)];
  if (tool.gesture === "area") return [...shapes(grid, cells, "ghost painted"), ...label];
  const trace = points(spots.map(({ x, y }) => [x, y]));
  return [svg("polyline", { class: "ghost tube", points: trace }), ...label];
}

/** @param {Tool} tool @param {Spot} spot @param {string | null} word @param {boolean} covers */
function ghostEntry(tool, spot, word, covers) {
  const under = covers ? [shapeOf(spot, "ghost erased")] : [];
  if (word === null) return under;
  const icon = word === TRUE ? tool.icon : tool.choices.find((x) => x.word === word)?.icon;
  if (spot.trace && word === TRUE) return [shapeOf(spot, "ghost border")];
  if (icon) {
    const mark = drawing({ ...icon, box: [spot.x - 20, spot.y - 20, 40, 40] }, false);
    return [...under, svg("g", { class: "ghost" }, mark)];
  }
  const aims = tool.aimed || word.startsWith(":") ? [...aimsOf(word)] : [["", word]];
  return [...under, text(spot, aims.map(([way, head]) => head + arrowOf(way)).join(" "))];
}

/** @param {Spot} spot @param {string} word */
function text({ x, y }, word) {
  const size = Math.min(26, 64 / word.length);
  return svg("text", { class: "ghost", x, y: y + 0.355 * size, "font-size": size }, word);
}
