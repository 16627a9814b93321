// The dialog that starts a puzzle: the genre's rules, a title and a board.

/** @import { Genre } from "./server.js" */
import { byId, fill, html, prose } from "../dom.js";
import { glyph } from "../glyphs.js";
import { address, ask, create, showPicture, told } from "./server.js";

const KINDS = ["square", "hex", "triangle", "torus", "polar", "quartered"];
const [dialog, complaint] = [byId("new", HTMLDialogElement), byId("new-problem", HTMLElement)];
const kind = byId("new-kind", HTMLSelectElement);
const [title, rows, columns] = ["title", "rows", "columns"].map((id) =>
  byId(`new-${id}`, HTMLInputElement),
);

fill(byId("new-close", HTMLElement), glyph("close"));
byId("new-close", HTMLElement).addEventListener("click", () => dialog.close());
kind.addEventListener("change", () => {
  rows.disabled = columns.disabled = !kind.value;
});

/** @param {Genre} genre */
export async function offerNew({ name, home = "" }) {
  const [picture, example] = [byId("new-picture", HTMLElement), byId("new-example", HTMLElement)];
  const unknown = { title: name, rules: [], board: "", hasExample: false };
  fill(complaint);
  /** @type {{title: string, rules: string[], board: string, hasExample: boolean}} */
  const details = await ask("genre", { name, home }).catch((failure) => {
    fill(complaint, ...told(failure));
    return unknown;
  });
  fill(picture);
  if (details.hasExample) await showPicture(picture, address("api/picture", { name }));
  byId("new-name", HTMLElement).textContent = details.title;
  fill(
    byId("new-rules", HTMLElement),
    ...details.rules.map((text) => html("p", {}, ...prose(text))),
  );
  const [, usual = "", height = "6", width = "6"] =
    details.board.match(/^(\w+) (\d+)x(\d+)$/) ?? [];
  const options = KINDS.map((each) => html("option", { selected: each === usual }, each));
  fill(kind, !usual && html("option", { value: "" }, "as usual"), ...options);
  [rows.value, columns.value, rows.disabled, columns.disabled] = [height, width, !usual, !usual];
  example.hidden = !details.hasExample;
  example.onclick = () => create({ genre: name, example: "" }, complaint);
  byId("new-form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    const board = kind.value && `${kind.value} ${rows.value}x${columns.value}`;
    create({ genre: name, home, board, title: title.value.trim() }, complaint);
  };
  dialog.showModal();
  title.focus();
}
