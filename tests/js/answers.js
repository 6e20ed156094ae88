/** Answers the Python tests: the question is the argument, and its arguments are JSON on stdin. */

import { json } from "node:stream/consumers";
import { hint, Solution } from "../../yukon_solver/site/static/js/hints.js";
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

  /** Plays the opening, then hints until there is none, or until a circle is beyond doubt. */
  followHints: (game, games) =>
    games.map(([code, line, opening]) => {
      const history = boardsAlong(game, code, opening);
      const solution = line && new Solution(history[0], line);
      const moves = [];
      while (moves.length < 1000) {
        const { move, exhausted } = hint(history, solution);
        if (!move) return { moves, exhausted };
        moves.push(move);
        history.push(rules.play(history.at(-1), move));
      }
      return { moves, exhausted: false };
    }),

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
