// Passing notices, and the banner for what needs the author's decision.

/** @import { Child } from "../dom.js" */
/** @import { Editor } from "./state.js" */
/** @import { TextPane } from "./text.js" */
import { button, byId, download, explained, fill, html, prose } from "../dom.js";
import { hasLooseBorders } from "./borders.js";

const NOTICE_MILLISECONDS = 7000;

/** @param {Editor} editor @param {TextPane} pane */
export function showMessages(editor, pane) {
  const [notice, banner] = [byId("notice", HTMLElement), byId("banner", HTMLElement)];
  let timer = 0;
  const tell = (/** @type {string} */ kind, /** @type {Child[]} */ parts) => {
    fill(notice, html("p", { class: kind }, ...parts));
    clearTimeout(timer);
    timer = setTimeout(() => fill(notice), NOTICE_MILLISECONDS);
  };
  const keepMine = () => {
    const name = editor.file.replace(/^.*\/|\.pz$/gi, "");
    return button({}, () => download(`${name}-unsaved.pz`, pane.field.value), "Download my text");
  };
  const discard = () => {
    editor.isHeld = false;
    editor.emit("view", null);
    editor.emit("result", null);
  };
  editor.on(["notice"], (text) => tell("", prose(text)));
  editor.on(["refused"], ({ typed, problems: [problem] }) => {
    if (!typed) return tell("failure", explained(problem));
    const words = html(
      "p",
      {},
      ...explained(problem),
      " What you typed is still in the text pane.",
    );
    fill(banner, words, keepMine(), button({}, discard, "Take the file’s text"));
  });
  editor.on(["gone"], ([problem]) => {
    fill(banner, html("p", {}, ...explained(problem)), editor.view && keepMine());
  });
  editor.on(["view"], () => {
    if (!editor.isHeld && !editor.view?.gone) fill(banner);
  });
  editor.on(["closed"], () => {
    const words = `The studio has stopped. ${loss(editor)} Run \`pzc studio\` again to go on.`;
    if (editor.view) fill(banner, html("p", {}, ...prose(words)), pane.isUnsaved && keepMine());
  });
  addEventListener("beforeunload", (event) => {
    if (editor.isHeld || hasLooseBorders(editor)) event.preventDefault();
  });
}

/** @param {Editor} editor */
function loss(editor) {
  if (editor.isHeld || editor.view?.gone) return "The text that you see is not saved.";
  if (editor.pending.length) return "Your last edit may not be saved.";
  return hasLooseBorders(editor) ? "The grey borders are not saved." : "All your edits are saved.";
}
