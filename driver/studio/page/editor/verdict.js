// The card that says how many solutions the draft has, and chooses what is shown on the board.

/** @import { Editor } from "./state.js" */
import { button, byId, explained, fill, html } from "../dom.js";
import { redrawn } from "./palette.js";
import { shownMarks } from "./stage.js";

const HEADLINES = {
  unique: "Unique",
  multiple: "Several solutions",
  none: "No solution",
  theme: "A theme to fill",
  rules: "A file of rules",
  timeout: "Out of time",
  error: "Needs mending",
  working: "Solving…",
  stopped: "No verdict",
};

/** @param {Editor} editor @returns {keyof typeof HEADLINES} */
function statusOf({ live, view, pending, isOpen }) {
  if (live.status) return live.status;
  if (live.end === "timeout") return "timeout";
  if (live.end === "error" || (view?.problems.length && !pending.length)) return "error";
  return isOpen && !view?.gone ? "working" : "stopped";
}

/** @param {Editor} editor */
export function showVerdict(editor) {
  const [card, headline, details] = ["verdict", "headline", "details"].map((id) =>
    byId(id, HTMLElement),
  );
  const [share, switches] = [byId("share", HTMLElement), redrawn(byId("showing", HTMLElement))];
  editor.on(["result", "closed"], () => {
    const [{ live }, status] = [editor, statusOf(editor)];
    card.dataset.status = status;
    card.dataset.settled = String(Boolean(live.settled));
    card.setAttribute("aria-busy", String(!live.end && status !== "stopped"));
    if (headline.textContent !== HEADLINES[status]) headline.textContent = HEADLINES[status];
    share.style.width = `${100 * (live.share ?? 0)}%`;
    fill(details, ...describe(editor, status));
    const hasTwo = status === "multiple" || status === "working";
    const chosen = !hasTwo && editor.showing !== "off" ? "marks" : editor.showing;
    const shown = editor.jobMarks ? "" : chosen;
    switches([hasTwo, shown, status === "none", status === "unique"], () => {
      const first = status === "none" ? "Clash" : status === "unique" ? "Solution" : "Forced";
      const labels = { marks: first, first: "Solution 1", second: "Solution 2", off: "Clues only" };
      return /** @type {const} */ (["marks", "first", "second", "off"]).map((showing) => {
        const choose = () => {
          [editor.showing, editor.jobMarks] = [showing, null];
          editor.emit("result", null);
        };
        const disabled = !hasTwo && (showing === "first" || showing === "second");
        return button({ "aria-pressed": showing === shown, disabled }, choose, labels[showing]);
      });
    });
  });
}

/** @param {Editor} editor @param {string} status */
function describe(editor, status) {
  const { live, view } = editor;
  const line = (/** @type {(Node | string)[]} */ ...parts) => html("p", {}, ...parts);
  const problems = live.problems ?? (status === "error" ? (view?.problems ?? []) : []);
  const captions = shownMarks(editor)?.captions ?? [];
  const isPair = (editor.showing === "first" || editor.showing === "second") && live.first;
  const unpin = () => editor.edit({ op: "unpin" });
  return [
    live.summary && line(live.summary),
    status === "unique" && !live.breaksPin && line("Proved: there is exactly one solution."),
    status === "theme" && line("Fill, under Assist, chooses them."),
    status === "none" && !live.end && !live.clash && line("Looking for the clues that clash…"),
    live.clash && html("ul", {}, ...live.clash.map((text) => html("li", {}, text))),
    live.breaksPin &&
      line("The pinned solution no longer fits. ", button({ class: "link" }, unpin, "Unpin it")),
    live.end === "timeout" && line(`The search stopped after ${live.seconds} s.`),
    ...problems.slice(0, 1).map((problem) => line(...explained(problem))),
    isPair && html("p", { class: "key" }, "Red: where these two solutions differ."),
    captions.length > 0 &&
      html("p", { class: "key" }, captions.map((x) => x.join(": ")).join(" · ")),
  ];
}
