// The genres, by picture, by family and by search. The author's own come first.

/** @import { Genre } from "./server.js" */
import { button, byId, fill, html, spoken } from "../dom.js";
import { offerNew } from "./new.js";
import { address, ask, showPicture, told, whenSeen } from "./server.js";

export class Gallery {
  /** @type {Genre[]} */ own = [];
  /** @type {Genre[]} */ #found = [];
  /** @type {Map<string, HTMLElement>} */ #cards = new Map();
  #search = byId("search", HTMLInputElement);
  #list = byId("genres", HTMLElement);
  #draw = whenSeen();
  #family = "";
  #asking = new AbortController();

  constructor() {
    this.#search.addEventListener("input", () => this.#find());
    this.#search.addEventListener("keydown", async ({ key }) => {
      if (key !== "Enter") return;
      await this.#find();
      this.#list.querySelector("button")?.click();
    });
    this.#search.focus();
    this.#find();
    ask("genres").then((all) => this.#suggest(all));
  }

  /** @param {Genre[]} genres */
  addOwn(genres) {
    this.own.push(...genres);
    this.#suggest(genres);
    this.#show();
  }

  /** @param {Genre[]} genres */
  #suggest(genres) {
    byId("names", HTMLElement).append(...genres.map(({ name }) => html("option", { value: name })));
  }

  async #find() {
    const words = this.#search.value;
    this.#list.setAttribute("aria-busy", "true");
    try {
      this.#asking.abort();
      this.#asking = new AbortController();
      const found = await ask("genres", { words }, { signal: this.#asking.signal });
      if (words !== this.#search.value) return;
      this.#list.setAttribute("aria-busy", "false");
      [this.#found, this.#family] = [found, ""];
      this.#show();
    } catch (failure) {
      if (failure instanceof DOMException) return; // a newer search took its place
      fill(this.#list, html("p", { class: "empty" }, ...told(failure)));
    }
  }

  #show() {
    const words = this.#search.value.toLowerCase().split(/\s+/);
    const fits = (/** @type {Genre} */ x) =>
      words.every((word) => `${x.name} ${x.description}`.toLowerCase().includes(word));
    const genres = [...this.own.filter(fits), ...this.#found];
    const chips = ["", ...new Set(genres.map(({ family }) => family))].map((family) => {
      const choose = () => {
        this.#family = family;
        this.#show();
      };
      const attributes = { class: "chip", "aria-pressed": family === this.#family };
      return button(attributes, choose, spoken(family) || `All ${genres.length}`);
    });
    fill(byId("families", HTMLElement), ...chips);
    const shown = genres.filter(({ family }) => family === (this.#family || family));
    const none = html("p", { class: "empty" }, "No genre has all these words.");
    fill(this.#list, ...(shown.length ? shown.map((genre) => this.#card(genre)) : [none]));
    this.#list.scrollTop = 0;
  }

  /** @param {Genre} genre */
  #card(genre) {
    const { name, description, home } = genre;
    const known = this.#cards.get(`${home}:${name}`);
    if (known) return known;
    const frame = html("span", { class: "sample" }, home && (description || `From ${home}`));
    if (!home) this.#draw(frame, () => showPicture(frame, address("api/picture", { name })));
    const attributes = { class: "genre", title: description, "data-genre": name };
    const card = button(attributes, () => offerNew(genre), frame, spoken(name));
    this.#cards.set(`${home}:${name}`, card);
    return card;
  }
}
