// The file's text: a plain field, laid over a coloured copy of it.

/** @import { Problem, View } from "../protocol.js" */
/** @import { Editor } from "./state.js" */
import { button, byId, explained, fill, html } from "../dom.js";

export class TextPane {
  field = byId("text", HTMLTextAreaElement);
  #copy = byId("coloured", HTMLElement);
  #scroller = byId("source", HTMLElement);
  /** The text of each line of the copy. @type {string[]} */ #lines = [];
  /** And how it is coloured. @type {string[]} */ #looks = [];
  /** The revision whose text was last put into the field. */ #base = 0;
  #position = -1;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    editor.on(["view"], () => this.show());
    editor.on(["result"], () => {
      // Some mistakes, such as a number that no answer could give, are found only by solving.
      const { view, live } = editor;
      if (view && !view.problems.length && live.problems && !this.isUnsaved)
        this.#mark({ ...view, problems: live.problems });
    });
    editor.on(["gone", "closed"], () => {
      this.field.readOnly = true;
    });
    editor.on(["change"], () => {
      // Until the text has caught up with the board, typing would undo the stroke.
      const isBehind = editor.pending.some(({ change }) => !["type", "choose"].includes(change.do));
      this.field.readOnly ||= isBehind;
    });
    this.field.addEventListener("input", () => this.#typed());
    this.field.addEventListener("keydown", (event) => this.#indent(event));
    this.field.addEventListener("click", () => this.#followCaret());
  }

  get isUnsaved() {
    return this.editor.isHeld || this.editor.pending.some(({ change }) => change.do === "type");
  }

  show() {
    const { view } = this.editor;
    if (view && this.editor.isHeld) this.field.readOnly = false;
    if (!view || this.isUnsaved) return;
    const lines = (view.lines ?? []).map((runs) => runs.map(([, text]) => text).join(""));
    const changed = lines.findIndex((line, at) => line !== this.#lines[at]);
    const isTyping = document.activeElement === this.field;
    if (this.field.value !== lines.join("\n")) {
      this.field.value = lines.join("\n");
      const caret = lines.slice(0, changed < 0 ? undefined : changed + 1).join("\n").length;
      if (isTyping) this.field.setSelectionRange(caret, caret);
    }
    [this.#base, this.#lines, this.field.readOnly] = [
      view.revision,
      lines,
      !view.lines || view.gone || this.editor.pending.length > 0,
    ];
    this.#mark(view);
    if (view.position !== this.#position && !isTyping) {
      const top = this.#copy.children[(view.puzzles[view.position]?.line ?? 1) - 1];
      if (view.position && top instanceof HTMLElement) this.#scroller.scrollTop = top.offsetTop - 8;
    } else if (!isTyping) {
      this.#copy.children[changed]?.scrollIntoView({ block: "nearest", inline: "start" });
    }
    this.#position = view.position;
  }

  /** @param {View} view */
  #mark(view) {
    this.#colour(view);
    fill(byId("problems", HTMLElement), ...view.problems.map((problem) => this.#problem(problem)));
  }

  /**
   * Redraws only the lines that differ.
   * @param {View} view
   */
  #colour({ lines, problems, puzzles, position }) {
    const { line: first = 1, lines: count = Infinity } =
      (puzzles.length > 1 && puzzles[position]) || {};
    this.#looks = (lines ?? []).map((runs, at) => {
      const mistake = problems.find(({ line }) => line === at + 1)?.message;
      const isOther = at + 1 < first || at + 1 >= first + count;
      const look = JSON.stringify([runs, mistake, isOther]);
      if (look !== this.#looks[at]) {
        const spans = runs.map(([names, text]) =>
          names ? html("span", { class: names }, text) : text,
        );
        const classes = `${mistake ? "mistaken" : ""} ${isOther ? "other" : ""}`;
        const row = html("div", { class: classes, "data-mistake": mistake }, ...spans);
        const old = this.#copy.children[at];
        if (old) old.replaceWith(row);
        else this.#copy.append(row);
      }
      return look;
    });
    while (this.#copy.children.length > this.#looks.length) this.#copy.lastChild?.remove();
  }

  /** The lines that were typed in stay plain until the server has coloured them. */
  #typed() {
    const [old, lines] = [this.#lines, this.field.value.split("\n")];
    let [start, kept] = [0, 0];
    const most = Math.min(old.length, lines.length);
    while (start < most && old[start] === lines[start]) start++;
    while (kept < most - start && old.at(-1 - kept) === lines.at(-1 - kept)) kept++;
    const fresh = lines.slice(start, lines.length - kept);
    const rows = [...this.#copy.children];
    for (const row of rows.slice(start, old.length - kept)) row.remove();
    for (const text of fresh)
      this.#copy.insertBefore(html("div", {}, text), rows[old.length - kept] ?? null);
    this.#looks.splice(start, old.length - kept - start, ...fresh.map(() => ""));
    this.#lines = lines;
    if (!this.editor.isHeld) this.editor.change({ do: "type", text: this.field.value }, this.#base);
  }

  /**
   * Enter keeps the indentation, and deepens it after a colon.
   * @param {KeyboardEvent} event
   */
  #indent(event) {
    const { value, selectionStart, selectionEnd, readOnly } = this.field;
    if (event.key !== "Enter" || event.isComposing || readOnly) return;
    event.preventDefault();
    const line = value.slice(0, selectionStart).split("\n").at(-1) ?? "";
    const indent = line.replace(/\S.*/, "") + (line.endsWith(":") ? "    " : "");
    this.field.setRangeText(`\n${indent}`, selectionStart, selectionEnd, "end");
    this.#typed();
    const row = this.field.value.slice(0, this.field.selectionStart).split("\n").length - 1;
    this.#copy.children[row]?.scrollIntoView({ block: "nearest", inline: "start" });
  }

  /** A click in another puzzle's text brings that puzzle to the board. */
  #followCaret() {
    const { view } = this.editor;
    const line = this.field.value.slice(0, this.field.selectionStart).split("\n").length;
    const position =
      view?.puzzles.findIndex((x) => x.line <= line && line < x.line + x.lines) ?? -1;
    if (position >= 0 && position !== view?.position)
      this.editor.change({ do: "choose", position });
  }

  /** @param {Problem} problem */
  #problem(problem) {
    const { line } = problem;
    const visit = () => {
      const caret = this.#lines.slice(0, line ?? 0).join("\n").length;
      this.field.focus({ preventScroll: true });
      this.field.setSelectionRange(caret, caret);
      this.#copy.children[(line ?? 1) - 1]?.scrollIntoView({ block: "center" });
    };
    return html(
      "p",
      {},
      line !== null && button({ class: "link" }, visit, `Line ${line}`),
      " ",
      ...explained(problem),
    );
  }
}
