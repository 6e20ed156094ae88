// A user's program. It is type-checked, run in Node, and bundled for a browser.

import { loadEngine, type Verdict } from "yukon-solver/engine";
import { Pool, type PoolDeal } from "yukon-solver/pool";
import { type Board, deal, isWon, replay, seededCode } from "yukon-solver/solitaire";

const engine = await loadEngine();
const board: Board = deal("yukon", seededCode(1, "yukon"));
const result = await engine.solve(board, { short: true });
const verdict: Verdict = result.verdict;
console.log(verdict, isWon(replay(board, result.line ?? "")), typeof Pool.open);

export async function neverCalled(): Promise<PoolDeal> {
  // @ts-expect-error The option is noPeek.
  await engine.hint(board, { no_peek: true });
  // @ts-expect-error A board is not text.
  isWon("yukon");
  return (await Pool.open("pool", { timeoutMs: 1000 })).random("easy");
}
