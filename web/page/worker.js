// Answers the long questions away from the page's own thread.
import { Engine } from "./engine.js";

/** @type {Engine | undefined} */
let engine;

/** @param {MessageEvent<{module: WebAssembly.Module, question: import("./engine.js").Question, seconds: number}>} event */
self.onmessage = ({ data }) => {
  engine ??= new Engine(data.module);
  self.postMessage(engine.ask(data.question, data.seconds));
};
