// Finds places by where they lie. Lengths are in a picture's pixels.

/** @import { Grid, Point, Spot, Tool } from "../protocol.js" */

export const CELL = 40;

/** @param {Spot} spot @param {Point} point */
export const distance = (spot, [x, y]) => Math.hypot(spot.x - x, spot.y - y);

/** @param {Spot} spot @param {Point} point */
export function contains({ outline = [] }, [x, y]) {
  let isInside = false;
  outline.forEach(([ax, ay], at) => {
    const [bx, by] = outline[(at + 1) % outline.length];
    if (ay > y !== by > y && x < ax + ((bx - ax) * (y - ay)) / (by - ay)) isInside = !isInside;
  });
  return isInside;
}

/** @param {Spot[]} spots @param {Point} point @param {number} reach */
export function nearest(spots, point, reach) {
  let [best, least] = [/** @type {Spot | undefined} */ (undefined), reach];
  for (const spot of spots) {
    const away = distance(spot, point);
    if (away < least) [best, least] = [spot, away];
  }
  return best;
}

/** @param {Grid} grid @param {string[]} kinds */
export const ofKind = (grid, ...kinds) => grid.spots.filter((spot) => kinds.includes(spot.kind));

/**
 * The spots at which a tool can write.
 * @param {Grid} grid @param {Tool} tool
 */
export function spotsFor(grid, tool) {
  const spots = tool.gesture === "rooms" ? ofKind(grid, "cell") : ofKind(grid, ...tool.kinds);
  const listed = tool.places && new Set(tool.places);
  return listed ? spots.filter((spot) => listed.has(spot.name)) : spots;
}

/**
 * The spot that a click means.
 * @param {Spot[]} spots @param {Point} point
 */
export function hit(spots, point) {
  const under = spots.filter((spot) => contains(spot, point));
  const small = spots.filter((spot) => !spot.outline);
  const outside = spots.filter((spot) => spot.outline && spot.kind !== "cell");
  return (
    nearest([...under, ...small], point, under.length ? Infinity : 0.72 * CELL) ??
    nearest(outside, point, 0.55 * CELL)
  );
}

/**
 * The spot that a drag passes. It must come near the middle, so that a line can cut a corner.
 * @param {Spot[]} spots @param {Point} point
 */
export function passed(spots, point) {
  const spot = hit(spots, point);
  const reach = spot?.outline ? Math.max(...spot.outline.map((x) => distance(spot, x))) : 20;
  return spot && distance(spot, point) < 0.62 * reach ? spot : undefined;
}

/**
 * Points along a move of the pointer, which may have skipped cells.
 * @param {Point} a @param {Point} b
 */
export function between(a, b) {
  const count = Math.ceil(Math.hypot(b[0] - a[0], b[1] - a[1]) / 4);
  return Array.from({ length: count }, (_, at) => {
    const share = (at + 1) / count;
    return /** @type {Point} */ ([a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share]);
  });
}

/**
 * The direction that is nearest to a vector. Where there are eight, diagonals must be meant.
 * @param {Spot} spot @param {Point} vector @param {string[]} [among]
 */
export function wayOf(spot, [x, y], among) {
  const ways = Object.entries(spot.ways ?? {}).filter(([way]) => among?.includes(way) ?? true);
  const miss = (/** @type {[string, number]} */ [way, angle]) =>
    Math.acos(Math.cos(angle - Math.atan2(y, x))) + (ways.length === 8 ? 0.2 * way.length : 0);
  return ways.sort((a, b) => miss(a) - miss(b)).at(0)?.[0];
}

/**
 * The next spot for an arrow key.
 * @param {Spot[]} spots @param {Spot} from @param {Point} step
 */
export function neighbour(spots, from, [dx, dy]) {
  let [best, least] = [/** @type {Spot | undefined} */ (undefined), Infinity];
  for (const spot of spots) {
    const [x, y] = [spot.x - from.x, spot.y - from.y];
    const [along, across] = [x * dx + y * dy, Math.abs(x * dy - y * dx)];
    // Edges that cross are half a cell apart both ways, and must be reachable.
    const cost = along + (spot.kind === "edge" ? 0.9 : 2) * across;
    if (along > 2 && across <= along + 2 && cost < least) [best, least] = [spot, cost];
  }
  return best;
}
