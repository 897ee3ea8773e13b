/** Making elements, and updating the page in place, so that focus and a finger's tap survive a redraw. */

/** @typedef {Node | string | number | false | null | undefined | Children} Child */
/** @typedef {Child[]} Children */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Props */

const SVG_TAGS = new Set(["svg", "use", "path", "circle", "line"]);
const HANDLERS = ["onclick", "onchange", "oninput", "onsubmit", "onpointerdown", "onpointermove"];

/** @param {Children} children @returns {(Node | string)[]} */
function flat(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return flat(child);
    if (child === false || child === null || child === undefined || child === "") return [];
    return [child instanceof Node ? child : String(child)];
  });
}

/** @param {Element} element @param {string} name @param {string} value */
function setAttribute(element, name, value) {
  // The page's security policy allows styles only through the object model.
  if (name === "style") /** @type {HTMLElement} */ (element).style.cssText = value;
  else element.setAttribute(name, value);
}

/**
 * Make an element, such as h("button.primary", {onclick}, "Play"). A text child is always text.
 * @param {string} selector @param {Props} props @param {Children} children
 */
export function h(selector, props = {}, ...children) {
  const [tag = "div", ...classes] = selector.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (tag === "button") element.setAttribute("type", "button");
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") Reflect.set(element, name, value);
    else if (name.startsWith(".")) classes.push(...(value ? [name.slice(1)] : []));
    else if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, `${value}`);
    else if (value !== false && value !== null && value !== undefined) {
      setAttribute(element, name, value === true ? "" : `${value}`);
    }
  }
  if (classes.length) element.setAttribute("class", classes.join(" "));
  element.append(...flat(children));
  return element;
}

/** @param {Node} old @param {Node} fresh */
function isSameKind(old, fresh) {
  const key = (/** @type {Node} */ node) => (node instanceof Element ? node.getAttribute("data-key") : null);
  return old.nodeName === fresh.nodeName && key(old) === key(fresh);
}

/** @param {Node} old @param {Node} fresh */
function update(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) setAttribute(old, name, value);
  }
  for (const name of HANDLERS) Reflect.set(old, name, Reflect.get(fresh, name));
  updateChildren(old, [...fresh.childNodes]);
}

/** @param {Element} parent @param {Node[]} children */
function updateChildren(parent, children) {
  children.forEach((fresh, place) => {
    const old = parent.childNodes[place];
    if (!old) parent.append(fresh);
    else if (isSameKind(old, fresh)) update(old, fresh);
    else old.replaceWith(fresh);
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/**
 * Show these children in an element. One whose `data-key` changes is made anew, and the rest are kept.
 * @param {Element} parent @param {Children} children
 */
export function render(parent, ...children) {
  const hadFocus = parent.contains(document.activeElement);
  updateChildren(parent, [...h("div", {}, children).childNodes]);
  // The keyboard carries on from the same part of the page, and not from its top.
  if (hadFocus && !parent.contains(document.activeElement) && parent instanceof HTMLElement) {
    parent.focus({ preventScroll: true });
  }
}

/** After a tap far down a phone's page, go back up as far as leaves an element in view. @param {Element | null} element */
export function scrollBackTo(element) {
  const { top = 0, bottom = 0 } = element?.getBoundingClientRect() ?? {};
  scrollBy(0, Math.min(top, bottom - innerHeight, 0));
}

/** @param {string} message */
export function problem(message) {
  return h("p.problem", { role: "alert" }, message);
}

/** @param {number | undefined} share @param {string} label */
export function progressBar(share, label) {
  return h("progress", { value: share, max: 1, "aria-label": label });
}

/** @param {number} share @param {number} digits */
export function percent(share, digits = 0) {
  return `${(100 * share).toFixed(digits)}%`;
}

/** @param {number} number @param {number} digits */
export function signed(number, digits = 0) {
  const size = Math.abs(number).toFixed(digits);
  return Number(size) === 0 ? size : `${number < 0 ? "−" : "+"}${size}`;
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
