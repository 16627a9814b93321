// The givens that have no place on the board: settings, tables, and banks of pieces or words.

/** @import { Attributes } from "../dom.js" */
/** @import { Grid, Tool } from "../protocol.js" */
/** @import { Editor } from "./state.js" */
import { button, byId, html, spoken } from "../dom.js";
import { glyph } from "../glyphs.js";
import { put } from "./actions.js";
import { outlined, piecePad, sketchPad } from "./pads.js";
import { redrawn } from "./palette.js";

/**
 * A field whose text counts on Enter, or when it is left.
 * @param {Attributes} attributes @param {string} value @param {(text: string) => void} keep
 */
export function textField(attributes, value, keep) {
  const field = html("input", {
    type: "text",
    spellcheck: "false",
    autocomplete: "off",
    ...attributes,
    value,
  });
  field.addEventListener("change", () => keep(field.value.trim()));
  return field;
}

/** @param {Editor} editor */
export function showForms(editor) {
  const element = byId("forms", HTMLElement);
  const forms = redrawn(element);
  /** The cells of the piece that is being drawn. @type {Set<string>} */
  const piece = new Set();
  editor.on(["view", "tool"], () => {
    const { grid, tool: held } = editor;
    if (!grid) return;
    const tools = grid.tools.filter(
      (tool) => !tool.kinds.length || (tool === held && ["piece", "sketch"].includes(tool.input)),
    );
    const focused = element.contains(document.activeElement) && document.activeElement;
    forms([grid.prefix, grid.kind, tools], () =>
      tools.map((tool) => form(editor, grid, tool, piece)),
    );
    // A field that was being typed in is a new element now.
    if (focused instanceof HTMLInputElement && !focused.isConnected) {
      const heir = [...element.querySelectorAll("input")].find((x) => x.name === focused.name);
      if (heir && focused.value !== focused.defaultValue) heir.value = focused.value;
      heir?.focus();
    }
  });
}

/** @param {Editor} editor @param {Grid} grid @param {Tool} tool @param {Set<string>} piece */
function form(editor, grid, tool, piece) {
  const { name, gesture, input } = tool;
  const set = (/** @type {string} */ word) =>
    editor.edit({ op: "set", name, words: word ? [word] : [] });
  const attributes = { "data-form": name, title: tool.sentence };
  if (gesture === "setting" && input !== "piece") {
    const control = valueControl(tool, name, tool.words[""] ?? "", set);
    return html(
      "label",
      { class: "setting", ...attributes },
      html("span", {}, spoken(name)),
      control,
    );
  }
  const section = html("section", attributes, html("h2", {}, spoken(name)));
  if (gesture === "bank") {
    section.append(...bank(editor, grid, tool, piece));
  } else if (gesture === "table") {
    for (const place of tool.places ?? []) {
      const write = (/** @type {string} */ word) =>
        editor.edit({ op: "write", name, words: { [place]: word || null } });
      const control = valueControl(tool, `${name} ${place}`, tool.words[place] ?? "", write);
      section.append(html("label", { class: "setting" }, html("span", {}, place), control));
    }
  } else if (input === "sketch") {
    section.append(...sketchPad((word) => put(editor, editor.tool ?? tool, word)));
  } else {
    const use =
      gesture === "setting"
        ? set
        : (/** @type {string} */ x) => put(editor, editor.tool ?? tool, x);
    section.append(
      ...piecePad(grid, piece, gesture === "setting" ? "Use this piece" : "Put at the cursor", use),
    );
  }
  return section;
}

/**
 * @param {Tool} tool @param {string} name @param {string} word @param {(word: string) => void} keep
 */
function valueControl(tool, name, word, keep) {
  const isSetting = tool.gesture === "setting";
  if (tool.input === "mark") {
    const box = html("input", {
      type: "checkbox",
      name,
      checked: isSetting ? tool.usual === "true" : word === "#",
    });
    box.addEventListener("change", () =>
      keep(isSetting ? String(box.checked) : box.checked ? "#" : ""),
    );
    return box;
  }
  if (tool.input !== "choice") return textField({ name, placeholder: tool.usual }, word, keep);
  const words = new Set(["", ...tool.choices.map((choice) => choice.word), word]);
  const list = html(
    "select",
    { name },
    ...[...words].map((x) => html("option", { selected: x === word }, x)),
  );
  list.addEventListener("change", () => keep(list.value));
  return list;
}

/** @param {Editor} editor @param {Grid} grid @param {Tool} tool @param {Set<string>} piece */
function bank(editor, grid, tool, piece) {
  const { name, items = [] } = tool;
  // An edit that is on its way has the newest list.
  const words = () => {
    const sent = editor.unconfirmed().findLast((edit) => edit.op === "set" && edit.name === name);
    return sent?.op === "set"
      ? sent.words
      : items.flatMap(({ word, count }) => Array(count).fill(word));
  };
  const add = (/** @type {string[]} */ ...more) =>
    editor.edit({ op: "set", name, words: [...words(), ...more] });
  // In a list, the order counts, and one word may stand in several rows.
  const recount = (/** @type {number} */ row, /** @type {boolean} */ more) => {
    const [list, { word }] = [words(), items[row]];
    const start = items.slice(0, row).reduce((sum, { count }) => sum + count, 0);
    const at = list[start] === word ? start : list.indexOf(word);
    if (at < 0) return;
    editor.edit({
      op: "set",
      name,
      words: more ? list.toSpliced(at, 0, word) : list.toSpliced(at, 1),
    });
  };
  const rows = items.map(({ word, count, outlines }, row) =>
    html(
      "div",
      { class: "stepper", "data-item": word },
      html("span", { title: word }, outlines ? outlined(outlines) : word),
      button({ class: "quiet", title: "One fewer" }, () => recount(row, false), glyph("minus")),
      html("b", {}, String(count)),
      button({ class: "quiet", title: "One more" }, () => recount(row, true), glyph("plus")),
    ),
  );
  const clear = button(
    { class: "chip" },
    () => editor.edit({ op: "set", name, words: [] }),
    "Empty",
  );
  if (tool.input === "piece") {
    const sets = ["tetrominoes", "pentominoes"].map((x) =>
      button({ class: "chip" }, () => add(x), `+ ${x}`),
    );
    return [
      ...rows,
      ...piecePad(grid, piece, "Add this piece", add),
      html("div", { class: "chips" }, ...sets, clear),
    ];
  }
  const field = textField(
    { name, placeholder: "Add, then Enter", "aria-label": `Add to ${name}` },
    "",
    (text) => {
      field.value = "";
      if (text) add(...text.split(";").filter((item) => item.trim()));
    },
  );
  return [...rows, field, html("div", { class: "chips" }, clear)];
}
