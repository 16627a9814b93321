// Connects the pointer and the keyboard to the stage.

/** @import { Point, Spot, Tool } from "../protocol.js" */
/** @import { Gesture } from "./gestures.js" */
/** @import { Sheet, Stage } from "./stage.js" */
/** @import { Editor } from "./state.js" */
import { byId, fill } from "../dom.js";
import { rewrite, selectedSlots } from "./actions.js";
import { between, CELL, hit, spotsFor } from "./geometry.js";
import { begin, borderAt } from "./gestures.js";
import { onKey, toolAcross } from "./keys.js";
import { shapeOf } from "./overlay.js";
import { drawingTools } from "./state.js";

/**
 * The tool and the spot that a press here would use.
 * @param {Editor} editor @param {Sheet} sheet @param {Point} point
 */
function target(editor, { grid }, point) {
  const tools = drawingTools(grid);
  const tool = tools.find(({ name }) => name === editor.tool?.name) ?? tools[0];
  if (!tool) return undefined;
  const spot =
    (tool.gesture === "rooms" && borderAt(grid, point)) || hit(spotsFor(grid, tool), point);
  return spot
    ? { tool: toolForHalf(tools, tool, spot, point), spot }
    : (toolAcross(grid, tool, (spots) => hit(spots, point)) ?? { tool, spot });
}

/**
 * In a cell with a diagonal, the half that is pressed chooses between two tools.
 * @param {Tool[]} tools @param {Tool} tool @param {Spot} spot @param {Point} point
 */
function toolForHalf(tools, tool, spot, [x, y]) {
  const above = x - spot.x - (y - spot.y);
  const half = above > 0 ? "e" : "s";
  if (!tool.half || tool.half === half || Math.abs(above) < 0.1 * CELL) return tool;
  return tools.find((other) => other.half === half && other.kinds.includes(spot.kind)) ?? tool;
}

/** @param {Editor} editor @param {Stage} stage */
export function listenToPointer(editor, stage) {
  /** @type {{gesture: Gesture, sheet: Sheet, last: Point} | null} */
  let drag = null;
  const { element } = stage;
  const finish = (/** @type {boolean} */ isMeant) => {
    if (isMeant) drag?.gesture.end();
    [drag, editor.stroke] = [null, null];
    editor.emit("stroke", null);
  };
  element.addEventListener("pointerdown", (event) => {
    const sheet = stage.sheetAt(event);
    if (drag || !editor.canDraw || event.button === 1 || event.target === element) return;
    const point = sheet && stage.pointIn(sheet, event);
    const found = point && target(editor, sheet, point);
    if (!found) return editor.select([]);
    if (found.tool !== editor.tool) editor.select([]); // so that this is no second click
    editor.take(sheet.grid.prefix, found.tool.name);
    const [erases, adds] = [event.button === 2, event.shiftKey || event.ctrlKey || event.metaKey];
    const gesture = begin({ editor, grid: sheet.grid, tool: found.tool, point, erases, adds });
    drag = gesture ? { gesture, sheet, last: point } : null;
    element.setPointerCapture(event.pointerId);
    stage.hover.remove();
  });
  element.addEventListener("pointermove", (event) => {
    const sheet = drag?.sheet ?? stage.sheetAt(event);
    if (!sheet || !editor.canDraw) return stage.hover.remove();
    const point = stage.pointIn(sheet, event);
    if (drag) {
      for (const each of between(drag.last, point)) drag.gesture.move(each);
      drag.last = point;
      return;
    }
    const spot = target(editor, sheet, point)?.spot;
    fill(stage.hover, spot && shapeOf({ ...spot, name: "" }, "hover"));
    if (stage.hover.parentNode !== sheet.group) sheet.group.append(stage.hover);
  });
  element.addEventListener("pointerup", () => finish(true));
  element.addEventListener("pointercancel", () => finish(false));
  element.addEventListener("pointerleave", () => stage.hover.remove());
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    stage.zoomBy(Math.exp(-event.deltaY / 400));
  });
}

/** @param {Editor} editor @param {Stage} stage */
export function listenToKeys(editor, stage) {
  const openField = valueField(editor, stage);
  document.addEventListener("keydown", (event) => {
    const { key, target: focused } = event;
    if (focused instanceof HTMLInputElement || document.querySelector("dialog[open]")) return;
    const isAltGraph = event.getModifierState("AltGraph") || (event.ctrlKey && event.altKey);
    if ((event.ctrlKey || event.metaKey) && !isAltGraph) {
      // A keyboard of another script has no Z, so there the key's place counts.
      const letter = (/^[ -~]/.test(key) ? key : event.code.replace("Key", "")).toLowerCase();
      if (!["z", "y", "s"].includes(letter)) return;
      event.preventDefault();
      if (letter === "s") editor.emit("notice", "Each edit is saved as you make it.");
      else if (letter === "y" || event.shiftKey) editor.change({ do: "redo" });
      else editor.undo();
    } else if (key === "Escape" && focused === stage.element) {
      // The first clears the cursor, and the second frees Tab from choosing tools.
      if (editor.selection.length) editor.select([]);
      else byId("text", HTMLElement).focus();
    } else if (focused === stage.element || (focused === document.body && key !== "Tab")) {
      if (onKey(editor, event, openField)) event.preventDefault();
    }
  });
  // After a click on a button, the keys go on serving the board.
  document.addEventListener("click", (event) => {
    const isButton = event.target instanceof Element && event.target.closest("button");
    const isLeft =
      document.activeElement?.matches("button, body") && !document.querySelector("dialog[open]");
    if (isButton && event.detail && isLeft) stage.element.focus();
  });
}

/**
 * A field at the cursor, for a whole word. Gives the function that opens it.
 * @param {Editor} editor @param {Stage} stage
 */
function valueField(editor, stage) {
  const field = byId("value", HTMLInputElement);
  const close = (/** @type {boolean} */ keeps) => {
    if (field.hidden) return;
    field.hidden = true;
    if (keeps && editor.tool) rewrite(editor, editor.tool, () => field.value.trim() || null);
    editor.select(editor.selection, editor.figure);
    stage.element.focus();
  };
  field.addEventListener("keydown", ({ key }) => {
    if (key === "Enter" || key === "Escape") close(key === "Enter");
  });
  field.addEventListener("blur", () => close(true));
  stage.element.addEventListener("pointerdown", () => close(true), { capture: true });
  return (start = "") => {
    const cursor = [...stage.element.querySelectorAll(".cursor")].at(-1)?.getBoundingClientRect();
    if (!cursor || !editor.tool) return;
    const old = editor.wordsOf(editor.tool).get(selectedSlots(editor, editor.tool)[0]);
    field.value = start || (old ?? "");
    field.style.left = `${cursor.left + cursor.width / 2}px`;
    field.style.top = `${cursor.top + cursor.height / 2}px`;
    field.hidden = false;
    field.focus();
    if (!start) field.select();
  };
}
