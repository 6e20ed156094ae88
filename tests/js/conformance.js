/** Answers tests/conformance: the question is the argument, and its arguments are JSON on stdin. */

import { json } from "node:stream/consumers";
import { loadEngine } from "../../yukon_solver/site/static/js/engine.js";
import {
  boardText,
  deal,
  legalMoves,
  play,
  RulesError,
  rulesOf,
  seededCode,
} from "../../yukon_solver/site/static/js/solitaire.js";

function countLines(board, depth) {
  const moves = legalMoves(board);
  if (depth === 1) return moves.length;
  return moves.reduce((lines, move) => lines + countLines(play(board, move), depth - 1), 0);
}

/** The answer, or null where the rules refuse. */
function unlessRefused(answer) {
  try {
    return answer();
  } catch (error) {
    if (error instanceof RulesError) return null;
    throw error;
  }
}

const QUESTIONS = {
  names: (games) =>
    games.map((game) => unlessRefused(() => [rulesOf(game).name, rulesOf(game).title])),

  seededDeals: (deals) =>
    deals.map(([seed, game]) => boardText(deal(game, seededCode(seed, game)))),

  /** The text of the board after each of these moves, and the legal ones. */
  tries: (questions) =>
    questions.map(([board, moves]) => [
      moves.map((move) => unlessRefused(() => boardText(play(board, move)))),
      legalMoves(board).sort(),
    ]),

  countLines: (questions) => questions.map(([board, depth]) => countLines(board, depth)),

  /** The engine's answer to each call, or the name and message of its error. */
  async engine(calls) {
    const engine = await loadEngine();
    const answers = [];
    for (const [job, ...given] of calls) {
      answers.push(await engine[job](...given).catch((error) => String(error)));
    }
    return answers;
  },
};

const answer = await QUESTIONS[process.argv[2]](...(await json(process.stdin)));
console.log(JSON.stringify(answer));
