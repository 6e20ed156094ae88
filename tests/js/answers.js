/** Answers the Python tests: the question is the argument, and its arguments are JSON on stdin. */

import { json } from "node:stream/consumers";
import { loadEngine } from "../../yukon_solver/site/static/js/engine.js";
import { Solution } from "../../yukon_solver/site/static/js/hints.js";
import { Pool } from "../../yukon_solver/site/static/js/pool.js";
import * as rules from "../../yukon_solver/site/static/js/solitaire.js";

function boardsAlong(game, code, moves) {
  const boards = [rules.deal(game, code)];
  for (const move of moves) boards.push(rules.play(boards.at(-1), move));
  return boards;
}

const QUESTIONS = {
  positions: (game, games) =>
    games.map(([code, moves]) =>
      boardsAlong(game, code, moves).map((board) => [
        rules.boardText(board),
        rules.legalMoves(board).sort(),
      ]),
    ),

  wins: (game, deals) =>
    deals.map(([code, line]) => rules.isWon(rules.replay(rules.deal(game, code), line))),

  /** What the page makes of each stored line when it has no engine. */
  storedLines: (game, deals) =>
    deals.map(([code, line]) => {
      const board = rules.deal(game, code);
      return new Solution(board, line).rest(board);
    }),

  /** For each game so far, its review and the odds at its end. */
  async studies(games, options) {
    const engine = await loadEngine();
    const answers = [];
    for (const [game, code, played] of games) {
      const board = rules.deal(game, code);
      const odds = await engine.odds(rules.replay(board, played), options);
      answers.push([await engine.review(board, played, options), odds]);
    }
    return answers;
  },

  /** For each call of a Pool method, on a newly opened pool: its answer and the files it loaded. */
  async pool(url, calls) {
    const realFetch = fetch;
    const answers = [];
    for (const [method, ...given] of calls) {
      const files = [];
      globalThis.fetch = (address, options) => {
        files.push(new URL(address).pathname.slice(1));
        return realFetch(address, options);
      };
      const values = method === "ofTheDay" ? [new Date(given[0])] : given;
      const answer = await Pool.open(url)
        .then((pool) => pool[method](...values))
        .catch((error) => error.message);
      answers.push([answer, files]);
    }
    return answers;
  },
};

const answer = await QUESTIONS[process.argv[2]](...(await json(process.stdin)));
console.log(JSON.stringify(answer));
