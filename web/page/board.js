// Draws the board: its axes and holes, and each value as a shade with a number or a dot.
import { element, find, fontOf, freshPen, log10Of, say, shortened, themed } from "./display.js";
import { AXIS, boxOf, centreOf, grid, layOut, useValueFont, writeValue } from "./grid.js";
import { drawFeeders, drawStart } from "./marks.js";

/** @import {Square} from "./engine.js" */
/** @import {State} from "./state.js" */
/** @import {Frame, Term} from "./sum.js" */

const SHADES = 64;

/** The theme's ramp in steps, each with an ink that reads on it. Lightness runs one way along it. */
function makeShades() {
  const stops = themed("ramp").split(" ");
  element("ramp").style.background = `linear-gradient(to right, ${stops.join()})`;
  const colours = stops.map((hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)));
  return Array.from({ length: SHADES }, (_, shade) => {
    const place = (shade / SHADES) * (colours.length - 1);
    const [low, high] = colours.slice(Math.floor(place));
    const [red, green, blue] = low.map((level, i) =>
      Math.round(level + (high[i] - level) * (place % 1)),
    );
    const light = 0.21 * red + 0.72 * green + 0.07 * blue > 116;
    return { fill: `rgb(${red},${green},${blue})`, ink: light ? "#000" : "#fff" };
  });
}

/** @param {CanvasRenderingContext2D} pen */
function drawAxes(pen) {
  const every = [1, 2, 5, 10].find((step) => step * grid.side >= (step > 1 ? 24 : 18)) ?? 20;
  pen.font = fontOf(11);
  pen.fillStyle = themed("faint");
  for (let i = 0; i < Math.max(grid.rows, grid.cols); i += every) {
    const [x, y] = centreOf({ row: i, col: i });
    if (i < grid.cols) {
      pen.fillText(`${i}`, x, grid.top - AXIS / 2);
    }
    if (i < grid.rows) {
      pen.fillText(`${i}`, grid.left - AXIS / 2, y);
    }
  }
}

/** Each value as a share of the largest, or -1 where there is nothing to shade.
 * @param {string[]} values */
function sharesOf(values) {
  const logs = values.map((text) => (text === "#" || text === "0" ? -Infinity : log10Of(text)));
  const peak = logs.reduce((most, log) => Math.max(most, log), -Infinity);
  say("peak", peak > -Infinity ? shortened(values[logs.indexOf(peak)], 3) : "");
  return logs.map((log) => (log > -Infinity ? 10 ** (log - peak) : -1));
}

/** @param {CanvasRenderingContext2D} pen @param {Uint8Array} mask @param {string[]} values */
function drawSquares(pen, mask, values) {
  const shades = [{ fill: themed("empty"), ink: "" }, ...makeShades()];
  const dotInk = themed("dot");
  const shares = sharesOf(values);
  // Changing the pen's colour is slow, so squares are drawn shade by shade.
  const groups = shades.map(() => /** @type {number[]} */ ([]));
  mask.forEach((hole, index) => {
    if (!hole) {
      groups[shares[index] >= 0 ? 1 + Math.round(shares[index] * (SHADES - 1)) : 0].push(index);
    }
  });
  useValueFont(pen);
  shades.forEach(({ fill, ink }, shade) => {
    pen.fillStyle = fill;
    groups[shade].forEach((index) => pen.fillRect(...boxOf(index)));
    if (ink && grid.roomy) {
      pen.fillStyle = grid.numbered ? ink : dotInk;
      groups[shade].forEach((index) =>
        grid.numbered ? writeValue(pen, index, values[index]) : drawDot(pen, index, shares[index]),
      );
    }
  });
}

/** @param {CanvasRenderingContext2D} pen @param {number} index @param {number} share */
function drawDot(pen, index, share) {
  const [x, y, width, height] = boxOf(index);
  const side = 0.4 * grid.side * Math.sqrt(share);
  pen.fillRect(x + (width - side) / 2, y + (height - side) / 2, side, side);
}

/** A hole is a gap with a cross. @param {CanvasRenderingContext2D} pen @param {Uint8Array} mask */
function drawHoles(pen, mask) {
  const arm = grid.side * (grid.roomy ? 0.28 : 0.5);
  pen.strokeStyle = themed("faint");
  pen.lineWidth = Math.max(1, grid.side / 24);
  for (let index = mask.indexOf(1); index >= 0; index = mask.indexOf(1, index + 1)) {
    const [x, y] = centreOf({ row: Math.floor(index / grid.cols), col: index % grid.cols });
    pen.beginPath();
    for (const rise of [arm, -arm]) {
      pen.moveTo(x - arm, y - rise);
      pen.lineTo(x + arm, y + rise);
    }
    pen.stroke();
  }
}

/**
 * @param {State} state @param {Frame | undefined} frame
 * @param {Square | undefined} pointed @param {Term[]} terms of the pointed square's sum
 */
export function drawBoard(state, frame, pointed, terms) {
  const { pen, width, height } = freshPen(find("board", HTMLCanvasElement));
  layOut(state.walk, width, height);
  drawAxes(pen);
  drawSquares(pen, state.mask, frame?.now ?? []);
  drawHoles(pen, state.mask);
  if (pointed) {
    drawFeeders(pen, pointed, terms, frame?.before ?? [], state.view === "where");
  }
  drawStart(pen, state);
}
