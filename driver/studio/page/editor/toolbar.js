// Above the board, the present tool's options; below it, how the tool is used.

/** @import { Grid, Tool } from "../protocol.js" */
/** @import { Editor } from "./state.js" */
import { button, byId, html, spoken } from "../dom.js";
import { glyph } from "../glyphs.js";
import { aim, erase, isFigure, isTyped, put, type } from "./actions.js";
import { looseBorders } from "./borders.js";
import { textField } from "./forms.js";
import { iconOf, redrawn, stepper } from "./palette.js";
import { canTry, tryValues } from "./trials.js";
import { arrowOf, COMPASS, choosableWays } from "./words.js";

/** @param {Editor} editor */
export function showToolbar(editor) {
  const [about, options, hints] = ["about", "options", "hints"].map((id) =>
    redrawn(byId(id, HTMLElement)),
  );
  editor.on(["view", "tool", "stroke"], () => {
    const { tool } = editor;
    if (!tool) return;
    const sentence = sentenceFor(editor, tool);
    about([tool.name, sentence], () => [
      html("b", {}, spoken(tool.name)),
      html("span", { title: sentence }, sentence),
    ]);
  });
  editor.on(["view", "tool"], () => {
    const { grid, tool } = editor;
    const which = [grid?.prefix, tool?.name, tool?.input, tool?.gesture];
    if (!grid || !tool) return;
    const state = [which, tool.choices, tool.most, editor.choice, editor.aim, grid.boardText];
    options(state, () =>
      tool.gesture === "holes" ? boardOptions(editor, grid) : toolOptions(editor, grid, tool),
    );
    hints(which, () =>
      hintsFor(tool).map(([how, what]) => html("span", {}, html("kbd", {}, how), what)),
    );
  });
}

/** @param {Editor} editor @param {Tool} tool */
function sentenceFor(editor, tool) {
  if (tool.gesture === "holes") return "Its size, its kind and its holes";
  if (tool.gesture !== "rooms") return tool.sentence;
  const isLoose = !editor.pending.length && looseBorders(editor, tool).size > 0;
  const more = isLoose ? "Grey borders are saved once they close a room" : tool.sentence;
  return `${Object.keys(tool.parts ?? {}).length} so far${more && ". "}${more}`;
}

/** @param {Editor} editor @param {Grid} grid */
function boardOptions(editor, grid) {
  const retype = (/** @type {string} */ text) => editor.edit({ op: "board", text });
  return [
    textField({ "aria-label": "Board", list: "boards" }, grid.boardText, retype),
    grid.size && stepper(editor, "top", "Top"),
    grid.size && stepper(editor, "left", "Left"),
    grid.kind === "hex" && button({}, () => editor.edit({ op: "hexagon" }), "Cut to a hexagon"),
  ];
}

/** @param {Editor} editor @param {Grid} grid @param {Tool} tool */
function toolOptions(editor, grid, tool) {
  const held = () => editor.tool ?? tool; // each view brings new objects
  const choices = tool.choices.map(({ word, icon }, at) =>
    button(
      { class: "choice", title: word, "data-choice": word, "aria-pressed": at === editor.choice },
      () => {
        editor.choice = at;
        editor.emit("tool", null);
        if (isFigure(tool)) put(editor, held(), word);
      },
      iconOf(tool, icon, word),
    ),
  );
  const digits = [..."1234567890"].filter((digit) => Number(digit) <= (tool.most ?? 9));
  const keys = isTyped(tool)
    ? [...(["number", "list"].includes(tool.input) ? digits : []), "?", "@"]
    : [];
  /** @type {Record<string, string>} */
  const titles = { "?": "A clue whose value is not told", "@": "A value for Fill to choose" };
  const known = grid.spots.find((spot) => spot.ways)?.ways ?? {};
  const ways = tool.aimed || tool.input === "ways" ? COMPASS.filter((way) => way in known) : [];
  const wayButton = (/** @type {string} */ way) =>
    button(
      { class: "key", "data-way": way, "aria-pressed": tool.aimed && way === editor.aim },
      () => aim(editor, held(), way),
      arrowOf(way),
    );
  const group = (/** @type {Node[]} */ nodes) =>
    nodes.length > 0 && html("div", { class: "keys" }, ...nodes);
  const clear = () => editor.edit({ op: "clear", name: tool.name });
  return [
    group(choices),
    group(
      keys.map((key) => button({ class: "key", title: titles[key] }, () => type(editor, key), key)),
    ),
    group(ways.map(wayButton)),
    canTry(tool) &&
      button(
        { class: "key wide", title: "Try each value at the cursor (=)" },
        () => tryValues(editor),
        "What fits?",
      ),
    html("span", { class: "spacer" }),
    tool.gesture !== "rooms" &&
      button({ class: "quiet", title: "Erase at the cursor" }, () => erase(editor), glyph("erase")),
    button({ class: "quiet", title: "Clear all of this kind" }, clear, glyph("clear")),
  ];
}

/** @type {Record<string, string[][]>} */
const BY_GESTURE = {
  rooms: [
    ["Drag on lines", "draw or erase borders"],
    ["Drag in cells", "new room"],
    ["Shift+drag", "grow a room"],
  ],
  holes: [["Click or drag", "take cells out, or put them back"]],
  pick: [
    ["Click", "put it there"],
    ["Right-click", "erase"],
  ],
  path: [
    ["Drag", "draw, from its start"],
    ["Shift+click", "add a cell"],
  ],
  area: [
    ["Drag", "draw"],
    ["Shift+click", "add or drop a cell"],
  ],
};
/** @type {Record<string, string[][]>} */
const BY_INPUT = {
  mark: [["Click or drag", "draw or erase"]],
  choice: [
    ["Click", "draw, then the next kind"],
    ["1–9", "that kind"],
  ],
  number: [
    ["0–9", "write"],
    ["← ↑ ↓ →", "move"],
  ],
  list: [
    ["0–9", "add to the list"],
    ["Space", "part numbers outside"],
  ],
  letter: [
    ["A–Z", "write"],
    ["Enter", "a whole word"],
  ],
  ways: [],
  piece: [["Click", "choose a place, then draw a piece at the left"]],
  sketch: [["Click", "choose a cell, then draw its lines at the left"]],
  text: [
    ["Type", "write, as in 12+"],
    ["Enter", "edit"],
  ],
};

/** @param {Tool} tool */
function hintsFor(tool) {
  const writes = tool.gesture === "place" || isFigure(tool);
  const isAimed = tool.aimed || tool.input === "ways" || choosableWays(tool);
  const values = BY_INPUT[tool.input].slice(0, isFigure(tool) || isAimed ? 1 : 2);
  return [
    ...(BY_GESTURE[tool.gesture] ?? []),
    ...(writes && !(tool.input === "mark" && (isFigure(tool) || isAimed)) ? values : []),
    ...(isAimed ? [["Drag or Shift+arrow", "point"]] : []),
    ...(writes ? [["Right-click", "erase"]] : []),
    ["Tab", "next tool"],
  ];
}
