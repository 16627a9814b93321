// What the editor knows, and its line to the server. The other modules draw this, and call it.

/** @import { Change, Edit, Grid, Job, Live, Marks, Message } from "../protocol.js" */
/** @import { Outcome, Problem, Sketch, Spot, Tool, View } from "../protocol.js" */

/**
 * @typedef {object} Events
 * @property {null} view the file or the puzzle
 * @property {null} tool the grid, the tool or one of its options
 * @property {null} stroke the selection, or what is drawn but not yet confirmed
 * @property {string} visit a grid is asked for by its prefix
 * @property {null} result
 * @property {null} change a change was sent
 * @property {Outcome} job
 * @property {string} notice
 * @property {{typed: boolean, problems: Problem[]}} refused
 * @property {Problem[]} gone
 * @property {null} closed
 */

/** @type {Tool} */
const HOLES = {
  name: "board",
  sentence: "",
  gesture: "holes",
  input: "mark",
  kinds: ["cell", "hole"],
  words: {},
  choices: [],
  icon: null,
};

// The edits after which borders that close no room still mean something.
const KEEP_BORDERS = ["write", "set", "paint", "borders", "title", "unpin"];

/**
 * The tools that are used on the board.
 * @param {Grid} grid
 */
export function drawingTools(grid) {
  return grid.board ? [...grid.tools.filter((tool) => tool.kinds.length), HOLES] : [];
}

export class Editor {
  /** @type {View | null} */ view = null;
  /** The last one that could be read. @type {Sketch | null} */ sketch = null;
  /** Sent, but not yet in `view`. @type {{number: number, change: Change}[]} */ pending = [];
  /** What the pointer is drawing. @type {Edit | null} */ stroke = null;
  /** The last is the cursor. @type {Spot[]} */ selection = [];
  /** Borders that close no room yet, by grid and tool. @type {Map<string, Set<string>>} */
  loose = new Map();
  /** @type {"marks" | "first" | "second" | "off"} */ showing = "marks";
  /** A job's picture, in place of the live one. @type {Marks | null} */ jobMarks = null;
  /** @type {string | undefined} */ prefix;
  /** The last one that was started. @type {Job | null} */ job = null;
  toolName = "";
  choice = 0;
  aim = "e";
  figure = "";
  typed = { text: "", at: 0 };
  isOpen = true;
  /** What was typed could not be saved, so the file's text must not replace it. */
  isHeld = false;

  #events = new EventTarget();
  #live = { revision: 0, found: /** @type {Live} */ ({}) };
  /** `loose` as it was before each stroke since the last change. @type {Editor["loose"][]} */
  #looser = [];
  #sent = 0;
  #ticket = 0;
  #socket;

  /** @param {string} file @param {string} puzzle */
  constructor(file, puzzle) {
    this.file = file;
    const address = new URL(`socket?${new URLSearchParams({ file, puzzle })}`, location.href);
    address.protocol = "ws:";
    this.#socket = new WebSocket(address);
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = () => {
      this.isOpen = false;
      this.emit("closed", null);
    };
  }

  /**
   * @template {keyof Events} K
   * @param {K[]} names @param {(detail: Events[K]) => void} listener
   */
  on(names, listener) {
    for (const name of names) {
      this.#events.addEventListener(name, (event) => {
        if (event instanceof CustomEvent) listener(event.detail);
      });
    }
  }

  /**
   * @template {keyof Events} K
   * @param {K} name @param {Events[K]} detail
   */
  emit(name, detail) {
    this.#events.dispatchEvent(new CustomEvent(name, { detail }));
  }

  get grid() {
    const grids = this.sketch?.grids ?? [];
    return (
      grids.find((grid) => grid.prefix === this.prefix) ??
      grids.find((grid) => grid.board) ??
      grids.at(0)
    );
  }

  get tool() {
    const tools = this.grid ? drawingTools(this.grid) : [];
    return tools.find((tool) => tool.name === this.toolName) ?? tools.at(0);
  }

  get canDraw() {
    return this.isOpen && Boolean(this.view?.sketch) && !this.view?.gone;
  }

  /** The results for exactly the draft that is on the screen, or else none. @returns {Live} */
  get live() {
    const isCurrent = this.#live.revision === this.view?.revision && !this.pending.length;
    return isCurrent ? this.#live.found : {};
  }

  /** @param {string} prefix @param {string} toolName */
  take(prefix, toolName) {
    const [grid, tool] = [this.grid, this.tool];
    [this.prefix, this.toolName] = [prefix, toolName];
    if (this.grid === grid && this.tool === tool) return;
    const fits = (/** @type {Spot} */ spot) => this.tool?.kinds.includes(spot.kind);
    this.choice = 0;
    this.select(this.grid === grid ? this.selection.filter(fits) : []);
    this.emit("tool", null);
  }

  /** @param {Spot[]} spots */
  select(spots, figure = "") {
    [this.selection, this.figure, this.typed] = [spots, figure, { text: "", at: 0 }];
    this.emit("stroke", null);
  }

  /** The edits to the present grid that the server has not yet confirmed. */
  unconfirmed() {
    return this.pending.flatMap(({ change }) =>
      change.do === "edit" && change.edit.grid === this.grid?.prefix ? [change.edit] : [],
    );
  }

  /**
   * A tool's entries, with the edits that are on their way.
   * @param {Tool} tool
   */
  wordsOf(tool) {
    const words = new Map(Object.entries(tool.words));
    for (const edit of this.unconfirmed()) {
      if (edit.op !== "write" || edit.name !== tool.name) continue;
      for (const [place, word] of Object.entries(edit.words)) {
        if (word === null) words.delete(place);
        else words.set(place, word);
      }
    }
    return words;
  }

  /** Whether `wordsOf` may be wrong, since only the server knows what a change on its way does. */
  get isUnsure() {
    return this.pending.some(({ change }) => change.do !== "edit" || change.edit.op !== "write");
  }

  /** @param {Edit} edit */
  edit(edit) {
    if (this.canDraw) this.change({ do: "edit", edit: { ...edit, grid: this.grid?.prefix ?? "" } });
  }

  /** @param {string} key @param {Set<string>} edges */
  loosen(key, edges) {
    this.#looser.push(this.loose);
    this.loose = new Map(this.loose).set(key, edges);
  }

  get canUndo() {
    return Boolean(this.view?.canUndo || this.#looser.length || this.pending.length);
  }

  undo() {
    const earlier = this.#looser.pop();
    if (!earlier) return this.change({ do: "undo" });
    this.loose = earlier;
    this.emit("stroke", null);
  }

  /**
   * It is sent at once, so closing the tab loses nothing.
   * @param {Change} change
   */
  change(change, base = this.view?.revision) {
    if (!this.isOpen || base === undefined) return;
    const number = ++this.#sent;
    this.#socket.send(JSON.stringify({ ...change, number, base }));
    this.pending.push({ number, change });
    this.#looser = [];
    if (change.do === "undo" || change.do === "redo") this.typed = { text: "", at: 0 };
    if (change.do === "edit" ? !KEEP_BORDERS.includes(change.edit.op) : change.do === "choose") {
      if ([...this.loose.values()].some((edges) => edges.size))
        this.emit("notice", "The grey borders closed no room, and are gone.");
      this.loose = new Map();
    }
    this.#outdate();
    this.emit("stroke", null);
  }

  /** @param {Job | null} job null only cancels the last one */
  start(job) {
    const ticket = ++this.#ticket;
    if (this.isOpen) this.#socket.send(JSON.stringify({ do: job ? "job" : "cancel", job, ticket }));
    this.job = job;
    this.emit("job", {});
  }

  #outdate() {
    this.#ticket++;
    this.#live = { revision: 0, found: {} };
    this.jobMarks = null;
    this.emit("change", null);
    this.emit("result", null);
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.kind === "view") {
      this.#show(message);
    } else if (message.kind === "live") {
      const known = message.revision === this.#live.revision ? this.#live.found : {};
      this.#live = { revision: message.revision, found: { ...known, ...message.found } };
      this.emit("result", null);
    } else if (message.kind === "job") {
      if (message.ticket === this.#ticket) this.emit("job", message.found);
    } else if (message.kind === "notice") {
      this.emit("notice", message.text);
    } else if (message.kind === "refused") {
      this.isHeld ||= message.typed;
      this.emit("refused", message);
    } else {
      if (this.view) this.view.gone = true;
      this.#outdate();
      this.emit("gone", message.problems);
    }
  }

  /** @param {View} view */
  #show(view) {
    if (view.done === this.view?.done) {
      // The page did not ask for this change, so it has not yet put its results away.
      const live = this.#live;
      this.#outdate();
      this.#live = live;
    }
    this.view = view;
    this.sketch = view.sketch ?? this.sketch;
    this.pending = this.pending.filter(({ number }) => number > view.done);
    const spots = this.grid?.spots ?? [];
    this.selection = this.selection.flatMap((old) => {
      const alike = spots.filter((spot) => spot.name === old.name);
      return alike.find((spot) => spot.x === old.x && spot.y === old.y) ?? alike.slice(0, 1);
    });
    this.emit("view", null);
    this.emit("result", null);
  }
}
