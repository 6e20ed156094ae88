/**
 * The games of this site, in the order of its tabs. A build writes this file afresh.
 * @type {{ game: string, pool: string | null, tiers: string[] }[]}
 */
export const OFFERED = [{ game: "yukon", pool: null, tiers: [] }];
