/** Small DOM helpers. Text always goes in as text: nothing on this site parses markup. */

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no element #${id}.`);
  return found;
}

/** @param {string} id */
export const dialogById = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/**
 * @template {Element} T
 * @param {T} node
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * @param {string} label
 * @param {() => void} action
 * @param {Record<string, string>} attributes
 */
export function button(label, action, attributes = {}) {
  const node = html("button", { type: "button", ...attributes }, label);
  node.addEventListener("click", action);
  return node;
}

/** Unlike `disabled`, this lets a button keep the focus. @type {(id: string, on: boolean) => void} */
export const enable = (id, on) => byId(id).setAttribute("aria-disabled", String(!on));

/** @type {(id: string, action: () => void) => void} */
export function onClick(id, action) {
  const node = byId(id);
  node.addEventListener("click", () => {
    if (node.getAttribute("aria-disabled") !== "true") action();
  });
}

/**
 * Makes a change that may hide or remove the focused element; the focus then goes to the table.
 * @param {() => void} change
 */
export function keepFocus(change) {
  const focused = document.activeElement;
  change();
  const isShown = (/** @type {Element | null} */ node) => Boolean(node?.getClientRects().length);
  const hasMoved = document.activeElement !== document.body && isShown(document.activeElement);
  if (focused === document.body || isShown(focused) || hasMoved) return;
  const stop = document.querySelector('#table [tabindex="0"]');
  if (stop instanceof HTMLElement) stop.focus({ preventScroll: true });
}
