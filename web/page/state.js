// What the page shows, and how that is written as an address and as a command line.
import { EDGES } from "./engine.js";
import { blocksOf, blockText, maskOf, readBlock } from "./holes.js";

/** @import {Block, Engine, Square, Walk} from "./engine.js" */
/**
 * @typedef {Map<string, string>} Fields The address's values by name, as text and unchecked.
 * @typedef {{walk: Walk, mask: Uint8Array, start: Square, k: number, move: number, view: string}} State
 */

const MOST_SIDE = 100;
const MOST_MOVES = 2000;
const MOST_PIECE_LENGTH = 60;
const MOST_HOLES_LENGTH = 60000;
const NAMES = ["n", "k", "row", "col", "piece", "edge", "holes", "view", "move"];
export const DEFAULTS = { n: "8", k: "6", piece: "knight", view: "where" };

export class BadField extends Error {
  /** @param {string} field @param {string} message */
  constructor(field, message) {
    super(message);
    this.field = field;
  }
}

/** @param {string} text */
const quoted = (text) => `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;

/** @param {string} field @param {string} text @param {string} allowed */
const refusal = (field, text, allowed) =>
  new BadField(field, `${field} ${text ? `cannot be ${quoted(text)}` : "is empty"}: ${allowed}.`);

/** @param {string} field @param {string} text @param {number} most */
function readWhole(field, text, most) {
  if (!/^\d+$/.test(text) || Number(text) > most) {
    throw refusal(field, text, `use a whole number from 0 to ${most}`);
  }
  return Number(text);
}

/** @param {string} field @param {string} text @param {string[]} words */
function readWord(field, text, words) {
  if (!words.includes(text)) {
    throw refusal(field, text, `use one of ${words.join(", ")}`);
  }
  return text;
}

/** @param {string} text */
export function readSides(text) {
  const [, first, second = first] = /^(\d+)(?:x(\d+))?$/.exec(text) ?? [];
  const [rows, cols] = [Number(first), Number(second)];
  if (!(Math.min(rows, cols) >= 1 && Math.max(rows, cols) <= MOST_SIDE)) {
    throw refusal(
      "n",
      text,
      `the board's sides are whole numbers from 1 to ${MOST_SIDE} on this page`,
    );
  }
  return { rows, cols };
}

/** @param {string} text @param {number} rows @param {number} cols */
function readHoles(text, rows, cols) {
  if (text.length > MOST_HOLES_LENGTH) {
    throw refusal("holes", text, `use at most ${MOST_HOLES_LENGTH} characters`);
  }
  return (text ? text.split(";") : []).map((part) => {
    const block = readBlock(part);
    if (!block || block.top > block.bottom || block.left > block.right) {
      throw refusal("holes", part, "use squares or blocks such as 1,2;3..4,5");
    }
    if (block.bottom >= rows || block.right >= cols) {
      throw refusal("holes", part, `the board's last square is ${rows - 1},${cols - 1}`);
    }
    return block;
  });
}

/** The middle square, or the first after it that is no hole. @param {Uint8Array} mask @param {number} cols */
function middleOf(mask, cols) {
  const middle = ((mask.length / cols - 1) >> 1) * cols + ((cols - 1) >> 1);
  const index = mask.includes(0, middle) ? mask.indexOf(0, middle) : mask.indexOf(0);
  if (index < 0) {
    throw new BadField("holes", "The holes cover the whole board: leave a square to start on.");
  }
  return { row: Math.floor(index / cols), col: index % cols };
}

/** The library judges the piece, then the edge rule, then the holes, so that one field gets the blame.
 * @param {Engine} engine @param {Walk} walk @param {Square} start */
function checkWalk(engine, walk, start) {
  const stages = {
    piece: { ...walk, edge: "", holes: [] },
    edge: { ...walk, holes: [] },
    holes: walk,
  };
  for (const [field, stage] of Object.entries(stages)) {
    try {
      engine.moves(stage, start);
    } catch (error) {
      throw error instanceof RangeError ? new BadField(field, `${error.message}.`) : error;
    }
  }
}

/** Throws a BadField for the first value that is wrong.
 * @param {Fields} fields @param {Engine} engine @returns {State} */
export function readState(fields, engine) {
  for (const name of fields.keys()) {
    if (!NAMES.includes(name)) {
      throw new BadField(
        name,
        `The address has no setting ${quoted(name)}: use ${NAMES.join(", ")}.`,
      );
    }
  }
  const { rows, cols } = readSides(fields.get("n") ?? DEFAULTS.n);
  const k = readWhole("k", fields.get("k") ?? DEFAULTS.k, MOST_MOVES);
  const mask = maskOf(readHoles(fields.get("holes") ?? "", rows, cols), rows, cols);
  const middle = middleOf(mask, cols);
  const start = {
    row: readWhole("row", fields.get("row") ?? `${middle.row}`, rows - 1),
    col: readWhole("col", fields.get("col") ?? `${middle.col}`, cols - 1),
  };
  const piece = fields.get("piece") ?? DEFAULTS.piece;
  if (piece.length > MOST_PIECE_LENGTH || piece.includes("\0")) {
    throw refusal(
      "piece",
      piece,
      `use a name of at most ${MOST_PIECE_LENGTH} printable characters`,
    );
  }
  const edge = fields.has("edge") ? readWord("edge", fields.get("edge") ?? "", EDGES) : "";
  const walk = { rows, cols, piece, edge, holes: blocksOf(mask, cols) };
  checkWalk(engine, walk, start);
  const view = readWord("view", fields.get("view") ?? DEFAULTS.view, ["where", "survive"]);
  return { walk, mask, start, k, view, move: readWhole("move", fields.get("move") ?? `${k}`, k) };
}

/** @param {string} hash @returns {Fields} */
export const fieldsOfAddress = (hash) =>
  new Map(new URLSearchParams(hash.slice(1).replaceAll("+", "%2B")));

/** @param {Walk} walk */
const sidesText = ({ rows, cols }) => (rows === cols ? `${rows}` : `${rows}x${cols}`);

/** @param {Block[]} holes */
export const holesText = (holes) => holes.map(blockText).join(";");

/** Values that need not be said are left out. @param {State} state @returns {Fields} */
export function fieldsOfState({ walk, start, k, view, move }) {
  const values = {
    n: sidesText(walk),
    k,
    ...start,
    piece: walk.piece === DEFAULTS.piece ? "" : walk.piece,
    edge: walk.edge === "fall" ? "" : walk.edge,
    holes: holesText(walk.holes),
    view: view === DEFAULTS.view ? "" : view,
    move: move === k ? "" : move,
  };
  return new Map(
    Object.entries(values).flatMap(([name, value]) => (value === "" ? [] : [[name, `${value}`]])),
  );
}

// A state has passed readState(), so none of its text needs escaping in an address or a shell.

/** @param {State} state */
export const addressOf = (state) =>
  `#${[...fieldsOfState(state)].map((field) => field.join("=")).join("&")}`;

/** @param {State} state */
export function commandOf(state) {
  const fields = fieldsOfState(state);
  return [
    "knightwalk",
    ...["n", "k", "row", "col"].map((name) => fields.get(name)),
    ...["piece", "edge"]
      .filter((name) => fields.has(name))
      .map((name) => `--${name} ${fields.get(name)}`),
    ...state.walk.holes.map((block) => `--hole ${blockText(block)}`),
  ].join(" ");
}
