/** Tells a lost connection from a fault of the site. */

const PATIENCE_MS = 3000;

export const NO_CONNECTION = "there is no connection to the site";

/** The status of one of the site's files, past every cache, or null. @param {string} name */
export async function statusOf(name) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const asked = fetch(new URL(name, import.meta.url), {
    method: "HEAD",
    cache: "no-store",
    signal,
  });
  return asked.then(
    ({ status }) => status,
    () => null,
  );
}

export const isCutOff = async () => (await statusOf("connection.js")) === null;
