/**
 * The service worker, which keeps one build of the site for use with no network.
 *
 * A file enters a build's cache only if it has that build's digest, so builds never mix, even when
 * a host is halfway through an upload. js/offline.js decides when a new build takes over.
 */

/**
 * A build writes this line afresh. `kept` is fetched at once, and `optional` when it is first used.
 * @type {{ id: string, kept: Record<string, string>, optional: Record<string, string> }}
 */
const BUILD = { id: "", kept: {}, optional: {} };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SITE = worker.registration.scope;
const PREFIX = `yukon-solver ${SITE} `;
const CACHE = PREFIX + BUILD.id;
const DIGESTS = new Map(Object.entries({ ...BUILD.kept, ...BUILD.optional }));
const FIRST_MISMATCH = `${SITE}first-mismatch`;
const LONGEST_UPLOAD_MS = 60 * 60 * 1000;
const FETCHES_AT_ONCE = 4;

class Mismatch extends Error {}

/** With the digest, so that the next build can take over a pool that has not changed. */
const keyOf = (/** @type {string} */ name) => `${SITE}${name}?${DIGESTS.get(name)}`;

/** @type {(name: string, cache?: RequestCache) => Promise<Response>} */
async function download(name, cache = "default") {
  const response = await fetch(SITE + name, { cache });
  const body = await response.arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  const text = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (!text.startsWith(String(DIGESTS.get(name)))) {
    // The browser's own cache may hold an earlier build's file.
    if (cache === "default") return download(name, "reload");
    throw new Mismatch(name);
  }
  // Made anew, since a page may not be answered with a redirect's end.
  return new Response(body, { headers: response.headers });
}

/** Files that stay different were edited, or rewritten by the host: then no copy is kept. */
async function giveUpInTime(/** @type {Cache} */ cache) {
  const first = await cache.match(FIRST_MISMATCH);
  if (!first) await cache.put(FIRST_MISMATCH, Response.json(Date.now()));
  else if (Date.now() - (await first.json()) > LONGEST_UPLOAD_MS) worker.registration.unregister();
}

async function install() {
  const cache = await caches.open(CACHE);
  const names = Object.keys(BUILD.kept);
  const fetchSome = async () => {
    for (let name = names.shift(); name; name = names.shift()) {
      // Pools are large, and nobody edits them by hand, so those of an earlier build will do.
      const had = await (name.startsWith("pools/") ? caches : cache).match(keyOf(name));
      await cache.put(keyOf(name), had ?? (await download(name)));
    }
  };
  try {
    await Promise.all(Array.from({ length: FETCHES_AT_ONCE }, fetchSome));
  } catch (error) {
    if (error instanceof Mismatch) await giveUpInTime(cache);
    throw error;
  }
}

async function activate() {
  await worker.clients.claim();
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

/** @type {(name: string, request: Request) => Promise<Response>} */
async function answer(name, request) {
  const cached = await caches.match(keyOf(name), { cacheName: CACHE, ignoreVary: true });
  if (cached) return cached;
  // The copy has been cleared, and must not come back by itself.
  if (!(await caches.has(CACHE))) return fetch(request);
  const response = await download(name).catch((error) => {
    if (error instanceof Mismatch) worker.registration.update().catch(() => {});
    throw error;
  });
  // A full cache is no reason to withhold the file.
  await (await caches.open(CACHE)).put(keyOf(name), response.clone()).catch(() => {});
  return response;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method !== "GET" || !url.startsWith(SITE)) return;
  const path = url.slice(SITE.length).replace(/[?#].*/, "") || "index.html";
  // Some hosts drop the ".html".
  const name = [path, `${path}.html`].find((known) => DIGESTS.has(known));
  if (name) event.respondWith(answer(name, event.request));
});
