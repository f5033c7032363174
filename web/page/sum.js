// Writes out the recurrence for one square. The terms and the total are all the library's values.
import { find, movesText, say, write } from "./display.js";

/** @import {Engine, Move, Square} from "./engine.js" */
/** @import {State} from "./state.js" */
/**
 * @typedef {{square?: Square, weight: number, total: number}} Term
 *   A square that feeds another, by `weight` moves out of `total`. With no square, the moves fall.
 * @typedef {{move: number, now: string[], before: string[]}} Frame
 *   The board's values after a move, and before it.
 */

/** @param {Move[]} moves */
const weightOf = (moves) => moves.reduce((sum, move) => sum + move.weight, 0);

/** @param {Move[]} moves @param {Square} square */
const landingOn = (moves, square) =>
  moves.filter(({ row, col, falls }) => !falls && row === square.row && col === square.col);

/** @param {Engine} engine @param {State} state @param {Square} square which is no hole @returns {Term[]} */
export function termsOf(engine, { walk, view }, square) {
  const moves = engine.moves(walk, square);
  const landings = new Map(
    moves.filter(({ falls }) => !falls).map((to) => [to.row * walk.cols + to.col, to]),
  );
  const neighbours = [...landings].sort(([a], [b]) => a - b).map(([, to]) => to);
  if (view === "where") {
    // Every named piece can take a move back, so the squares that feed this one are those it reaches.
    return neighbours.map((from) => {
      const choices = engine.moves(walk, from);
      return {
        square: from,
        weight: weightOf(landingOn(choices, square)),
        total: weightOf(choices),
      };
    });
  }
  const total = weightOf(moves);
  const lost = weightOf(moves.filter(({ falls }) => falls));
  const terms = neighbours.map((to) => ({
    square: to,
    weight: weightOf(landingOn(moves, to)),
    total,
  }));
  return lost > 0 ? [...terms, { weight: lost, total }] : terms;
}

/** @param {State} state @param {Frame} frame @param {Term[]} terms */
function ruleOf({ view }, { move }, terms) {
  if (move === 0) {
    return view === "where"
      ? "Before any move, the piece is on its start. Step forward to see a sum."
      : "With no move to make, every square is safe. Step forward to see a sum.";
  }
  const earlier = movesText(move - 1);
  if (view === "where") {
    return terms.length > 0
      ? `Each square that feeds it adds the chance of that move × its own chance after ${earlier}.`
      : "No move leads here.";
  }
  return `Each move adds its chance × the chance of surviving ${earlier} from where it lands.`;
}

/** Rows are reused, since new ones are slow to lay out. @param {string[][]} rows */
function fillTable(rows) {
  const body = find("terms", HTMLTableSectionElement);
  while (body.rows.length > rows.length) {
    body.deleteRow(-1);
  }
  rows.forEach((texts, i) => {
    const row = body.rows[i] ?? body.insertRow();
    texts.forEach((text, j) => write(row.cells[j] ?? row.insertCell(), text));
  });
}

/**
 * @param {State} state @param {Frame | undefined} frame @param {Square | undefined} pointed @param {Term[]} terms
 * @returns {string} the square and its value, for a screen reader
 */
export function showSum(state, frame, pointed, terms) {
  const square = pointed ?? state.start;
  const { cols } = state.walk;
  const index = square.row * cols + square.col;
  const name = `${square.row},${square.col}`;
  if (state.mask[index] || !frame) {
    const title = state.mask[index]
      ? `Square ${name} is a hole`
      : `Square ${name}: no value to show`;
    say("sum-title", title);
    say("sum-rule", state.mask[index] ? "A hole counts as off the board." : "");
    fillTable([]);
    return title;
  }
  const inward = state.view === "where";
  const moves = movesText(frame.move);
  const title = inward
    ? `Chance of being on ${name} after ${moves}`
    : `Chance of surviving ${moves} from ${name}`;
  const rows = terms.map(({ square: other, weight, total }, i) => [
    i > 0 ? "+" : "",
    `${weight}/${total} ×`,
    other ? frame.before[other.row * cols + other.col] : "0",
    other ? `${inward ? "from" : "to"} ${other.row},${other.col}` : "off the board",
  ]);
  say("sum-title", title);
  say(
    "sum-rule",
    ruleOf(state, frame, terms) + (pointed ? "" : " Point at any square for its sum."),
  );
  fillTable([...rows, ["=", "", frame.now[index], `at ${name}`]]);
  return `${title}: ${frame.now[index]}`;
}
