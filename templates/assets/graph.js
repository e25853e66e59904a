// A network's page: finds names, and lights up their links and those of hotspots.
/* global all, counted, one, onKey, reveal, searchable, svgElement, Viewer */
"use strict";

/** @typedef {[x: number, y: number]} Place */

/**
 * @typedef {object} GraphGuide Boxes are in the picture's coordinates.
 * @property {Box[]} nodes
 * @property {[from: number, to: number][]} links
 * @property {[box: Box, links: number[], crossings: Place[]][]} hotspots in the order of their table
 */

/**
 * @typedef {object} Subject A name or a hotspot, which can be lit up.
 * @property {Box} box
 * @property {number[]} links
 * @property {HTMLTableRowElement} row
 * @property {string} name
 * @property {number} [node] of a name
 * @property {Place[]} [crossings] of a hotspot
 */

/** How near to a name the pointer must be, in pixels. */
const REACH = 6;
/** Names are comfortable to read at this scale. */
const READING_SCALE = 1.3;
/** A line that is longer is cut off anyway. */
const MOST_NEIGHBOURS_NAMED = 30;

class GraphPage {
  /** @type {GraphGuide} */
  guide = JSON.parse(one("#guide", HTMLElement).textContent);
  viewer = new Viewer();
  status = one("#status", HTMLElement);
  hint = this.status.textContent;
  /** By node. @type {Subject[]} */
  names = [];
  /** What stays lit when the pointer leaves. @type {Subject | undefined} */
  chosen;
  /** @type {Subject | undefined} */
  lit;

  constructor() {
    this.startNames();
    this.startHotspots();
    this.startSearch();
    this.startLayers();
    this.viewer.onHover = (point) => {
      const name = point ? this.nameAt(point) : undefined;
      this.viewer.viewport.classList.toggle("pointing", Boolean(name));
      this.light(name ?? this.chosen);
    };
    this.viewer.onTap = (point) => this.choose(this.nameAt(point));
    onKey({ Escape: () => this.choose(undefined) });
  }

  startNames() {
    for (const row of all("#names tbody tr", HTMLTableRowElement)) {
      const node = Number(row.dataset.node);
      const name = { node, row, box: this.guide.nodes[node], links: [], name: row.cells[0].textContent };
      this.names[node] = name;
      row.addEventListener("click", () => this.visit(name));
    }
    this.guide.links.forEach((ends, link) => ends.forEach((end) => this.names[end].links.push(link)));
  }

  startHotspots() {
    all("#hotspots tbody tr", HTMLTableRowElement).forEach((row, rank) => {
      const [box, links, crossings] = this.guide.hotspots[rank];
      const hotspot = { box, links, crossings, row, name: `Hotspot ${row.cells[0].textContent}` };
      row.addEventListener("click", () => this.visit(hotspot));
    });
  }

  /** Typing filters the index and flies to the best match; Enter goes on to the next. */
  startSearch() {
    const box = one("#search", HTMLInputElement);
    const entries = this.names.map((name) => ({ name, text: searchable(name.name) }));
    /** @type {Subject[]} */
    let matches = [];
    box.addEventListener("input", () => {
      const query = searchable(box.value);
      const rank = (/** @type {string} */ text) => Number(text !== query) + Number(!text.startsWith(query));
      for (const { name, text } of entries) name.row.hidden = !text.includes(query);
      const found = query ? entries.filter(({ name }) => !name.row.hidden) : [];
      matches = found.sort((a, b) => rank(a.text) - rank(b.text)).map(({ name }) => name);
      if (matches.length > 0) return this.visit(matches[0]);
      this.choose(undefined);
      this.status.textContent = query ? `No name contains “${box.value.trim()}”.` : this.hint;
    });
    one("#find", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      const next = matches.findIndex((name) => name === this.chosen) + 1;
      if (matches.length > 0) this.visit(matches[next % matches.length]);
    });
  }

  startLayers() {
    const { classList } = one("#sheet", HTMLElement);
    for (const box of all("[data-layer]", HTMLInputElement)) {
      box.addEventListener("change", () => classList.toggle(`no-${box.dataset.layer}`, !box.checked));
    }
  }

  /** The nearest name within reach. @param {Point} point */
  nameAt(point) {
    let [nearest, least] = [-1, REACH / this.viewer.scale];
    this.guide.nodes.forEach(([x, y, width, height], node) => {
      const gap = Math.max(x - point.x, point.x - x - width, y - point.y, point.y - y - height);
      if (gap < least) [nearest, least] = [node, gap];
    });
    return nearest < 0 ? undefined : this.names[nearest];
  }

  /** @param {Subject} subject */
  visit(subject) {
    this.choose(subject);
    const largest = subject.node === undefined ? 2 * READING_SCALE : READING_SCALE;
    this.viewer.flyTo(grown(subject.box, 60), Math.max(largest, this.viewer.scale));
    this.viewer.viewport.scrollIntoView({ block: "nearest" });
  }

  /** @param {Subject | undefined} subject */
  choose(subject) {
    this.chosen?.row.removeAttribute("aria-current");
    this.chosen = subject;
    subject?.row.setAttribute("aria-current", "true");
    const list = subject?.row.closest(".list");
    if (subject && list) reveal(subject.row, list);
    // A name leaves the list alone, so that the index does not jump away under the pointer.
    if (subject?.node === undefined) this.listInvolved(subject);
    this.lit = undefined;
    this.viewer.overlay.replaceChildren();
    this.status.textContent = this.hint;
    this.light(subject);
  }

  /** @param {Subject | undefined} hotspot */
  listInvolved(hotspot) {
    const [panel] = all("#involved", HTMLElement);
    if (!panel) return;
    panel.hidden = !hotspot;
    if (!hotspot) return;
    one("h3", HTMLElement, panel).textContent = `Links that cross in ${hotspot.row.cells[0].textContent}`;
    const items = hotspot.links.map((link) => {
      const textContent = this.guide.links[link].map((end) => this.names[end].name).join(" – ");
      return Object.assign(document.createElement("li"), { textContent });
    });
    one("ul", HTMLElement, panel).replaceChildren(...items);
  }

  /** @param {Subject | undefined} subject */
  light(subject) {
    if (subject === this.lit) return;
    this.lit = subject;
    this.status.textContent = subject ? this.describe(subject) : this.hint;
    this.viewer.overlay.replaceChildren(...(subject ? this.marks(subject) : []));
  }

  /** @param {Subject} subject */
  describe({ name, node, links, row }) {
    const linkCount = counted(links.length, "link");
    if (node === undefined) {
      // Its marks may be fewer, as those of a thick tangle are thinned out.
      const crossings = Number(row.cells[1].textContent.replaceAll(",", ""));
      return `${name}: ${counted(crossings, "crossing")} among ${linkCount}`;
    }
    const ends = links.slice(0, MOST_NEIGHBOURS_NAMED).flatMap((link) => this.guide.links[link]);
    const neighbours = ends.filter((end) => end !== node).map((end) => this.names[end].name);
    if (links.length > MOST_NEIGHBOURS_NAMED) neighbours.push("…");
    const list = links.length > 0 ? `: ${neighbours.join(", ")}` : ".";
    return `${name}, in ${row.cells[1].textContent}, has ${linkCount}${list}`;
  }

  /** From the bottom up. @param {Subject} subject */
  marks({ links, node, box, crossings = [] }) {
    const lines = svgElement("g", { class: "lit lit-links" });
    for (const link of links) {
      const d = document.getElementById(`l${link}`)?.getAttribute("d");
      if (d) lines.append(svgElement("path", { d }));
    }
    const ends = new Set(links.flatMap((link) => this.guide.links[link]));
    const nodes = [...(node === undefined ? ends : ends.add(node))];
    const names = [...copies("a", links), ...copies("n", nodes), ...copies("t", nodes)];
    // A veil that came and went with the pointer would flicker.
    const veil = this.chosen ? [svgElement("rect", { class: "veil", width: "100%", height: "100%" })] : [];
    if (node === undefined) {
      const dots = crossings.map(([cx, cy]) => svgElement("circle", { class: "crossing", cx, cy, r: 3 }));
      return [...veil, frame(grown(box, 10), "lit zone"), lines, ...names, ...dots];
    }
    return [...veil, lines, ...names, frame(grown(box, 3), "lit ring")];
  }
}

/** @param {Box} box @param {number} margin @returns {Box} */
function grown([x, y, width, height], margin) {
  return [x - margin, y - margin, width + 2 * margin, height + 2 * margin];
}

/** @param {Box} box @param {string} classes */
function frame([x, y, width, height], classes) {
  return svgElement("rect", { class: classes, x, y, width, height });
}

/**
 * Parts of the picture, each in a copy of its group, from which it inherits its looks.
 * @param {string} prefix of their ids
 * @param {number[]} indices
 */
function copies(prefix, indices) {
  return indices.flatMap((index) => {
    const original = document.getElementById(prefix + index);
    if (!original?.parentElement) return [];
    const [group, copy] = [original.parentElement.cloneNode(), original.cloneNode(true)];
    if (copy instanceof Element) copy.removeAttribute("id");
    group.appendChild(copy);
    return [group];
  });
}

new GraphPage();
