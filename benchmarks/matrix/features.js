/** Each feature as JavaScript calls it. It times one request a line, as features.py does. */

import { createInterface } from "node:readline";

const STEPS = 40;
const MOST_HINTS = 2000;

const rules = await import(`${process.argv[2]}/solitaire.js`);
const engine = await (await import(`${process.argv[2]}/engine.js`)).loadEngine();

function play(board) {
  for (let step = 0; step < STEPS; step++) {
    const moves = rules.legalMoves(board);
    if (moves.length) board = rules.play(board, moves[(step * 7919) % moves.length]);
  }
}

async function followHints(board, options) {
  for (let count = 0; count < MOST_HINTS; count++) {
    const { move } = await engine.hint(board, options);
    if (!move) return;
    board = rules.play(board, move);
  }
}

const FEATURES = {
  play,
  solve: (board) => engine.solve(board),
  short: (board) => engine.solve(board, { short: true }),
  hint: (board) => engine.hint(board),
  "no-peek": (board) => engine.hint(board, { noPeek: true }),
  "hinted-game": (board) => followHints(board, {}),
  "no-peek-game": (board) => followHints(board, { noPeek: true }),
  explain: (board) => engine.explain(board),
  difficulty: engine.difficulty?.bind(engine),
  odds: engine.odds?.bind(engine),
};

async function answer(feature, game, codes) {
  if (!FEATURES[feature]) return { refused: "not in JavaScript" };
  try {
    const boards = codes.map((code) => rules.deal(game, code));
    const before = process.cpuUsage();
    for (const board of boards) await FEATURES[feature](board);
    const { user, system } = process.cpuUsage(before);
    return { seconds: (user + system) / 1e6 };
  } catch (error) {
    if (!(error instanceof rules.RulesError)) throw error;
    return { refused: error.message };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await answer(...JSON.parse(line))));
}
