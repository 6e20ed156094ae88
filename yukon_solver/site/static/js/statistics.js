/** What counts in the statistics. Each deal in play counts once as played, helped and won. */

import { updateStatistics } from "./storage.js";

/**
 * @import { Session } from "./session.js"
 * @import { Statistics } from "./storage.js"
 */

/** @type {(session: Session, change: (statistics: Statistics) => void) => void} */
function count({ game }, change) {
  updateStatistics(game, (statistics) => {
    change(statistics);
    // The statistics may have been cleared since this game was counted as played.
    statistics.playedWithHelp = Math.max(statistics.playedWithHelp, statistics.wonWithHelp);
    statistics.played = Math.max(
      statistics.played,
      statistics.wonAlone + statistics.playedWithHelp,
    );
  });
}

/** @param {Session} session */
export function countStart(session) {
  if (session.started) return;
  session.started = true;
  count(session, (statistics) => {
    statistics.played++;
    if (session.helped) statistics.playedWithHelp++;
  });
}

/** Help before the first move is counted with that move. @param {Session} session */
export function countHelp(session) {
  if (session.won) {
    session.helpedAfterWin = true;
  } else if (!session.helped) {
    session.helped = true;
    if (session.started) count(session, (statistics) => statistics.playedWithHelp++);
  }
}

/** @param {Session} session */
export function countHint(session) {
  countStart(session);
  countHelp(session);
  count(session, (statistics) => statistics.hints++);
}

/** @param {Session} session */
export function countWin(session) {
  if (session.won) return;
  session.won = true;
  count(session, (statistics) => {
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
