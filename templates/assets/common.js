// What every page does: the menu of cases, the arrow keys, the theme and the copy buttons.
// These are classic scripts that share globals, because modules do not load from disk.
/* global CASES */
/* exported all, counted, onKey, one, reveal, searchable */
"use strict";

/**
 * The element that a selector finds, which must be of the given type.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 */
function one(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${selector}`);
}

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T[]}
 */
function all(selector, type, within = document) {
  return [...within.querySelectorAll(selector)].flatMap((found) => (found instanceof type ? [found] : []));
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Without case and accents, for matching. @param {string} text */
function searchable(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
}

/**
 * Scrolls a list to one of its items. `scrollIntoView` would move the page as well.
 * @param {Element} item
 * @param {Element} list
 */
function reveal(item, list) {
  const [inner, outer] = [item.getBoundingClientRect(), list.getBoundingClientRect()];
  if (inner.top >= outer.top + inner.height && inner.bottom <= outer.bottom) return;
  list.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
}

/**
 * Adds shortcuts for the whole page, except where a key has a meaning of its own.
 * @param {Record<string, () => void>} actions by key
 */
function onKey(actions) {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (!Object.hasOwn(actions, key) || (target instanceof Element && usesKey(target, event))) return;
    event.preventDefault();
    actions[key]();
  });
}

/** @param {Element} focused @param {KeyboardEvent} event */
function usesKey(focused, { key, shiftKey }) {
  if (focused.matches("select, input[type=search]")) return true;
  if (key === " ") return focused.matches("button, summary, input");
  if (!key.startsWith("Arrow")) return false;
  const scrolls = focused.matches("[tabindex]") && focused.scrollWidth > focused.clientWidth;
  return shiftKey || scrolls || focused.matches("input[type=range]");
}

function startMenu() {
  const menu = one("#menu", HTMLSelectElement);
  menu.append(...CASES.map(([page, label], index) => new Option(`${index + 1}. ${label}`, page)));
  const showThisPage = () => (menu.selectedIndex = Number(menu.dataset.position));
  showThisPage();
  // The Back button restores a page as it was left.
  addEventListener("pageshow", showThisPage);
  menu.addEventListener("change", () => {
    location.href = document.documentElement.dataset.root + menu.value;
  });
  onKey({
    ArrowLeft: () => one("a[rel=prev]", HTMLAnchorElement).click(),
    ArrowRight: () => one("a[rel=next]", HTMLAnchorElement).click(),
    "/": () => all("[data-search]", HTMLInputElement)[0]?.select(),
  });
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
  try {
    if (dataset.theme === system) localStorage.removeItem("uncross-theme");
    else localStorage.setItem("uncross-theme", dataset.theme);
  } catch {
    // Without storage, the choice lasts for this page.
  }
}

function startCopyButtons() {
  const toast = one("#toast", HTMLElement);
  let timer = 0;
  for (const snippet of all(".snippet", HTMLElement)) {
    const [button, text] = [one("button", HTMLElement, snippet), one("pre", HTMLElement, snippet)];
    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(text.textContent);
        toast.textContent = `${button.dataset.copy} copied`;
      } catch {
        getSelection()?.selectAllChildren(text);
        toast.textContent = "Selected: press Ctrl+C or ⌘C to copy";
      }
      clearTimeout(timer);
      timer = setTimeout(() => (toast.textContent = ""), 2500);
    });
  }
}

startMenu();
startCopyButtons();
one("#theme", HTMLElement).addEventListener("click", switchTheme);
