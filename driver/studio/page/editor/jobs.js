// The Assist and Export tabs: longer work, with its progress, a way to cancel it, and its result.

/** @import { Job, Outcome } from "../protocol.js" */
/** @import { Editor } from "./state.js" */
import { button, byId, download, explained, fill, html, prose } from "../dom.js";

/** @param {Editor} editor */
export function offerJobs(editor) {
  const [panel, stage, clock, outcome] = ["progress", "stage-words", "clock", "outcome"].map((id) =>
    byId(id, HTMLElement),
  );
  let timer = 0;
  const stop = () => {
    clearInterval(timer);
    panel.hidden = true;
  };
  const start = (/** @type {Job} */ job) => {
    const began = performance.now();
    stop();
    editor.start(job);
    fill(outcome);
    [stage.textContent, clock.textContent, panel.hidden] = ["Starting", "", false];
    timer = setInterval(() => {
      clock.textContent = `${Math.round((performance.now() - began) / 1000)} s`;
    }, 1000);
  };
  for (const element of document.querySelectorAll("button[data-job]")) {
    if (!(element instanceof HTMLElement)) continue;
    element.addEventListener("click", () => {
      const { job: name = "", format } = element.dataset;
      const [difficulty, symmetry] = ["difficulty", "symmetry"].map(
        (id) => byId(id, HTMLSelectElement).value,
      );
      const [solution, seed] = [
        byId("with-solution", HTMLInputElement).checked,
        Math.floor(Math.random() * 1e9),
      ];
      if (editor.canDraw) start({ name, format, solution, difficulty, symmetry, seed });
    });
  }
  byId("cancel", HTMLElement).addEventListener("click", () => {
    editor.start(null);
    stop();
    fill(outcome, html("p", {}, "Cancelled. Nothing was changed."));
  });
  editor.on(["change", "closed"], () => {
    fill(outcome, !panel.hidden && html("p", {}, "Stopped, since the puzzle changed."));
    stop();
  });
  editor.on(["job"], (found) => {
    if (editor.job?.name === "try") return stop();
    if (found.stage) stage.textContent = found.stage;
    if (!found.end) return;
    stop();
    fill(outcome, ...present(editor, found));
  });
}

/** @param {Editor} editor @param {Outcome} found */
function present(
  editor,
  { summary, lines = [], problems = [], marks, page, link, download: file },
) {
  const name = `${editor.file.replace(/^.*\/|\.pz$/gi, "")}${file?.ending}`;
  if (file)
    download(
      name,
      Uint8Array.from(atob(file.data), (sign) => sign.charCodeAt(0)),
    );
  if (marks) {
    editor.jobMarks = marks;
    editor.emit("result", null);
  }
  if (page) showPath(page, summary ?? "");
  return [
    summary && html("p", {}, summary),
    file && html("p", {}, `Downloaded ${name}.`),
    page &&
      html(
        "p",
        {},
        button({}, () => showPath(page, summary ?? ""), "Show the steps again"),
      ),
    link && linkField(link),
    lines.length > 0 && html("ul", {}, ...lines.map((line) => html("li", {}, ...prose(line)))),
    ...problems.map((problem) => html("p", { class: "failure" }, ...explained(problem))),
  ];
}

/** @param {string} page @param {string} summary */
function showPath(page, summary) {
  const frame = html("iframe", { src: page, title: "Solve path", sandbox: "allow-scripts" });
  frame.addEventListener("load", () => frame.focus());
  byId("grade", HTMLElement).textContent = summary;
  fill(byId("path-frame", HTMLElement), frame);
  byId("path", HTMLDialogElement).showModal();
}

/** @param {string} link */
function linkField(link) {
  const field = html("input", { type: "text", readonly: true, value: link, "aria-label": "Link" });
  field.addEventListener("focus", () => field.select());
  const copy = button(
    {},
    async () => {
      await navigator.clipboard.writeText(link);
      copy.textContent = "Copied";
    },
    "Copy",
  );
  const open = html(
    "a",
    { class: "button", href: link, target: "_blank", rel: "noreferrer" },
    "Open",
  );
  return html("div", { class: "row" }, field, copy, open);
}
