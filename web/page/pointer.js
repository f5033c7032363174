// The mouse, fingers and keys on the board: pointing, placing the piece and painting holes.
import { element } from "./display.js";
import { squareAt } from "./grid.js";
import { blocksOf } from "./holes.js";
import { holesText } from "./state.js";

/** @import {Square} from "./engine.js" */
/** @import {Edit} from "./settings.js" */
/** @import {State} from "./state.js" */

const ARROWS = new Map(
  Object.entries({ ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }),
);
const BUTTON_KEYS = new Map(Object.entries({ "[": "back", "]": "forward", p: "play" }));

/** Makes or fills holes along a line, since a quick drag skips squares. The start is spared.
 * @param {State} state @param {Square} from @param {Square} to @param {boolean} hole @returns {Edit} */
function painted({ walk, mask, start }, from, to, hole) {
  const changed = mask.slice();
  const length = Math.max(Math.abs(to.row - from.row), Math.abs(to.col - from.col), 1);
  for (let step = 0; step <= length; step++) {
    const row = Math.round(from.row + ((to.row - from.row) * step) / length);
    const col = Math.round(from.col + ((to.col - from.col) * step) / length);
    changed[row * walk.cols + col] = Number(hole);
  }
  changed[start.row * walk.cols + start.col] = 0;
  return { holes: holesText(blocksOf(changed, walk.cols)) };
}

/** @param {State} state @param {Square} square */
const isHole = ({ walk, mask }, { row, col }) => mask[row * walk.cols + col] === 1;

/**
 * @param {{state?: State, pointed?: Square}} shown @param {(edit: Edit) => void} apply
 * @param {(aloud: boolean) => void} redraw
 */
export function watchBoard(shown, apply, redraw) {
  const board = element("board");
  /** While a drag paints: the square it has got to, and whether it makes holes.
   * @type {{at: Square, hole: boolean} | undefined} */
  let stroke;

  /** @param {string | undefined} tool */
  function use(tool) {
    const { state, pointed } = shown;
    if (state && pointed && tool === "paint") {
      apply(painted(state, pointed, pointed, !isHole(state, pointed)));
    } else if (state && pointed && tool === "place" && !isHole(state, pointed)) {
      apply({ row: `${pointed.row}`, col: `${pointed.col}` });
    }
  }

  /** @param {Square | undefined} square */
  function point(square) {
    if (square?.row === shown.pointed?.row && square?.col === shown.pointed?.col) {
      return;
    }
    shown.pointed = square;
    if (stroke && square && shown.state) {
      apply(painted(shown.state, stroke.at, square, stroke.hole));
      stroke.at = square;
    } else {
      redraw(false);
    }
  }

  board.dataset.tool = "place";
  element("tools").addEventListener("change", ({ target }) => {
    board.dataset.tool = /** @type {HTMLInputElement} */ (target).value;
  });
  board.addEventListener("pointermove", (event) => point(squareAt(event.offsetX, event.offsetY)));
  board.addEventListener("pointerdown", (event) => {
    const at = squareAt(event.offsetX, event.offsetY);
    point(at);
    if (at && shown.state && event.button === 0 && board.dataset.tool === "paint") {
      stroke = { at, hole: !isHole(shown.state, at) };
      board.setPointerCapture(event.pointerId);
      use("paint");
    }
  });
  board.addEventListener("lostpointercapture", () => (stroke = undefined));
  // A click, unlike a press, is not the beginning of a scroll.
  board.addEventListener("click", () => board.dataset.tool === "place" && use("place"));
  board.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType === "mouse" && board.dataset.tool !== "inspect") {
      point(undefined);
    }
  });
  board.addEventListener("focus", () => point(shown.pointed ?? shown.state?.start));

  board.addEventListener("keydown", (event) => {
    const { state } = shown;
    if (
      !state ||
      event.metaKey ||
      ((event.ctrlKey || event.altKey) && !/^[[\]]$/.test(event.key))
    ) {
      return;
    }
    const arrow = ARROWS.get(event.key);
    const button = BUTTON_KEYS.get(event.key.toLowerCase());
    const { row, col } = (shown.pointed ??= state.start);
    if (arrow) {
      const stride = event.shiftKey ? 10 : 1;
      shown.pointed = {
        row: Math.max(0, Math.min(row + arrow[0] * stride, state.walk.rows - 1)),
        col: Math.max(0, Math.min(col + arrow[1] * stride, state.walk.cols - 1)),
      };
    } else if (button) {
      element(button).click();
    } else if (event.key === "Enter" || event.key === " ") {
      use(board.dataset.tool);
    } else if (event.key.toLowerCase() === "h") {
      use("paint");
    } else {
      return;
    }
    event.preventDefault();
    redraw(true);
  });
}
