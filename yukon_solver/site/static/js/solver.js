/** Puts questions to the engine in a Web Worker. Cancelling a question ends its worker. */

import { isCutOff, NO_CONNECTION } from "./connection.js";

/**
 * @import { Board } from "./solitaire.js"
 * @typedef {(progress: { done: number, soFar: any }) => void} OnProgress
 */

const LOAD_TIMEOUT_MS = 20_000;

/** The engine did not load, or it failed. The message is a sentence for the player. */
export class SolverError extends Error {
  name = "SolverError";
}

/**
 * The worker's next answer.
 * @param {Worker} worker
 * @param {string} failure How the sentence for a fault begins.
 * @param {AbortSignal} signal
 * @param {OnProgress} [onProgress]
 */
function nextAnswer(worker, failure, signal, onProgress) {
  const listening = new AbortController();
  const until = { signal: listening.signal };
  return new Promise((resolve, reject) => {
    /** @param {string} cause */
    const fail = (cause) => reject(new SolverError(`${failure}: ${cause.replace(/\.$/, "")}.`));
    worker.addEventListener(
      "message",
      ({ data }) => {
        if ("progress" in data) onProgress?.(data.progress);
        else if ("fault" in data) fail(data.fault);
        else resolve(data.answer);
      },
      until,
    );
    worker.addEventListener("error", ({ message }) => fail(message || "a file is missing"), until);
    signal.addEventListener("abort", () => reject(signal.reason), until);
  }).finally(() => listening.abort());
}

async function startWorker() {
  const failure = "The solver could not be loaded";
  const patience = new AbortController();
  const tooLate = new SolverError(`${failure}: the site did not answer in time.`);
  const timer = setTimeout(() => patience.abort(tooLate), LOAD_TIMEOUT_MS);
  let worker;
  try {
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    await nextAnswer(worker, failure, patience.signal);
    return worker;
  } catch (error) {
    worker?.terminate();
    if (!(error instanceof SolverError))
      throw new SolverError(`${failure}: this browser does not allow Web Workers.`);
    // A worker does not say why its files did not come.
    throw error !== tooLate && (await isCutOff())
      ? new SolverError(`${failure}: ${NO_CONNECTION}.`)
      : error;
  } finally {
    clearTimeout(timer);
  }
}

export class Solver {
  /** @type {Promise<Worker> | null} */
  #worker = null;
  /** Settles when every question so far is answered. @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * Rejects with a SolverError, or with the signal's reason. The next question then starts afresh.
   * @param {string} job A method of the engine. That of "review" has one option, `played`.
   * @param {Board} board
   * @param {object} options
   * @param {AbortSignal} signal
   * @param {OnProgress} [onProgress]
   * @returns {Promise<any>}
   */
  ask(job, board, options, signal, onProgress) {
    const answer = this.#queue.then(() => this.#run({ job, board, options }, signal, onProgress));
    this.#queue = answer.catch(() => {});
    return answer;
  }

  /** @type {(question: object, signal: AbortSignal, onProgress?: OnProgress) => Promise<unknown>} */
  async #run(question, signal, onProgress) {
    signal.throwIfAborted();
    const worker = await (this.#worker ??= startWorker()).catch((error) => {
      this.#worker = null;
      signal.throwIfAborted();
      throw error;
    });
    signal.throwIfAborted();
    try {
      worker.postMessage(question);
      return await nextAnswer(worker, "The solver failed", signal, onProgress);
    } catch (error) {
      worker.terminate();
      this.#worker = null;
      throw error;
    }
  }
}

/** For what the player is waiting for. */
export const foreground = new Solver();
/** For labels and warnings, which must never hold a hint up. */
export const background = new Solver();

/** The nodes that a question may take: a second or two on a phone. */
export const USUAL_NODES = 1_000_000;

/** One piece of work at a time: starting the next cancels the last. */
export class Latest {
  #controller = new AbortController();

  cancel() {
    this.#controller.abort();
  }

  /** @param {(signal: AbortSignal) => Promise<unknown>} work */
  async start(work) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }
}

/** The sentence of a SolverError. Any other error is thrown on. @param {unknown} error */
export function solverFault(error) {
  if (error instanceof SolverError) return error.message;
  throw error;
}
