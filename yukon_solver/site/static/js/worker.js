/** The Web Worker in which the engine computes, so that the page stays live. See solver.js. */

import { loadEngine } from "./engine.js";

/** @param {unknown} error */
const reportFault = (error) =>
  postMessage({ fault: error instanceof Error ? error.message : String(error) });

loadEngine().then((engine) => {
  addEventListener("message", async ({ data: { job, board, options } }) => {
    try {
      const run = /** @type {Record<string, Function>} */ (/** @type {unknown} */ (engine));
      postMessage({ answer: await run[job](board, options) });
    } catch (error) {
      reportFault(error);
    }
  });
  postMessage({ answer: "ready" });
}, reportFault);
