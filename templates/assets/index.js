// The index: filters the gallery and the tables together, and sorts the tables.
/* global all, counted, one, searchable */
"use strict";

// A browser lays out this many at once; the rest wait behind a button.
const FIRST_CARDS = 60;
const FIRST_ROWS = 200;

/** The cards of the gallery or the rows of a table, of which only the first matches show. */
class Listing {
  /** @param {Element} section @param {HTMLElement[]} items @param {number} limit */
  constructor(section, items, limit) {
    this.items = items;
    this.limit = limit;
    /** @type {Set<HTMLElement>} */
    this.matches = new Set(items);
    this.more = one(".more", HTMLButtonElement, section);
    this.more.addEventListener("click", () => this.showAll());
  }

  showAll() {
    this.limit = Infinity;
    this.update();
  }

  update() {
    let shown = 0;
    for (const item of this.items) {
      item.hidden = !this.matches.has(item) || shown++ >= this.limit;
    }
    this.more.hidden = shown <= this.limit;
    this.more.textContent = `Show all ${counted(shown, "case")}`;
  }
}

class Table extends Listing {
  /** @param {HTMLElement} section */
  constructor(section) {
    const rows = all("tbody tr", HTMLTableRowElement, section);
    super(section, rows, FIRST_ROWS);
    this.section = section;
    this.rows = rows;
    this.headings = all("thead th", HTMLTableCellElement, section);
    for (const heading of this.headings) {
      const button = Object.assign(document.createElement("button"), { type: "button" });
      button.append(...heading.childNodes);
      heading.append(button);
      heading.addEventListener("click", () => this.sortBy(heading));
    }
  }

  /** Ascending, then descending, then in the order of the input. @param {HTMLTableCellElement} heading */
  sortBy(heading) {
    const orders = [null, "ascending", "descending"];
    const order = orders[(orders.indexOf(heading.getAttribute("aria-sort")) + 1) % orders.length];
    for (const other of this.headings) other.removeAttribute("aria-sort");
    if (order) heading.setAttribute("aria-sort", order);
    this.items = order ? sorted(this.rows, heading, order === "ascending" ? 1 : -1) : this.rows;
    one("tbody", HTMLElement, this.section).append(...this.items);
    this.update();
  }

  /** @override */
  update() {
    super.update();
    this.section.hidden = this.matches.size === 0;
    // The totals are those of all cases, and would mislead under a few.
    one("tfoot", HTMLElement, this.section).hidden = this.matches.size < this.rows.length;
  }
}

/**
 * Rows without a figure come last in either direction.
 * @param {HTMLTableRowElement[]} rows
 * @param {HTMLTableCellElement} heading
 * @param {number} sign
 */
function sorted(rows, heading, sign) {
  const keyed = rows.map((row) => {
    const text = row.cells[heading.cellIndex].textContent;
    return { row, text, figure: parseFloat(text.replaceAll(",", "")) };
  });
  if (heading.hasAttribute("data-text")) {
    const { compare } = new Intl.Collator("en", { numeric: true });
    keyed.sort((a, b) => sign * compare(a.text, b.text));
  } else {
    const lacks = (/** @type {number} */ figure) => Number(Number.isNaN(figure));
    keyed.sort((a, b) => lacks(a.figure) - lacks(b.figure) || sign * (a.figure - b.figure) || 0);
  }
  return keyed.map(({ row }) => row);
}

/** @param {Listing} gallery @param {Table[]} tables */
function startFilter(gallery, tables) {
  const [box, state] = [one("#filter", HTMLInputElement), one("#state", HTMLSelectElement)];
  const cases = tables.flatMap((table) =>
    table.rows.map((row) => ({
      table,
      row,
      card: gallery.items[Number(row.dataset.index)],
      text: searchable(`${row.cells[0].textContent} ${row.dataset.source}`),
      states: ["", ...(row.dataset.state ?? "").split(" ")],
    })),
  );

  function filter() {
    const words = searchable(box.value).split(/\s+/);
    const matches = cases.filter(
      ({ text, states }) => states.includes(state.value) && words.every((word) => text.includes(word)),
    );
    for (const listing of [gallery, ...tables]) listing.matches.clear();
    for (const { table, row, card } of matches) {
      table.matches.add(row);
      gallery.matches.add(card);
    }
    for (const listing of [gallery, ...tables]) listing.update();
    const [found, total] = [matches.length, cases.length].map((count) => count.toLocaleString("en"));
    one("#matches", HTMLElement).textContent = found === total ? "" : `${found} of ${total}`;
    one("#no-match", HTMLElement).hidden = matches.length > 0;
  }

  box.addEventListener("input", filter);
  state.addEventListener("change", filter);
  filter();
}

function startIndex() {
  const gallery = new Listing(one("#cases", HTMLElement), all(".gallery li", HTMLElement), FIRST_CARDS);
  const tables = all("#graph, #piper", HTMLElement).map((section) => new Table(section));
  startFilter(gallery, tables);
  addEventListener("beforeprint", () => tables.forEach((table) => table.showAll()));
  document.documentElement.classList.add("ready");
}

startIndex();
