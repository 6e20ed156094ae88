/** The JavaScript half of page_engine.py, for Node and for a browser. */

const MOST_HINTS = 2000;

/**
 * Plays one hint after another from each start.
 * @param rules The module solitaire.js.
 * @param hint Gives the engine's hint for a board.
 * @param clock Milliseconds.
 */
export async function followHints(rules, hint, clock, game, starts) {
  const milliseconds = [];
  const endings = [];
  for (const [code, moves] of starts) {
    let board = rules.replay(rules.deal(game, code), moves);
    let ending = "looped";
    for (let count = 0; count < MOST_HINTS && ending === "looped"; count++) {
      const before = clock();
      const { move, verdict } = await hint(board);
      milliseconds.push(clock() - before);
      if (move) board = rules.play(board, move);
      else ending = verdict;
      if (rules.isWon(board)) ending = "won";
    }
    endings.push(ending);
  }
  return { endings, milliseconds };
}

/** Answers one line of JSON after another, so that the module is compiled only once. */
async function serve(folder) {
  const { createInterface } = await import("node:readline");
  const [rules, { USUAL_NODES }, { loadEngine }] = await Promise.all(
    ["solitaire.js", "solver.js", "engine.js"].map((name) => import(`${folder}/${name}`)),
  );
  const engine = await loadEngine();
  const clock = () => {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1000;
  };
  const hint = (board) => engine.hint(board, { maxNodes: USUAL_NODES });
  const questions = {
    hints: (game, starts) => followHints(rules, hint, clock, game, starts),
    async solve(game, codes, maxNodes) {
      const boards = codes.map((code) => rules.deal(game, code));
      const before = clock();
      let nodes = 0;
      for (const board of boards) nodes += (await engine.solve(board, { maxNodes })).nodes;
      return { nodes, seconds: (clock() - before) / 1000 };
    },
  };
  for await (const line of createInterface({ input: process.stdin })) {
    const [question, ...given] = JSON.parse(line);
    console.log(JSON.stringify(await questions[question](...given)));
  }
}

if ("process" in globalThis) await serve(process.argv[2]);
