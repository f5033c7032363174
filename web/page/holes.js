// Holes in their three shapes: a mask over the squares, blocks, and the text of the command line.

/** @import {Block} from "./engine.js" */

/** 1 for each hole, row by row. Blocks are cut at the board's edge.
 * @param {Block[]} blocks @param {number} rows @param {number} cols */
export function maskOf(blocks, rows, cols) {
  const mask = new Uint8Array(rows * cols);
  for (const { top, bottom, left, right } of blocks) {
    for (let row = top; row <= Math.min(bottom, rows - 1); row++) {
      mask.fill(1, row * cols + left, row * cols + Math.min(right + 1, cols));
    }
  }
  return mask;
}

/** A block for each run of holes in a row, joined with the same run in the rows below.
 * @param {Uint8Array} mask @param {number} cols */
export function blocksOf(mask, cols) {
  /** @type {Block[]} */
  const blocks = [];
  /** The latest block that begins in each column. @type {(Block | undefined)[]} */
  const latest = [];
  for (let row = 0; row * cols < mask.length; row++) {
    const line = mask.subarray(row * cols, (row + 1) * cols);
    for (let left = line.indexOf(1), right = 0; left >= 0; left = line.indexOf(1, right + 1)) {
      right = left;
      while (line[right + 1]) {
        right++;
      }
      const above = latest[left];
      if (above?.right === right && above.bottom === row - 1) {
        above.bottom = row;
      } else {
        blocks.push((latest[left] = { top: row, bottom: row, left, right }));
      }
    }
  }
  return blocks;
}

/** @param {Block} block @returns {string} such as "2..4,7" */
export function blockText({ top, bottom, left, right }) {
  /** @param {number} low @param {number} high */
  const span = (low, high) => (low === high ? `${low}` : `${low}..${high}`);
  return `${span(top, bottom)},${span(left, right)}`;
}

/** @param {string} text @returns {Block | undefined} */
export function readBlock(text) {
  const match = /^(\d+)(?:\.\.(\d+))?,(\d+)(?:\.\.(\d+))?$/.exec(text);
  if (!match) {
    return undefined;
  }
  const [, top, bottom = top, left, right = left] = match;
  return { top: Number(top), bottom: Number(bottom), left: Number(left), right: Number(right) };
}
