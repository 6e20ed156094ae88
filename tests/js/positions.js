/** Boards for the tests of the modules. */

import { rulesOf } from "../../yukon_solver/site/static/js/solitaire.js";

export const SEED_1 = "TIQhUrXSvKRZCOkegdBNsMmjwxWuLqFGnEazfylYVPpADbHJcoit";

export function position(game, foundations, columns, rest = {}) {
  const padded = rulesOf(game).heights.map((_, at) => columns[at]?.split(" ") ?? []);
  const faceDown = padded.map(() => 0);
  return { game, foundations, columns: padded, faceDown, stock: [], waste: [], ...rest };
}
