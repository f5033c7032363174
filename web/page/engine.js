// The C library, by way of bridge.c. Every probability on the page comes from here, as text.

/**
 * @typedef {{row: number, col: number}} Square
 * @typedef {{top: number, bottom: number, left: number, right: number}} Block
 * @typedef {{rows: number, cols: number, piece: string, edge: string, holes: Block[]}} Walk
 *   An empty edge leaves the piece its own rule.
 * @typedef {{walk: Walk, where: boolean, from: Square | null, first: number, last: number}} Question
 *   With no square to start from, the answer is a board: the chance of staying from each.
 * @typedef {{status: number, text: string, digits: number}} Reply
 *   The status is a kw_status. Unless it is 0, the text says what went wrong.
 * @typedef {Square & {weight: number, falls: boolean}} Move
 * @typedef {Record<"_initialize" | "malloc" | "free" | "setWalk" | "addHole" | "listMoves" | "ask" |
 *   "replyText" | "replySize" | "replyDigits", (...values: number[]) => number> &
 *   {memory: WebAssembly.Memory}} Bridge
 */

/** In the order of kw_edge. */
export const EDGES = ["fall", "legal", "wait", "wrap"];
const BAD_FILE = 8;

export class Engine {
  /** @type {Bridge} */
  #bridge;
  /** @type {Walk | undefined} */
  #walk;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    // The C library links its file calls, but the page opens no file.
    const calls = WebAssembly.Module.imports(module).map(({ name }) => [name, () => BAD_FILE]);
    const imports = { wasi_snapshot_preview1: Object.fromEntries(calls) };
    this.#bridge = /** @type {Bridge} */ (new WebAssembly.Instance(module, imports).exports);
    this.#bridge._initialize();
  }

  /** @param {number} status @returns {Reply} */
  #reply(status) {
    const { memory, replyText, replySize, replyDigits } = this.#bridge;
    const bytes = new Uint8Array(memory.buffer, replyText(), replySize());
    return { status, text: new TextDecoder().decode(bytes).trimEnd(), digits: replyDigits() };
  }

  /** @param {Walk} walk @returns {number} a status */
  #describe(walk) {
    if (walk === this.#walk) {
      return 0;
    }
    const { memory, malloc, free, setWalk, addHole } = this.#bridge;
    const name = new TextEncoder().encode(`${walk.piece}\0`);
    const piece = malloc(name.length);
    new Uint8Array(memory.buffer).set(name, piece);
    let status = setWalk(walk.rows, walk.cols, piece, EDGES.indexOf(walk.edge));
    free(piece);
    for (const { top, bottom, left, right } of walk.holes) {
      status ||= addHole(top, bottom, left, right);
    }
    this.#walk = status ? undefined : walk;
    return status;
  }

  /**
   * A line of values for each k, unless the library expects to need more than `seconds`.
   * @param {Question} question @param {number} seconds @returns {Reply}
   */
  ask({ walk, where, from, first, last }, seconds) {
    const { row, col } = from ?? { row: -1, col: -1 };
    return this.#reply(
      this.#describe(walk) || this.#bridge.ask(Number(where), row, col, first, last, seconds),
    );
  }

  /**
   * The moves that the piece picks from. Throws where the library refuses the walk or the square.
   * @param {Walk} walk @param {Square} from @returns {Move[]}
   */
  moves(walk, from) {
    const reply = this.#reply(this.#describe(walk) || this.#bridge.listMoves(from.row, from.col));
    if (reply.status) {
      throw new RangeError(reply.text);
    }
    return reply.text.split("\n").map((line) => {
      const [row, col, weight, falls] = line.split(" ").map(Number);
      return { row, col, weight, falls: falls === 1 };
    });
  }
}
