// The left column's tools, and the buttons for the board's size and turning.

/** @import { Grid, Picture, Tool } from "../protocol.js" */
/** @import { Editor } from "./state.js" */
import { button, byId, drawing, fill, html, spoken, svg } from "../dom.js";
import { glyph } from "../glyphs.js";
import { drawingTools } from "./state.js";

// Faint grid lines behind an icon, by the kind of place.
const CROSS = "M20 0v40M0 20h40";
/** @type {Record<string, string>} */
const GUIDES = { cell: "M0 0h40v40H0z", edge: "M20 0v40M0 0h40M0 40h40", vertex: CROSS };

/**
 * @param {Tool} tool @param {Picture | null} picture @param {string} word shown if it draws nothing
 */
export function iconOf(tool, picture, word) {
  if (tool.gesture === "holes" || tool.gesture === "pick") return glyph(tool.gesture);
  const isWide = (picture?.box[2] ?? 0) > 40;
  const isOutside = !Object.hasOwn(GUIDES, tool.kinds[0] ?? "cell");
  const guide = isWide ? CROSS : (GUIDES[tool.kinds[0]] ?? "M6 30v10M34 30v10");
  const mark =
    picture && drawing({ ...picture, box: [isOutside ? 4 : 0, isOutside ? -2 : 0, 0, 0] }, false);
  for (const name of ["width", "height"]) mark?.setAttribute(name, isOutside ? "32" : "40");
  return svg(
    "svg",
    { class: "icon", viewBox: "-1 -1 42 42", "aria-hidden": true },
    svg("path", { class: "guide", d: guide }),
    isOutside && svg("path", { class: "frame", d: "M0 30h40" }),
    mark ?? svg("text", { x: 20, y: 26 }, word.slice(0, 3)),
  );
}

/**
 * Redraws an element only when what it shows has changed.
 * @param {Element} element
 */
export function redrawn(element) {
  let shown = "";
  return (/** @type {unknown} */ state, /** @type {() => (Node | false | null)[]} */ draw) => {
    const wanted = JSON.stringify(state);
    if (wanted !== shown) fill(element, ...draw());
    shown = wanted;
  };
}

/** @param {Editor} editor */
export function showPalette(editor) {
  const [grids, tools, board] = ["grids", "tools", "board"].map((id) =>
    redrawn(byId(id, HTMLElement)),
  );
  editor.on(["view", "tool"], () => {
    const { grid, tool: held, sketch } = editor;
    if (!grid || !sketch) return;
    const all = sketch.grids.filter((each) => each.board || each.tools.length).map((x) => x.prefix);
    grids([all, grid.prefix], () => (all.length > 1 ? all : []).map((x) => gridButton(editor, x)));
    const offered = drawingTools(grid);
    const looks = offered.map((tool) => [tool.name, tool.icon, Object.keys(tool.words).length]);
    tools([looks, held?.name, grid.prefix], () =>
      offered.map((tool) => toolButton(editor, grid, tool)),
    );
    board([grid.size, grid.kind, Boolean(grid.board)], () =>
      grid.board ? boardButtons(editor, grid) : [],
    );
  });
}

/** @param {Editor} editor @param {string} prefix */
function gridButton(editor, prefix) {
  const attributes = { class: "chip", "aria-pressed": prefix === editor.grid?.prefix };
  const take = () => {
    editor.take(prefix, editor.tool?.name ?? "");
    editor.emit("visit", prefix);
  };
  return button(attributes, take, spoken(prefix.slice(0, -1)) || "Whole");
}

/** @param {Editor} editor @param {Grid} grid @param {Tool} tool */
function toolButton(editor, grid, tool) {
  const count = tool.gesture === "pick" ? 0 : Object.keys(tool.words).length;
  return button(
    {
      class: "tool",
      "data-tool": tool.name,
      title: tool.sentence,
      "aria-pressed": tool === editor.tool,
    },
    () => editor.take(grid.prefix, tool.name),
    iconOf(tool, tool.icon, spoken(tool.name)),
    spoken(tool.name),
    count > 0 && html("small", { "aria-hidden": true }, String(count)),
  );
}

/**
 * Two buttons that take away and add a row or column at one side.
 * @param {Editor} editor @param {string} side @param {string} label
 */
export function stepper(editor, side, label, count = "") {
  const line = side === "top" || side === "bottom" ? "row" : "column";
  const resize = (/** @type {number} */ by) => () => editor.edit({ op: "resize", side, by });
  return html(
    "div",
    { class: "stepper" },
    html("span", {}, label),
    button({ class: "quiet", title: `Remove the ${side} ${line}` }, resize(-1), glyph("minus")),
    count && html("b", {}, count),
    button({ class: "quiet", title: `Add a ${line} at the ${side}` }, resize(1), glyph("plus")),
  );
}

/** @param {Editor} editor @param {Grid} grid */
function boardButtons(editor, { size, kind }) {
  const turn = (/** @type {number} */ steps, /** @type {boolean} */ mirrored) => () =>
    editor.edit({ op: "turn", steps, mirrored });
  const half = { hex: 3, triangle: 3 }[kind] ?? 2;
  return [
    size && stepper(editor, "bottom", "Rows", String(size[0])),
    size && stepper(editor, "right", "Columns", String(size[1])),
    html(
      "div",
      { class: "turns" },
      button({ title: "Turn left" }, turn(-1, false), glyph("left")),
      button({ title: "Turn right" }, turn(1, false), glyph("right")),
      button({ title: "Mirror left and right" }, turn(0, true), glyph("mirror")),
      kind !== "polar" &&
        button({ title: "Mirror top and bottom" }, turn(half, true), glyph("flip")),
    ),
  ];
}
