// The form above the board, which edits the same text as the address does.
import { element, find, say } from "./display.js";
import { blocksOf, maskOf } from "./holes.js";
import { BadField, DEFAULTS, holesText, readSides } from "./state.js";

/** @import {Fields, State} from "./state.js" */
/** @typedef {Record<string, string | undefined>} Edit New values of fields; undefined is the default. */

const form = find("settings", HTMLFormElement);
const controls = [...form.querySelectorAll("input"), ...form.querySelectorAll("select")];

/** @param {string} piece */
const slides = (piece) => /rook|bishop|queen/.test(piece);

/** Keeps the start and the holes on the new board. @param {State | undefined} state @returns {Edit} */
function resized(state) {
  const n = ["rows", "cols"]
    .map((id) => find(id, HTMLInputElement).value)
    .join("x")
    .replace(/x$/, "");
  try {
    const { rows, cols } = readSides(n);
    if (!state) {
      return { n };
    }
    const row = Math.min(state.start.row, rows - 1);
    const col = Math.min(state.start.col, cols - 1);
    const mask = maskOf(state.walk.holes, rows, cols);
    mask[row * cols + col] = 0;
    return { n, row: `${row}`, col: `${col}`, holes: holesText(blocksOf(mask, cols)) };
  } catch (error) {
    if (error instanceof BadField) {
      return { n };
    }
    throw error;
  }
}

/** @param {() => State | undefined} current @param {(edit: Edit) => void} apply */
export function watchSettings(current, apply) {
  // Typing 25 passes through 2, which must not cost the start or the holes.
  /** @type {State | undefined} */
  let beforeResize;
  form.addEventListener("focusout", () => (beforeResize = undefined));
  form.addEventListener("submit", (event) => event.preventDefault());

  /** @param {{name: string, value: string}} control */
  function edit({ name, value }) {
    if (name === "n") {
      apply(resized((beforeResize ??= current())));
    } else if (name === "k") {
      apply({ k: value, move: undefined });
    } else {
      apply(
        name === "piece" && slides(value) ? { piece: value, edge: undefined } : { [name]: value },
      );
    }
  }

  for (const control of controls) {
    // A field that is emptied on the way to a new value is no mistake until it is left so.
    let emptied = false;
    control.addEventListener("input", () => {
      emptied = control.value === "" && control.id !== "cols";
      if (!emptied) {
        edit(control);
      }
    });
    control.addEventListener("blur", () => emptied && control.value === "" && edit(control));
  }
}

/** @param {Fields} fields @param {BadField | undefined} problem @param {boolean} typed whether the form made the change */
export function showSettings(fields, problem, typed) {
  const [rows, cols = ""] = (fields.get("n") ?? DEFAULTS.n).split("x");
  const piece = fields.get("piece") ?? DEFAULTS.piece;
  const other = find("other-piece", HTMLOptionElement);
  if (
    problem?.field !== "piece" &&
    ![...find("piece", HTMLSelectElement).options].some(({ value }) => value === piece)
  ) {
    other.textContent = piece;
    other.hidden = false;
  }
  /** @type {Edit} */
  const values = {
    ...DEFAULTS,
    edge: slides(piece) ? "legal" : "fall",
    ...Object.fromEntries(fields),
    rows,
    cols,
  };
  for (const control of controls) {
    // Columns that were typed stay put, even while they equal the rows.
    const kept = typed && (control === document.activeElement || control.name === "n");
    const value = values[control.id] ?? "";
    if (!kept && control.value !== value) {
      control.value = value;
    }
    control.setAttribute("aria-invalid", `${control.name === problem?.field}`);
  }
  find("cols", HTMLInputElement).placeholder = find("rows", HTMLInputElement).value;
  find("edge", HTMLSelectElement).disabled = slides(piece) && !problem;
  element("problem").hidden = !problem;
  say("message", problem?.message ?? "");
  say("repair", problem?.field === "holes" ? "Clear the holes" : "Drop that value");
}
