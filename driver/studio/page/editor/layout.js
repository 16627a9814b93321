// Lays a puzzle's grids out side by side.

/** @import { Box, Grid, Point, Sketch } from "../protocol.js" */

/**
 * @typedef {object} Placed
 * @property {Grid} grid
 * @property {Box} box of its board with room for clues outside, in its own coordinates
 * @property {Point} origin of those coordinates on the sheet
 */

const MARGIN = 8;
export const HEADING = 26;
const GAP = 14;

/** @param {Grid} grid @returns {Box} */
function boardBox({ board, spots }) {
  let [left, top, right, bottom] = board?.box ?? [0, 0, 0, 0];
  [right, bottom] = [left + right, top + bottom];
  for (const { outline = [], kind } of spots) {
    // A clue outside is a little larger than its spot, and writing one must not move the board.
    const room = kind === "cell" ? 0 : kind === "hole" ? 12 : 8;
    for (const [x, y] of outline) {
      [left, right] = [Math.min(left, x - room), Math.max(right, x + room)];
      [top, bottom] = [Math.min(top, y - room), Math.max(bottom, y + room)];
    }
  }
  return [left, top, right - left, bottom - top];
}

/** @param {Grid[]} grids @param {number} abreast */
function inRows(grids, abreast) {
  const boxes = grids.map(boardBox);
  const widths = Array(Math.min(abreast, grids.length)).fill(0);
  const heights = Array(Math.ceil(grids.length / abreast)).fill(0);
  grids.forEach(({ prefix, legend }, at) => {
    const [column, row] = [at % abreast, Math.floor(at / abreast)];
    const [, , across, down] = legend?.box ?? [0, 0, 0, 0];
    widths[column] = Math.max(widths[column], boxes[at][2] + GAP, across + GAP);
    heights[row] = Math.max(heights[row], boxes[at][3] + down + GAP + (prefix ? HEADING : 0));
  });
  const sum = (/** @type {number[]} */ lengths) => lengths.reduce((a, b) => a + b, MARGIN);
  const placed = grids.map((grid, at) => {
    const x = sum(widths.slice(0, at % abreast));
    const y = sum(heights.slice(0, Math.floor(at / abreast))) + (grid.prefix ? HEADING : 0);
    return /** @type {Placed} */ ({
      grid,
      box: boxes[at],
      origin: [x - boxes[at][0], y - boxes[at][1]],
    });
  });
  return { placed, width: sum(widths) + MARGIN - GAP, height: sum(heights) + MARGIN - GAP };
}

/**
 * As the genre says, or else so that they are largest on a stage of these proportions.
 * @param {Sketch} sketch
 */
export function layOut(sketch, aspect = 1.25) {
  const grids = sketch.grids.filter((grid) => grid.board || grid.legend);
  const counts = sketch.abreast ? [sketch.abreast] : grids.map((_, at) => at + 1);
  const extent = (/** @type {{width: number, height: number}} */ x) =>
    Math.max(x.width, aspect * x.height);
  return counts.map((count) => inRows(grids, count)).sort((a, b) => extent(a) - extent(b))[0];
}
