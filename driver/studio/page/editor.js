// The editor's page. Each part listens to the one `Editor`, which speaks to the server.

import { button, byId, fill } from "./dom.js";
import { showForms } from "./editor/forms.js";
import { showHeader, switchTabs } from "./editor/header.js";
import { listenToKeys, listenToPointer } from "./editor/input.js";
import { offerJobs } from "./editor/jobs.js";
import { showMessages } from "./editor/messages.js";
import { showPalette } from "./editor/palette.js";
import { Stage } from "./editor/stage.js";
import { Editor } from "./editor/state.js";
import { TextPane } from "./editor/text.js";
import { showToolbar } from "./editor/toolbar.js";
import { showTrials } from "./editor/trials.js";
import { showVerdict } from "./editor/verdict.js";
import { glyph } from "./glyphs.js";

const query = new URLSearchParams(location.search);
const editor = new Editor(query.get("file") ?? "", query.get("puzzle") ?? "0");

showHeader(editor);
showPalette(editor);
showForms(editor);
showToolbar(editor);
showVerdict(editor);
offerJobs(editor);
showTrials(editor);
switchTabs();
showMessages(editor, new TextPane(editor));

const stage = new Stage(editor);
listenToPointer(editor, stage);
listenToKeys(editor, stage);
stage.element.focus();

fill(
  byId("zoom", HTMLElement),
  button({ class: "quiet", title: "Zoom out" }, () => stage.zoomBy(1 / 1.4), glyph("minus")),
  button({ class: "quiet", title: "Zoom in" }, () => stage.zoomBy(1.4), glyph("plus")),
  button({ class: "quiet", title: "Fit the window" }, () => stage.zoomBy(0), glyph("fit")),
);
byId("help-button", HTMLElement).addEventListener("click", () =>
  byId("help", HTMLDialogElement).showModal(),
);
for (const closer of document.querySelectorAll("dialog .close")) {
  fill(closer, glyph("close"));
  closer.addEventListener("click", () => closer.closest("dialog")?.close());
}
// A page that the browser kept for its Back button has lost its line to the server.
addEventListener("pageshow", (event) => event.persisted && location.reload());
