// The bar at the top: the title, the file's other puzzles, undo and redo. And the side's tabs.

/** @import { Editor } from "./state.js" */
import { byId, fill, html, prose } from "../dom.js";
import { glyph } from "../glyphs.js";
import { hasLooseBorders } from "./borders.js";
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
  editor.on(["view", "stroke", "refused", "gone", "closed"], () => {
    undo.disabled = !editor.canUndo;
    const [label, words] = [byId("saved", HTMLElement), savedOrNot(editor)];
    label.textContent = words;
    label.classList.toggle("unsaved", !words.startsWith("Sav"));
  });
  let done = 0;
  editor.on(["view"], () => {
    const { view, sketch } = editor;
    if (!view) return;
    const isForeign = view.done === done;
    done = view.done;
    [redo.disabled, title.disabled] = [!view.canRedo, !view.sketch];
    const isTyping = document.activeElement === title && (editor.pending.length || !isForeign);
    if (!isTyping) title.value = sketch?.title ?? "";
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

/** @param {Editor} editor */
function savedOrNot(editor) {
  if (editor.isHeld || editor.view?.gone) return "Not saved";
  if (editor.pending.length) return editor.isOpen ? "Saving…" : "Not saved";
  return hasLooseBorders(editor) ? "Grey borders not saved" : "Saved";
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
