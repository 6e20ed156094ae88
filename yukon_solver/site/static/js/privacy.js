/** The privacy page: each stored entry with its content, and buttons to clear them. */

import { applyAppearance } from "./appearance.js";
import { button, byId, enable, html, onClick } from "./dom.js";
import { cacheNames, keepOffline, removeCopy } from "./offline.js";
import { showPageLinks } from "./page-links.js";
import { clear, ENTRIES, storedText } from "./storage.js";
import { plural } from "./words.js";

const keys = Object.values(ENTRIES).map(({ key }) => key);

/** @type {(cleared: string[], withCopy?: boolean) => Promise<void>} */
async function clearEntries(cleared, withCopy = false) {
  cleared.forEach(clear);
  applyAppearance();
  if (withCopy) await removeCopy();
  await showEntries();
  const names = [...cleared, ...(withCopy ? ["the copy of the site"] : [])];
  byId("cleared").textContent = `Cleared ${names.join(", ")}.`;
  byId("clear-all").focus();
}

/** @param {string} name */
async function cacheItem(name) {
  const files = (await (await caches.open(name)).keys()).map(({ url }) => new URL(url).pathname);
  const summary = html("summary", {}, `Show what is stored (${plural(files.length, "file")})`);
  const listing = html("details", {}, summary, html("pre", {}, files.sort().join("\n")));
  return html("div", {}, html("p", {}, html("code", {}, name)), listing);
}

/** @param {{ key: string, holds: string }} entry */
function entryItem({ key, holds }) {
  const text = storedText(key);
  const item = html("li", {}, html("h3", {}, html("code", {}, key)), html("p", {}, holds));
  if (text === null) {
    item.append(html("p", { class: "quiet" }, "Nothing stored."));
  } else {
    const summary = html("summary", {}, `Show what is stored (${text.length} characters)`);
    item.append(
      html("details", {}, summary, html("pre", {}, text)),
      button("Clear", () => clearEntries([key]), { "aria-label": `Clear ${key}` }),
    );
  }
  return item;
}

async function showEntries() {
  byId("entries").replaceChildren(...Object.values(ENTRIES).map(entryItem));
  const copies = await Promise.all((await cacheNames()).map(cacheItem));
  const nothing = html("p", { class: "quiet" }, "Nothing stored.");
  byId("cache").replaceChildren(...(copies.length ? copies : [nothing]));
  byId("clear-cache").hidden = !copies.length;
  enable("clear-all", copies.length > 0 || keys.some((key) => storedText(key) !== null));
}

onClick("clear-all", () => clearEntries(keys, true));
onClick("clear-cache", () => clearEntries([], true));
addEventListener("storage", showEntries);
addEventListener("pageshow", showEntries);
showEntries();
showPageLinks();
keepOffline(false);
