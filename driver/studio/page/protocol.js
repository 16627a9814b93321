// What the server and the page say to each other. Places and words are those of docs/data.md.

/** @typedef {[number, number]} Point */
/** @typedef {[number, number, number, number]} Box left, top, width and height */
/** @typedef {{svg: string, box: Box}} Picture in the coordinates of its grid */
/** @typedef {{message: string, help: string[], line: number | null, where: string}} Problem */

/**
 * A place that can be clicked.
 * @typedef {object} Spot
 * @property {string} name
 * @property {string} kind cell, hole, edge, vertex, side, row or column
 * @property {number} x
 * @property {number} y
 * @property {Point[]} [outline] of all but edges and vertices
 * @property {Point[]} [trace] of an edge
 * @property {string[]} [cells] beside an edge
 * @property {string[]} [ends] of an edge
 * @property {Record<string, number>} [ways] each direction's angle on the page
 */

/** @typedef {"setting" | "table" | "bank"} Form a tool that is used beside the board */

/**
 * The tool for one given or clue.
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} sentence
 * @property {"place" | "path" | "area" | "rooms" | "pick" | "holes" | Form} gesture
 * @property {"mark" | "choice" | "number" | "list" | "letter" | "ways" | "piece" | "sketch" | "text"} input
 * @property {string[]} kinds of the spots that it takes
 * @property {Record<string, string>} words by place; a value without places stands at ""
 * @property {{word: string, icon: Picture | null}[]} choices
 * @property {Picture | null} icon
 * @property {boolean} [aimed] its words end in a direction
 * @property {boolean} [several] a place usually has an aimed clue in several directions
 * @property {string} [half] "e" or "s", if it is written on one side of a cell's diagonal
 * @property {boolean} [partial] cells may be in no room
 * @property {number | null} [most] the largest number that could be meant
 * @property {string[]} [places] all that it takes, if not every spot of its kinds
 * @property {Record<string, string[]>} [parts] the cells of each room or figure
 * @property {string} [usual] the value that holds, written or not
 * @property {{word: string, count: number, outlines: Point[][] | null}[]} [items] of a bank
 */

/**
 * @typedef {object} Grid
 * @property {string} prefix such as "north.", or "" for the puzzle itself
 * @property {string} kind of its board
 * @property {[number, number] | null} size if it has rows and columns to add
 * @property {string} boardText what follows `board:`
 * @property {Picture | null} board
 * @property {Picture | null} legend
 * @property {Spot[]} spots
 * @property {Spot[]} pad the cells on which a piece is drawn
 * @property {Tool[]} tools
 */

/**
 * @typedef {object} Sketch
 * @property {string} title
 * @property {string} genre
 * @property {string[]} rules
 * @property {boolean} pinned
 * @property {number} abreast how many grids stand in a row, or 0 if the genre does not say
 * @property {Grid[]} grids
 */

/**
 * @typedef {object} View
 * @property {"view"} kind
 * @property {number} revision
 * @property {number} done the number of the last request that it takes in
 * @property {number} position of the puzzle in its file
 * @property {boolean} gone the file cannot be read
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {{title: string, line: number, lines: number}[]} puzzles
 * @property {Sketch | null} sketch null if the text cannot be read
 * @property {[string, string][][] | null} lines of runs: their classes and their text
 * @property {Problem[]} problems
 */

/** @typedef {{boards: Record<string, Picture>, captions: [string, string][]}} Marks */

/**
 * What is known of a draft so far.
 * @typedef {object} Live
 * @property {"unique" | "multiple" | "none" | "theme" | "rules"} [status]
 * @property {string} [summary]
 * @property {number} [share] of the answer that is forced
 * @property {boolean} [settled] `marks` are complete
 * @property {Marks} [marks]
 * @property {Marks} [first] one solution, flagged where `second` differs
 * @property {Marks} [second]
 * @property {string[]} [clash]
 * @property {boolean} [breaksPin]
 * @property {"done" | "timeout" | "error"} [end]
 * @property {number} [seconds]
 * @property {Problem[]} [problems]
 */

/**
 * @typedef {{op: "write", name: string, words: Record<string, string | null>}
 *   | {op: "set", name: string, words: string[]}
 *   | {op: "clear", name: string}
 *   | {op: "paint", name: string, cells: string[], how: "new" | "join" | "leave"}
 *   | {op: "borders", name: string, drawn: string[], erased: string[]}
 *   | {op: "holes", cells: string[], holes: boolean}
 *   | {op: "resize", side: string, by: number}
 *   | {op: "board", text: string}
 *   | {op: "turn", steps: number, mirrored: boolean}
 *   | {op: "title", title: string}
 *   | {op: "hexagon" | "unpin"}} Edit
 */

/**
 * @typedef {object} Job
 * @property {string} name steps, spare, try, minimize, fill, generate, pin, link, picture or sheet
 * @property {string} [format]
 * @property {boolean} [solution]
 * @property {string} [difficulty]
 * @property {string} [symmetry]
 * @property {number} [seed]
 * @property {(Edit & {grid?: string})[]} [edits] to try, each by itself
 * @property {string[]} [values] that those write
 * @property {string} [place] at which they do
 */

/**
 * A job's progress, or with `end` its result.
 * @typedef {object} Outcome
 * @property {string} [stage]
 * @property {"done" | "changed" | "error"} [end]
 * @property {string} [summary]
 * @property {string[]} [verdicts] of the edits that have been tried
 * @property {string[]} [lines]
 * @property {Marks} [marks]
 * @property {string} [page] the address of a solve path
 * @property {string} [link]
 * @property {{ending: string, data: string}} [download] in base64
 * @property {Problem[]} [problems]
 */

/**
 * @typedef {{do: "edit", edit: Edit & {grid: string}} | {do: "type", text: string}
 *   | {do: "undo" | "redo"} | {do: "choose", position: number}} Change
 */

/**
 * @typedef {View
 *   | {kind: "live", revision: number, found: Live}
 *   | {kind: "job", ticket: number, found: Outcome}
 *   | {kind: "notice", text: string}
 *   | {kind: "refused", typed: boolean, problems: Problem[]}
 *   | {kind: "gone", problems: Problem[]}} Message
 */

export {};
