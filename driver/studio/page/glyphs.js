// The small line drawings on buttons.

import { svg } from "./dom.js";

const PATHS = {
  undo: "M7 4 3 8l4 4M3 8h9a4.5 4.5 0 0 1 0 9H8",
  redo: "m13 4 4 4-4 4M17 8H8a4.5 4.5 0 0 0 0 9h4",
  left: "M4 3.5V8h4.5M4.3 8A6.3 6.3 0 1 1 4 12",
  right: "M16 3.5V8h-4.5M15.7 8A6.3 6.3 0 1 0 16 12",
  mirror: "M10 2v2m0 2.5v2m0 3v2m0 2.5v2M7 5v10H2zM13 5v10h5z",
  flip: "M2 10h2m2.5 0h2m3 0h2m2.5 0h2M5 7h10V2zM5 13h10v5z",
  plus: "M5 10h10M10 5v10",
  minus: "M5 10h10",
  fit: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4",
  holes: "M3 3h9v5h5v9H3zM3 8h9v9M3 12.5h14M7.5 3v14",
  pick: "M5 18V3m0 1h10l-2.5 3.5L15 11H5",
  erase: "m8 16-4.5-4.5L11 4l6 6-6 6zM7 8l6 6M8 16h9",
  clear: "M4 6h12M8 6V3.5h4V6M5.5 6l.7 10.5h7.6L14.5 6M8.5 9v5M11.5 9v5",
  close: "m5 5 10 10M15 5 5 15",
};

/** @param {keyof typeof PATHS} name */
export function glyph(name) {
  const attributes = { class: "glyph", viewBox: "0 0 20 20", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
