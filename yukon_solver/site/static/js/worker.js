/** The Web Worker in which the engine computes, so that the page stays live. See solver.js. */

import { loadEngine } from "./engine.js";
import { oddsOf } from "./odds.js";

/** @param {unknown} error */
const reportFault = (error) =>
  postMessage({ fault: error instanceof Error ? error.message : String(error) });

loadEngine().then((engine) => {
  addEventListener("message", async ({ data: { job, board, options } }) => {
    try {
      const run = /** @type {Record<string, Function>} */ (/** @type {unknown} */ (engine));
      const answer = job === "odds" ? oddsOf(engine, board, options) : run[job](board, options);
      postMessage({ answer: await answer });
    } catch (error) {
      reportFault(error);
    }
  });
  postMessage({ answer: "ready" });
}, reportFault);
