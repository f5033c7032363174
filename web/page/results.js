// Asks the three questions behind a state, and shows whatever is known of their answers.
import { drawBoard } from "./board.js";
import { drawCurve } from "./curve.js";
import { element, find, movesText, say } from "./display.js";
import { FULL_DIGITS, Solver } from "./solver.js";
import { commandOf } from "./state.js";
import { showSum, termsOf } from "./sum.js";

/** @import {Engine, Square} from "./engine.js" */
/** @import {Result} from "./solver.js" */
/** @import {State} from "./state.js" */
/** @import {Frame} from "./sum.js" */

/** Those of kw_status that say the page's limits were too tight, or its arithmetic too narrow. */
const SHORTFALLS = new Map([
  [2, "is too much work for this page"],
  [3, "is too much work for this page"],
  [4, "has digits that this page cannot vouch for"],
]);

/** Why a solver has no values, if it has finished without any. @param {string} what @param {Solver} solver */
function failureOf(what, { busy, result }) {
  if (busy || !result?.status) {
    return "";
  }
  const shortfall = SHORTFALLS.get(result.status);
  return shortfall
    ? `${what} ${shortfall}. Try fewer moves or a smaller board, or use the command.`
    : `${what} failed: ${result.text}.`;
}

/** @param {Result} result @returns {Frame} */
function frameOf({ question, lines }) {
  const [now, before = []] = lines.map((line) => line.split(" ")).reverse();
  return { move: question.last, now, before };
}

export class Results {
  #engine;
  #answer;
  #curve;
  #board;

  /** @param {Engine} engine @param {WebAssembly.Module} module
   * @param {(isBoard: boolean) => void} onResult for results that come late */
  constructor(engine, module, onResult) {
    const script = URL.createObjectURL(
      new Blob([element("worker").textContent ?? ""], { type: "text/javascript" }),
    );
    this.#engine = engine;
    this.#answer = new Solver(engine, module, script, () => onResult(false));
    this.#curve = new Solver(engine, module, script, () => onResult(false));
    this.#board = new Solver(engine, module, script, () => onResult(true));
  }

  get busy() {
    return this.#answer.busy || this.#curve.busy || this.#board.busy;
  }

  /** The answer has its own question, the command's, since a range of k may round otherwise.
   * @param {State} state */
  ask({ walk, start, k, move, view }) {
    const where = view === "where";
    this.#answer.ask({ walk, where: false, from: start, first: k, last: k });
    this.#board.ask({
      walk,
      where,
      from: where ? start : null,
      first: Math.max(move - 1, 0),
      last: move,
    });
    this.#curve.ask({ walk, where: false, from: start, first: 0, last: k });
  }

  /** @param {State} state @param {Square | undefined} pointed @returns {string} for a screen reader */
  show(state, pointed) {
    // Drawing needs the page laid out. With all text written first, that happens once.
    const { frame, terms, summary } = this.#describeBoard(state, pointed);
    this.showFigures(state);
    drawBoard(state, frame, pointed, terms);
    return summary;
  }

  /** All but the board. @param {State} state */
  showFigures(state) {
    element("results").setAttribute("aria-busy", `${this.busy}`);
    this.#showAnswer(state);
    this.#showCurve(state);
  }

  /** @param {State} state */
  #showAnswer(state) {
    const { busy, result } = this.#answer;
    const short = !busy && result?.status === 0 && result.digits < FULL_DIGITS;
    say("question", `Chance of staying for ${movesText(state.k)}`);
    say("answer", busy ? "…" : (result?.lines[0] ?? "no answer"));
    say(
      "answer-note",
      short ? `Only ${result.digits} digits are certain.` : failureOf("The answer", this.#answer),
    );
    say("command", commandOf(state));
  }

  /** @param {State} state */
  #showCurve({ move }) {
    const { busy, result } = this.#curve;
    const chances = busy ? [] : (result?.lines ?? []);
    const remaining = `Still on the board after ${movesText(move)}: ${chances[move] ?? "…"}`;
    say("remaining", failureOf("The curve", this.#curve) || remaining);
    drawCurve(chances, move, find("log", HTMLInputElement).checked);
  }

  /** While a board is on its way, the last one stays up if it is of the same size and view. Its
   * sums stay too if only the move differs. @param {State} state @param {Square | undefined} pointed */
  #describeBoard(state, pointed) {
    const { walk, start, view } = state;
    const { busy, result } = this.#board;
    const asked = result?.question;
    const where = view === "where";
    const fits =
      asked?.walk.rows === walk.rows && asked.walk.cols === walk.cols && asked.where === where;
    const frame = fits && result?.status === 0 ? frameOf(result) : undefined;
    const sameWalk =
      !busy ||
      JSON.stringify([asked?.walk, asked?.from]) === JSON.stringify([walk, where ? start : null]);
    const square = pointed ?? start;
    const hasSum = sameWalk && frame?.move && !state.mask[square.row * walk.cols + square.col];
    const terms = hasSum ? termsOf(this.#engine, state, square) : [];
    const moves = movesText(frame?.move ?? state.move);
    say("caption", where ? `Being there after ${moves}` : `Surviving ${moves} from there`);
    say("board-note", failureOf("This board", this.#board));
    element("board").classList.toggle("stale", busy);
    return { frame, terms, summary: showSum(state, sameWalk ? frame : undefined, pointed, terms) };
  }
}
