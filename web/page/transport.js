// Stepping, playing and scrubbing through the moves.
import { element, find, say } from "./display.js";

/** @import {State} from "./state.js" */

const slider = find("move", HTMLInputElement);
let playTimer = 0;

export function pause() {
  clearInterval(playTimer);
  playTimer = 0;
  say("play", "Play");
}

/** A long walk plays an even number of moves at a time: a knight changes colour with every move,
 * and the board would flash. @param {number} k */
const paceOf = (k) =>
  k <= 30
    ? { stride: 1, delay: 600 }
    : { stride: 2 * Math.ceil(k / 300), delay: k < 100 ? 250 : 100 };

/** @param {State} state */
export function showTransport({ k, move }) {
  slider.max = `${k}`;
  slider.value = `${move}`;
  // Figure spaces keep the slider's length as the number grows.
  say("position", `Move ${`${move}`.padStart(`${k}`.length, "\u2007")} of ${k}`);
}

/** @param {() => State | undefined} current @param {() => boolean} busy @param {(move: number) => void} show */
export function watchTransport(current, busy, show) {
  /** @param {(move: number) => number} next */
  function go(next) {
    const state = current();
    if (state) {
      show(Math.max(0, Math.min(next(state.move), state.k)));
    }
  }

  function play() {
    const { stride, delay } = paceOf(current()?.k ?? 0);
    const atEnd = () => current()?.move === current()?.k;
    if (atEnd()) {
      go(() => 0);
    }
    say("play", "Pause");
    playTimer = setInterval(() => {
      if (!busy()) {
        go((move) => move + stride);
      }
      if (atEnd()) {
        pause();
      }
    }, delay);
  }

  /** @type {Record<string, (move: number) => number>} */
  const jumps = {
    first: () => 0,
    back: (move) => move - 1,
    forward: (move) => move + 1,
    last: () => Infinity,
    move: () => slider.valueAsNumber,
  };
  for (const [id, next] of Object.entries(jumps)) {
    element(id).addEventListener(id === "move" ? "input" : "click", () => {
      pause();
      go(next);
    });
  }
  element("play").addEventListener("click", () => (playTimer ? pause() : play()));
}
