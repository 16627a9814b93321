// The bar at the top: the title, the file's other puzzles, undo and redo. And the side's tabs.

/** @import { Editor } from "./state.js" */
import { byId, fill, html, prose } from "../dom.js";
import { glyph } from "../glyphs.js";
import { redrawn } from "./palette.js";

/** @param {Editor} editor */
export function showHeader(editor) {
  const [title, puzzles] = [byId("title", HTMLInputElement), byId("puzzles", HTMLSelectElement)];
  const [options, rules] = [redrawn(puzzles), redrawn(byId("rules", HTMLElement))];
  const [undo, redo] = /** @type {const} */ (["undo", "redo"]).map((way) => {
    const element = byId(way, HTMLButtonElement);
    fill(element, glyph(way));
    element.addEventListener("click", () =>
      way === "undo" ? editor.undo() : editor.change({ do: way }),
    );
    return element;
  });
  byId("file", HTMLElement).textContent = editor.file;
  title.addEventListener("input", () => editor.edit({ op: "title", title: title.value }));
  title.addEventListener(
    "keydown",
    ({ key }) => key === "Enter" && byId("stage", HTMLElement).focus(),
  );
  puzzles.addEventListener("change", () =>
    editor.change({ do: "choose", position: puzzles.selectedIndex }),
  );
  editor.on(["view", "stroke", "closed"], () => {
    undo.disabled = !editor.canUndo;
    const isSaved = !editor.pending.length;
    byId("saved", HTMLElement).textContent = isSaved
      ? "Saved"
      : editor.isOpen
        ? "Saving…"
        : "Not saved";
  });
  editor.on(["view"], () => {
    const { view, sketch } = editor;
    if (!view) return;
    [redo.disabled, title.disabled] = [!view.canRedo, !view.sketch];
    if (document.activeElement !== title) title.value = sketch?.title ?? "";
    document.title = `${sketch?.title || editor.file} · pzc studio`;
    byId("genre", HTMLElement).textContent = sketch?.genre ?? "";
    const titles = view.puzzles.map((puzzle, at) => `${at + 1}. ${puzzle.title}`);
    options(titles, () => titles.map((text) => html("option", {}, text)));
    [puzzles.selectedIndex, puzzles.hidden] = [view.position, titles.length < 2];
    rules(sketch?.rules ?? [], () =>
      (sketch?.rules ?? []).map((text) => html("p", {}, ...prose(text))),
    );
    const address = `?${new URLSearchParams({ file: editor.file, puzzle: String(view.position) })}`;
    if (address !== location.search) history.replaceState(null, "", address);
  });
}

export function switchTabs() {
  const tabs = [...document.querySelectorAll("[role=tab]")];
  for (const tab of tabs) {
    tab.addEventListener("click", () => {
      for (const each of tabs) {
        each.setAttribute("aria-selected", String(each === tab));
        byId(each.getAttribute("aria-controls") ?? "", HTMLElement).hidden = each !== tab;
      }
    });
  }
}
