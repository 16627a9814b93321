// "What fits?": tries each value at the cursor, and offers those that leave a solution.

/** @import { Edit, Tool } from "../protocol.js" */
/** @import { Editor } from "./state.js" */
import { button, byId, explained, fill, html } from "../dom.js";
import { isFigure, selectedSlots, withValue } from "./actions.js";

// The numbers that are tried where the genre tells no largest. Sums are larger than counts.
const [MOST_IN_A_CELL, MOST_ELSEWHERE] = [20, 45];

/** @param {Tool} tool */
export const canTry = (tool) =>
  (tool.gesture === "place" || isFigure(tool)) && ["number", "choice"].includes(tool.input);

/** @param {Editor} editor */
export function tryValues(editor) {
  const { tool, grid } = editor;
  if (!tool || !grid || !canTry(tool)) return;
  const place = selectedSlots(editor, tool).at(-1);
  if (place === undefined) return editor.emit("notice", "First click the place that you mean.");
  const isInCell = tool.kinds.includes("cell") && !tool.parts;
  const most = Math.min(tool.most ?? (isInCell ? MOST_IN_A_CELL : MOST_ELSEWHERE), 99);
  const numbers = Array.from({ length: most + 1 }, (_, number) => String(number));
  const values = tool.input === "choice" ? tool.choices.map(({ word }) => word) : numbers;
  const old = editor.wordsOf(tool).get(place) ?? "";
  const edits = values.map((value) => {
    const words = { [place]: withValue(editor, tool, old, value) };
    return /** @type {Edit} */ ({ op: "write", grid: grid.prefix, name: tool.name, words });
  });
  editor.start({ name: "try", edits, values, place });
}

/** @param {Editor} editor */
export function showTrials(editor) {
  const strip = byId("trials", HTMLElement);
  const close = () => editor.start(null);
  editor.on(["change", "closed"], () => fill(strip));
  editor.on(["job"], ({ verdicts = [], end, problems = [] }) => {
    const { name, edits = [], values = [], place } = editor.job ?? {};
    if (name !== "try") return fill(strip);
    const offers = verdicts.map((status, at) => {
      const title = status === "unique" ? "Makes it unique" : "Leaves several solutions";
      const take = () => {
        editor.take(edits[at].grid ?? "", editor.toolName);
        editor.edit(edits[at]);
      };
      return status !== "none" && button({ "data-status": status, title }, take, values[at]);
    });
    const tried = /^\d/.test(values[0]) ? `0–${values.at(-1)}` : "its kinds";
    const best = verdicts.includes("unique") ? "Green makes it unique." : "";
    const ending = offers.some(Boolean) ? best : "None leaves a solution.";
    fill(
      strip,
      html("span", {}, `At ${place}, of ${tried}:`),
      ...offers,
      html("span", {}, ...(problems.length ? explained(problems[0]) : [end ? ending : "Trying…"])),
      button({ class: "quiet" }, close, end ? "Close" : "Cancel"),
    );
  });
}
