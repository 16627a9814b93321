// The first page: the folder's puzzles, a box to paste into, and the genres.

import { byId, fill, html } from "./dom.js";
import { showFiles } from "./start/files.js";
import { Gallery } from "./start/genres.js";
import { create, told } from "./start/server.js";

const gallery = new Gallery();

showFiles((genres) => gallery.addOwn(genres)).catch((failure) => {
  fill(byId("files", HTMLElement), html("p", { class: "empty" }, ...told(failure)));
});

byId("paste", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  const text = byId("pasted", HTMLTextAreaElement).value;
  const genre = byId("pasted-genre", HTMLInputElement)
    .value.trim()
    .toLowerCase()
    .replaceAll(/\s+/g, "-");
  const home = gallery.own.find(({ name }) => name.toLowerCase() === genre)?.home ?? "";
  create({ text, genre, home }, byId("paste-problem", HTMLElement));
});

// A page that the browser kept for its Back button would show old verdicts.
addEventListener("pageshow", (event) => event.persisted && location.reload());
