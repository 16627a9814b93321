// Small boards on which a value is drawn: a piece of cells, or a sketch of lines.

/** @import { Attributes } from "../dom.js" */
/** @import { Grid, Point } from "../protocol.js" */
import { button, points, svg } from "../dom.js";

const SKETCH_POINTS = 6; // each way

/** @param {Point[][]} outlines @param {(at: number) => Attributes} attributes */
export function outlined(outlines, attributes = () => ({})) {
  const [across, down] = [0, 1].map((axis) => Math.max(...outlines.flat().map((x) => x[axis])) + 4);
  return svg(
    "svg",
    { class: "piece", viewBox: `-2 -2 ${across} ${down}`, width: across / 4, height: down / 4 },
    ...outlines.map((outline, at) =>
      svg("polygon", { points: points(outline), ...attributes(at) }),
    ),
  );
}

/**
 * A small board on which a piece is drawn.
 * @param {Grid} grid @param {Set<string>} piece @param {string} label
 * @param {(word: string) => void} use
 */
export function piecePad({ pad: cells }, piece, label, use) {
  const board = outlined(
    cells.map((cell) => cell.outline ?? []),
    (at) => ({ "data-cell": cells[at].name }),
  );
  board.classList.add("pad");
  const redraw = () => {
    for (const cell of board.querySelectorAll("polygon"))
      cell.classList.toggle("on", piece.has(cell.dataset.cell ?? ""));
    done.disabled = !piece.size;
  };
  let draws = true;
  const touch = (/** @type {PointerEvent} */ { target, buttons, type }) => {
    const cell = target instanceof SVGPolygonElement && buttons ? target.dataset.cell : undefined;
    if (!cell) return;
    if (type === "pointerdown") draws = !piece.has(cell);
    if (draws) piece.add(cell);
    else piece.delete(cell);
    redraw();
  };
  board.addEventListener("pointerdown", touch);
  board.addEventListener("pointerover", touch);
  const done = button(
    {},
    () => {
      const signs = cells.map(
        ({ name }, at) => (at && name.endsWith("c1") ? "/" : "") + (piece.has(name) ? "#" : "."),
      );
      piece.clear();
      redraw();
      use(`"${signs.join("")}"`);
    },
    label,
  );
  redraw();
  return [board, done];
}

/** For the style `sketch`, whose unit lines are (row, column, way). @param {(word: string) => void} use */
export function sketchPad(use) {
  const last = SKETCH_POINTS - 1;
  const board = svg("svg", { class: "pad", viewBox: `-0.3 -0.3 ${last + 0.6} ${last + 0.6}` });
  for (let at = 0; at < SKETCH_POINTS ** 2; at++) {
    const [y, x] = [Math.floor(at / SKETCH_POINTS), at % SKETCH_POINTS];
    for (const way of [...(x < last ? "e" : ""), ...(y < last ? "s" : "")]) {
      const [width, height] = way === "e" ? [1.2, 0.2] : [0.2, 1.2];
      const line = svg("rect", {
        x: x - 0.1,
        y: y - 0.1,
        width,
        height,
        "data-line": `${y},${x},${way}`,
      });
      line.addEventListener("click", () => {
        line.classList.toggle("on");
        done.disabled = !board.querySelector(".on");
      });
      board.append(line);
    }
  }
  const done = button(
    { disabled: true },
    () => {
      const lines = [...board.querySelectorAll(".on")].map(
        (x) => `(${x.getAttribute("data-line")})`,
      );
      use(`[${lines.join(",")}]`);
    },
    "Put at the cursor",
  );
  return [board, done];
}
