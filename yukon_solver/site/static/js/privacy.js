/** The privacy page: each stored entry with its content, and buttons to clear them. */

import { applyAppearance } from "./appearance.js";
import { button, byId, enable, html, onClick } from "./dom.js";
import { showPageLinks } from "./page-links.js";
import { clear, ENTRIES, storedText } from "./storage.js";

const keys = Object.values(ENTRIES).map(({ key }) => key);

/** @param {string[]} cleared */
function clearEntries(cleared) {
  cleared.forEach(clear);
  applyAppearance();
  showEntries();
  byId("cleared").textContent = `Cleared ${cleared.join(", ")}.`;
  byId("clear-all").focus();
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

function showEntries() {
  byId("entries").replaceChildren(...Object.values(ENTRIES).map(entryItem));
  enable(
    "clear-all",
    keys.some((key) => storedText(key) !== null),
  );
}

onClick("clear-all", () => clearEntries(keys));
addEventListener("storage", showEntries);
addEventListener("pageshow", showEntries);
showEntries();
showPageLinks();
