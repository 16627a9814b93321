// The folder's puzzles, each with its picture and its verdict.

/** @import { Genre } from "./server.js" */
import { byId, fill, html, spoken } from "../dom.js";
import { address, ask, showPicture, told, whenSeen } from "./server.js";

/** @type {Record<string, string>} */
const VERDICTS = {
  unique: "Unique",
  multiple: "Several",
  none: "No solution",
  mismatch: "Wrong pin",
  theme: "To fill",
  timeout: "Undecided",
  error: "Needs mending",
  rules: "Rules",
};
const [draw, judge] = [whenSeen(), whenSeen()];

/** @param {(genres: Genre[]) => void} offer gets the genres that the files define */
export async function showFiles(offer) {
  const list = byId("files", HTMLElement);
  /** @type {{folder: string, files: string[], only: string}} */
  const { folder, files, only } = await ask("files");
  // A studio that was started on one file opens it, unless the author has come back from there.
  if (only && !document.referrer) return location.replace(address("editor.html", { file: only }));
  byId("folder", HTMLElement).textContent = folder;
  const rows = files.map((file) => row(file, 0, file, "").element);
  const none = html("p", { class: "empty" }, "None yet. Choose a genre, or paste a puzzle below.");
  fill(list, ...(rows.length ? rows : [none]));
  for (const [at, file] of files.entries()) rows[at].replaceWith(...(await surveyed(file, offer)));
}

/** @param {string} file @param {(genres: Genre[]) => void} offer */
async function surveyed(file, offer) {
  try {
    /** @type {{puzzles: {title: string, genre: string}[], genres: Genre[]}} */
    const { puzzles, genres } = await ask("survey", { file });
    if (genres.length) offer(genres.map((genre) => ({ ...genre, family: "yours", home: file })));
    if (!puzzles.length)
      return [row(file, 0, file, genres.map(({ name }) => name).join(", "), "rules").element];
    return puzzles.map(({ title, genre }, position) => {
      const about = [spoken(genre), title && file].filter(Boolean).join(" · ");
      const { element, frame, say } = row(file, position, title || file, about);
      const query = { file, puzzle: String(position) };
      draw(frame, () => showPicture(frame, address("api/thumbnail", query)));
      judge(element, () =>
        ask("verdict", query).then(
          ({ status }) => say(status),
          () => say("error"),
        ),
      );
      return element;
    });
  } catch (failure) {
    return [
      row(file, 0, file, html("span", {}, ...told(failure)).textContent ?? "", "error").element,
    ];
  }
}

/** @param {string} file @param {number} position @param {string} title @param {string} about */
function row(file, position, title, about, status = "") {
  const [frame, verdict] = [
    html("span", { class: "thumbnail" }),
    html("span", { class: "verdict" }),
  ];
  const say = (/** @type {string} */ found) => {
    [verdict.dataset.status, verdict.textContent] = [found, VERDICTS[found] ?? "…"];
  };
  say(status);
  const href = address("editor.html", { file, puzzle: String(position) });
  const words = html(
    "span",
    { class: "words" },
    html("b", {}, title),
    html("small", { title: about }, about),
  );
  return { element: html("a", { class: "puzzle", href }, frame, words, verdict), frame, say };
}
