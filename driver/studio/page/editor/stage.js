// The sheet on which the boards lie: their printed pictures, the results, and the overlay.

/** @import { Marks, Point } from "../protocol.js" */
/** @import { Placed } from "./layout.js" */
/** @import { Editor } from "./state.js" */
import { byId, drawing, fill, spoken, svg } from "../dom.js";
import { spotsFor } from "./geometry.js";
import { HEADING, layOut } from "./layout.js";
import { overlay, shapeOf } from "./overlay.js";
import { drawingTools } from "./state.js";

/** @typedef {Placed & {group: SVGGElement, result: SVGGElement, targets: SVGGElement}} Sheet */

const LARGEST_SCALE = 2;
const SMALLEST_TO_DRAW_ON = 0.55;
const PADDING = 14;

export class Stage {
  element = byId("stage", HTMLElement);
  hover = svg("g", { class: "overlay" });
  /** @type {Sheet[]} */ sheets = [];
  #paper = byId("paper", SVGSVGElement);
  #overlay = svg("g", { class: "overlay" });
  #size = { width: 1, height: 1 };
  #zoom = 1;
  /** @type {Marks | null | undefined} */ #marks;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    editor.on(["view"], () => this.#drawBoards());
    editor.on(["view", "tool"], () => this.#drawTargets());
    editor.on(["view", "tool", "stroke"], () => this.#drawOverlay());
    editor.on(["result"], () => this.#drawResult());
    editor.on(["view", "gone", "closed"], () => {
      this.element.classList.toggle("locked", !editor.canDraw);
    });
    editor.on(["visit"], (prefix) => this.#visit(prefix));
    new ResizeObserver(() => this.zoomBy(1)).observe(this.element);
  }

  /** @param {number} factor 0 fits the sheet to the window again */
  zoomBy(factor) {
    this.#zoom = Math.min(Math.max(this.#zoom * factor, 1), 12);
    const { width, height } = this.#size;
    const [across, down] = [this.element.offsetWidth, this.element.offsetHeight];
    const fit = Math.min((across - PADDING) / width, (down - PADDING) / height, LARGEST_SCALE);
    const scale = Math.max(fit, 0.05) * this.#zoom;
    const { scrollLeft, scrollTop, scrollWidth, scrollHeight } = this.element;
    this.#paper.setAttribute("width", String(Math.floor(width * scale)));
    this.#paper.setAttribute("height", String(Math.floor(height * scale)));
    if (factor === 1) return;
    // What was in the middle stays there.
    this.element.scrollTo(
      ((scrollLeft + across / 2) / scrollWidth) * this.element.scrollWidth - across / 2,
      ((scrollTop + down / 2) / scrollHeight) * this.element.scrollHeight - down / 2,
    );
  }

  /**
   * Brings one of many grids into view, large enough to draw on.
   * @param {string} prefix
   */
  #visit(prefix) {
    const sheet = this.sheets.find(({ grid }) => grid.prefix === prefix);
    if (!sheet) return;
    const scale = this.#paper.width.baseVal.value / this.#size.width;
    const { width, height } = sheet.group.getBoundingClientRect();
    const room = Math.min(this.element.offsetWidth / width, this.element.offsetHeight / height);
    if (scale < SMALLEST_TO_DRAW_ON) this.zoomBy(0.92 * room);
    sheet.group.scrollIntoView({ block: "center", inline: "center" });
  }

  /**
   * The pointer's position in a grid's own coordinates.
   * @param {Sheet} sheet @param {MouseEvent} event @returns {Point}
   */
  pointIn({ origin }, { clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.#paper.getScreenCTM()?.inverse(),
    );
    return [x - origin[0], y - origin[1]];
  }

  /** @param {MouseEvent} event */
  sheetAt(event) {
    return this.sheets.find((sheet) => {
      const [[x, y], [left, top, width, height]] = [this.pointIn(sheet, event), sheet.box];
      const reach = 12;
      return (
        x > left - reach && y > top - reach && x < left + width + reach && y < top + height + reach
      );
    });
  }

  #drawBoards() {
    const sketch = this.editor.view?.sketch;
    const laid = sketch && layOut(sketch);
    if (!laid) return;
    this.#size = laid;
    this.sheets = laid.placed.map(makeSheet);
    this.#marks = undefined;
    this.#paper.setAttribute("viewBox", `0 0 ${laid.width} ${laid.height}`);
    fill(this.#paper, ...this.sheets.map((sheet) => sheet.group));
    this.zoomBy(1);
  }

  /** Shows where clues can stand outside the board, and gives each place an element. */
  #drawTargets() {
    const { grid: present, tool: held } = this.editor;
    for (const { grid, group, targets } of this.sheets) {
      const tools = drawingTools(grid);
      const tool = grid === present ? held : (tools.find((x) => x.name === held?.name) ?? tools[0]);
      const own = new Set(tool ? spotsFor(grid, tool) : []);
      const others = new Set(tools.flatMap((each) => spotsFor(grid, each)));
      const shapes = grid.spots.map((spot) => {
        const isOutside = spot.outline && spot.kind !== "cell";
        const isEmpty = !tools.some(({ words }) => Object.hasOwn(words, spot.name));
        const isShown = isOutside && isEmpty && (spot.kind === "hole" ? own : others).has(spot);
        return shapeOf(spot, `target${isShown ? " outside" : ""}${own.has(spot) ? " own" : ""}`);
      });
      fill(targets, ...shapes);
      group.classList.toggle("present", grid === present);
      if (grid === present) group.append(this.#overlay);
    }
  }

  #drawOverlay() {
    const { grid } = this.editor;
    fill(this.#overlay, ...(grid ? overlay(this.editor, grid) : []));
  }

  #drawResult() {
    const marks = shownMarks(this.editor);
    if (marks === this.#marks) return;
    this.#marks = marks;
    for (const { grid, result } of this.sheets) {
      const picture = marks?.boards[grid.prefix];
      fill(result, picture && drawing(picture));
    }
  }
}

/** @param {Editor} editor */
export function shownMarks({ jobMarks, live, showing }) {
  return jobMarks ?? (showing === "off" ? null : (live[showing] ?? live.marks ?? null));
}

/** @param {Placed} placed @returns {Sheet} */
function makeSheet(placed) {
  const { grid, box, origin } = placed;
  const [result, targets] = [svg("g", { class: "result" }), svg("g")];
  const heading = { class: "heading", x: box[0] + 6, y: box[1] - HEADING + 18 };
  const group = svg(
    "g",
    { transform: `translate(${origin.join(" ")})`, "data-grid": grid.prefix.slice(0, -1) },
    grid.prefix && svg("text", heading, spoken(grid.prefix.slice(0, -1))),
    grid.board && svg("g", { class: "printed" }, drawing(grid.board)),
    grid.legend && drawing({ ...grid.legend, box: [box[0], box[1] + box[3], 0, 0] }),
    result,
    targets,
  );
  return { ...placed, group, result, targets };
}
