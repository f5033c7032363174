// Starts the page. Every control edits the address's fields, and all that is shown follows from them.
import { element, say } from "./display.js";
import { Engine } from "./engine.js";
import { watchBoard } from "./pointer.js";
import { Results } from "./results.js";
import { showSettings, watchSettings } from "./settings.js";
import { addressOf, BadField, fieldsOfAddress, fieldsOfState, readState } from "./state.js";
import { pause, showTransport, watchTransport } from "./transport.js";

/** @import {Square} from "./engine.js" */
/** @import {Edit} from "./settings.js" */
/** @import {Fields, State} from "./state.js" */

/** Browsers refuse a page that rewrites its address much more often. */
const ADDRESS_DELAY_MS = 320;

async function unpackLibrary() {
  const packed = Uint8Array.from(atob(element("wasm").textContent ?? ""), (byte) =>
    byte.charCodeAt(0),
  );
  const stream = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
  return new WebAssembly.Module(await new Response(stream).arrayBuffer());
}

/** @param {WebAssembly.Module} module */
function run(module) {
  const engine = new Engine(module);
  const results = new Results(engine, module, (isBoard) =>
    isBoard ? redraw(false) : shown.state && results.showFigures(shown.state),
  );
  /** There is no state while a field is bad. @type {{state?: State, pointed?: Square}} */
  const shown = {};
  /** @type {Fields} */
  let fields = new Map();
  /** @type {BadField | undefined} */
  let problem;
  /** @type {State | undefined} */
  let lastGood;
  let addressTimer = 0;

  /** @param {boolean} aloud */
  function redraw(aloud) {
    if (shown.state) {
      const summary = results.show(shown.state, shown.pointed);
      if (aloud) {
        say("spoken", summary);
      }
    }
  }

  function writeAddress() {
    addressTimer = 0;
    if (shown.state && location.hash !== addressOf(shown.state)) {
      history.replaceState(null, "", addressOf(shown.state));
      addressTimer = setTimeout(writeAddress, ADDRESS_DELAY_MS);
    }
  }

  /** @param {boolean} typed whether the form made the change */
  function update(typed) {
    try {
      shown.state = lastGood = readState(fields, engine);
      fields = fieldsOfState(shown.state);
      problem = undefined;
    } catch (error) {
      if (!(error instanceof BadField)) {
        throw error;
      }
      shown.state = undefined;
      problem = error;
    }
    const { state, pointed } = shown;
    showSettings(fields, problem, typed);
    element("results").hidden = !lastGood;
    element("results").inert = !state;
    if (!state) {
      say("answer", "no answer");
      say("command", "");
      return;
    }
    if (pointed && (pointed.row >= state.walk.rows || pointed.col >= state.walk.cols)) {
      shown.pointed = undefined;
    }
    element("views")
      .querySelectorAll("input")
      .forEach((view) => (view.checked = view.value === state.view));
    say("copy", "Copy");
    showTransport(state);
    results.ask(state);
    redraw(false);
  }

  /** @param {Edit} edit */
  function apply(edit, typed = false) {
    for (const [name, value] of Object.entries(edit)) {
      if (value === undefined) {
        fields.delete(name);
      } else {
        fields.set(name, value);
      }
    }
    update(typed);
    if (!addressTimer) {
      writeAddress();
    }
  }

  function readAddress() {
    pause();
    clearTimeout(addressTimer);
    addressTimer = 0;
    fields = fieldsOfAddress(location.hash);
    shown.pointed = lastGood = undefined;
    update(false);
  }

  watchSettings(
    () => lastGood,
    (edit) => {
      pause();
      apply(edit, true);
    },
  );
  watchBoard(shown, apply, redraw);
  watchTransport(
    () => shown.state,
    () => results.busy,
    (move) => apply({ move: `${move}` }),
  );
  element("views").addEventListener("change", ({ target }) => {
    apply({ view: /** @type {HTMLInputElement} */ (target).value });
  });
  element("clear").addEventListener("click", () => apply({ holes: undefined }));
  element("repair").addEventListener(
    "click",
    () => problem && apply({ [problem.field]: undefined }),
  );
  element("log").addEventListener("change", () => redraw(false));
  element("copy").addEventListener("click", () => {
    getSelection()?.selectAllChildren(element("command"));
    navigator.clipboard?.writeText(element("command").textContent ?? "").then(
      () => say("copy", "Copied"),
      () => say("copy", "Selected"),
    );
  });
  addEventListener("hashchange", readAddress);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => redraw(false));
  const resizes = new ResizeObserver(() => redraw(false));
  resizes.observe(element("stage"));
  resizes.observe(element("plot"));
  readAddress();
}

unpackLibrary()
  .then(run)
  .catch((error) => {
    element("results").hidden = element("repair").hidden = true;
    element("problem").hidden = false;
    say("message", `This browser cannot run the page, which needs WebAssembly with SIMD: ${error}`);
  });
