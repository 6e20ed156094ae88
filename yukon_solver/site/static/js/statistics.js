/** What counts in the statistics. Each deal in play counts once as played, helped and won. */

import { updateStatistics } from "./storage.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function countStart(session) {
  if (session.started) return;
  session.started = true;
  updateStatistics(session.game, (statistics) => statistics.played++);
}

/** @param {Session} session */
export function countHelp(session) {
  countStart(session);
  if (session.helped) return;
  session.helped = true;
  // Help after the win changes no count, but it does carry over to playing the deal again.
  if (!session.won) updateStatistics(session.game, (statistics) => statistics.playedWithHelp++);
}

/** @param {Session} session */
export function countHint(session) {
  countHelp(session);
  updateStatistics(session.game, (statistics) => statistics.hints++);
}

/** @param {Session} session */
export function countWin(session) {
  if (session.won) return;
  session.won = true;
  updateStatistics(session.game, (statistics) => {
    if (session.helped) {
      statistics.wonWithHelp++;
      return;
    }
    /** @type {(record: number, value: number) => number} */
    const best = (record, value) => (statistics.wonAlone ? Math.min(record, value) : value);
    statistics.bestSeconds = best(statistics.bestSeconds, session.seconds);
    statistics.fewestMoves = best(statistics.fewestMoves, session.moveCount);
    statistics.wonAlone++;
  });
}
