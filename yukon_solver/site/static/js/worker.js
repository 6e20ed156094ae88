/** The Web Worker in which the engine computes, so that the page stays live. See solver.js. */

import { loadEngine } from "./engine.js";

const PROGRESS_MS = 100;

/** @param {unknown} error */
const reportFault = (error) =>
  postMessage({ fault: error instanceof Error ? error.message : String(error) });

/** An `onProgress` that tells the page, but not too often. */
function progressReporter() {
  let next = 0;
  return (/** @type {number} */ done, /** @type {() => unknown} */ soFar) => {
    if (performance.now() < next) return;
    postMessage({ progress: { done, soFar: soFar() } });
    next = performance.now() + PROGRESS_MS;
  };
}

loadEngine().then((engine) => {
  addEventListener("message", async ({ data: { job, board, options } }) => {
    try {
      const run = /** @type {Record<string, Function>} */ (/** @type {unknown} */ (engine));
      const answer =
        job === "review"
          ? engine.review(board, options.played, { onProgress: progressReporter() })
          : run[job](board, options);
      postMessage({ answer: await answer });
    } catch (error) {
      reportFault(error);
    }
  });
  postMessage({ answer: "ready" });
}, reportFault);
