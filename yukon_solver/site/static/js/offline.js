/**
 * The page's side of sw.js, which keeps a copy of the site. A page runs on one build from start to
 * end: when another takes over, every open page loads afresh. Games are saved at each move.
 */

import { statusOf } from "./connection.js";
import { isSaving } from "./storage.js";

const SITE = new URL("..", import.meta.url).href;
// Chromium puts a switch off for half a minute if the page is still fetching its deal.
const SETTLING_MS = 1000;

/** Browsers allow it only over HTTPS and on the machine itself. */
const workers = "serviceWorker" in navigator ? navigator.serviceWorker : null;

async function ownRegistration() {
  const registration = await workers?.getRegistration(SITE).catch(() => undefined);
  return registration?.scope === SITE ? registration : undefined;
}

/** The names of this site's caches. Another site may share its origin. */
export async function cacheNames() {
  const names = workers ? await caches.keys().catch(() => []) : [];
  return names.filter((name) => name.startsWith(`yukon-solver ${SITE} `));
}

export async function removeCopy() {
  await (await ownRegistration())?.unregister();
  await Promise.all((await cacheNames()).map((name) => caches.delete(name)));
}

/** Lets a new build take over, but not under a player's hands. */
function switchWhenIdle(/** @type {ServiceWorkerRegistration} */ registration) {
  let isInUse = false;
  const offer = () => {
    if (isSaving() && (!isInUse || document.hidden)) registration.waiting?.postMessage("take over");
  };
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (isInUse = true));
  document.addEventListener("visibilitychange", offer);
  const offerSoon = () => setTimeout(offer, SETTLING_MS);
  const watch = () => registration.installing?.addEventListener("statechange", offerSoon);
  registration.addEventListener("updatefound", watch);
  watch();
  offerSoon();
}

/** @param {boolean} mayInstall The privacy page must not bring back what it has cleared. */
export async function keepOffline(mayInstall) {
  if (!workers) return;
  const earlier = await ownRegistration();
  let { controller } = workers;
  // The first copy is of the very files that this page has loaded.
  let isFirstCopy = mayInstall && !earlier?.active;
  const follow = () => {
    if (workers.controller === controller) return;
    if (!isFirstCopy) location.reload();
    [controller, isFirstCopy] = [workers.controller, false];
  };
  workers.addEventListener("controllerchange", follow);
  addEventListener("pageshow", follow);

  // Without a copy the page still plays, from the network.
  if (mayInstall && !earlier) await workers.register(`${SITE}sw.js`).catch(() => {});
  const registration = await ownRegistration();
  if (registration) switchWhenIdle(registration);
  await earlier?.update().catch(async () => {
    // Something else is served here now, as when a preview's port is used again.
    if ((await statusOf("../sw.js")) !== 404) return;
    await removeCopy();
    location.reload();
  });
}
