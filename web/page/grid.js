// Where the squares lie on the board's canvas.
import { fontOf, shortened } from "./display.js";

/** @import {Square} from "./engine.js" */

/** The room for the numbers of the rows and columns. */
export const AXIS = 22;

/** In CSS pixels, as of the latest drawing. A roomy square shows detail, and a numbered one its value. */
export const grid = { left: 0, top: 0, side: 1, rows: 0, cols: 0, roomy: false, numbered: false };

/** The edges of the columns and rows, on whole pixels of the screen. */
let xs = [0];
let ys = [0];

/** @param {{rows: number, cols: number}} board @param {number} width @param {number} height */
export function layOut({ rows, cols }, width, height) {
  const side = Math.max(0, Math.min((width - AXIS - 3) / cols, (height - AXIS - 3) / rows, 140));
  const left = Math.max(AXIS, (width - side * cols) / 2);
  const top = Math.max(AXIS, (height - side * rows) / 2);
  Object.assign(grid, { left, top, side, rows, cols, roomy: side >= 11, numbered: side >= 30 });
  const ratio = devicePixelRatio;
  /** @param {number} first @param {number} count */
  const edges = (first, count) =>
    Array.from({ length: count + 1 }, (_, i) => Math.round((first + i * side) * ratio) / ratio);
  [xs, ys] = [edges(left, cols), edges(top, rows)];
}

/** @param {number} x @param {number} y @returns {Square | undefined} */
export function squareAt(x, y) {
  const row = Math.floor((y - grid.top) / grid.side);
  const col = Math.floor((x - grid.left) / grid.side);
  return row >= 0 && row < grid.rows && col >= 0 && col < grid.cols ? { row, col } : undefined;
}

/** @param {Square} square */
export const centreOf = ({ row, col }) => [
  grid.left + (col + 0.5) * grid.side,
  grid.top + (row + 0.5) * grid.side,
];

/** A square's x, y, width and height. @param {number} index
 * @returns {[number, number, number, number]} */
export function boxOf(index) {
  const [row, col] = [Math.floor(index / grid.cols), index % grid.cols];
  const gap = grid.roomy ? 1 : 0;
  return [xs[col], ys[row], xs[col + 1] - xs[col] - gap, ys[row + 1] - ys[row] - gap];
}

/** @param {CanvasRenderingContext2D} pen */
export function useValueFont(pen) {
  pen.font = fontOf(Math.min(20, Math.max(9, grid.side / 5)));
}

/** @param {CanvasRenderingContext2D} pen @param {number} index @param {string} value */
export function writeValue(pen, index, value) {
  const [x, y, width, height] = boxOf(index);
  const label = shortened(value, 3);
  const fits = label.length <= (grid.side >= 48 ? 7 : 4);
  pen.fillText(fits ? label : shortened(value, 2), x + width / 2, y + height / 2 + 1, width - 4);
}
