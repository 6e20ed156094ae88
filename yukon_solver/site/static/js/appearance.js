/** Applies the settings that change how a page looks. Every page loads this module. */

import { loadSettings } from "./storage.js";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const root = document.documentElement;

export const mayAnimate = () => !root.classList.contains("still");

export function applyAppearance() {
  const settings = loadSettings();
  root.dataset.theme = settings.theme;
  root.classList.toggle("four-colours", settings.fourColours);
  root.classList.toggle("no-clock", !settings.showClock);
  root.classList.toggle("still", reducedMotion.matches || !settings.animate);
}

applyAppearance();
reducedMotion.addEventListener("change", applyAppearance);
addEventListener("storage", applyAppearance);
addEventListener("pageshow", applyAppearance);
