// A network's page: chooses names and hotspots, and lights up their links.
/* global address, all, counted, extent, grown, highlight, NameSearch, one, oneTabStop, onKey, reveal, SelectionPanel, Viewer */
"use strict";

/** @typedef {[x: number, y: number, link: number, otherLink: number, witness: number | null]} Crossing */

/**
 * @typedef {object} Witness A subdivision of K5 or K3,3 from the proof, which forces a crossing.
 * @property {number[]} links
 * @property {number[][]} sides its branch nodes: one group of five, or two of three
 */

/**
 * @typedef {object} GraphGuide Boxes and places are in the picture's coordinates.
 * @property {Box[]} nodes and then frames
 * @property {Record<number, number[] | undefined>} members of each frame: nodes, and the frames within it
 * @property {Record<number, number | undefined>} clusters for each frame, the number in the ids of its parts
 * @property {[from: number, to: number, direction: "none" | "forward" | "both"][]} links and then loops
 * @property {[link: number, text: string][]} texts
 * @property {[box: Box, count: number, links: number[], crossings: Crossing[]][]} hotspots in the order of their table
 * @property {Witness[]} witnesses
 */

/**
 * @typedef {object} Subject A name or a hotspot, which can be lit up.
 * @property {string} id which the address gives
 * @property {string} name
 * @property {Box} box
 * @property {number[]} links
 * @property {HTMLTableRowElement} row
 * @property {number} [node] of a name
 * @property {number[]} [members] of a frame
 * @property {number} [count] of a hotspot's crossings
 * @property {Crossing[]} [crossings] which may be fewer, as those of a thick tangle are thinned out
 * @property {Witness} [witness] of its only crossing
 */

/** How near to a name the pointer must be, in pixels. */
const REACH = 6;
/** The top of a frame, where its title stands, in the picture's units. */
const TITLE_BAND = 26;
/** Names are comfortable to read at this scale. */
const READING_SCALE = 1.3;

class GraphPage {
  /** @type {GraphGuide} */
  guide = JSON.parse(one("#guide", HTMLElement).textContent);
  viewer = new Viewer();
  status = one("#status", HTMLElement);
  hint = this.status.textContent;
  /** By node. @type {Subject[]} */
  names = [];
  /** @type {Subject[]} */
  hotspots = [];
  /** @type {Map<number, string[]>} */
  textsOfLinks = new Map();
  /** What stays lit when the pointer leaves. @type {Subject | undefined} */
  chosen;
  /** The one crossing of the chosen hotspot that is lit. @type {{index: number, subject: Subject} | undefined} */
  crossing;
  /** @type {Subject | undefined} */
  lit;

  constructor() {
    this.startNames();
    this.startHotspots();
    this.startLayers();
    this.startPointer();
    this.panel = new SelectionPanel(this);
    this.search = new NameSearch(this);
    all(".list", HTMLElement).forEach(oneTabStop);
    onKey({ Escape: () => this.choose(undefined) });
    this.viewer.followed = () => (this.crossing?.subject ?? this.chosen)?.box;
    this.restoreChoice();
  }

  startNames() {
    for (const row of all("#names tbody tr", HTMLTableRowElement)) {
      const [node, text] = [Number(row.dataset.node), row.cells[0].textContent];
      const [box, members] = [this.guide.nodes[node], this.guide.members[node]];
      const name = { node, row, box, members, links: [], name: text, id: row.dataset.id ?? text };
      this.names[node] = name;
      row.addEventListener("click", () => this.visit(name));
    }
    this.guide.links.forEach(([from, to], link) => {
      for (const end of new Set([from, to])) this.names[end].links.push(link);
    });
    for (const [link, text] of this.guide.texts) this.textsOfLinks.set(link, [...(this.textsOfLinks.get(link) ?? []), text]);
  }

  startHotspots() {
    this.hotspots = all("#hotspots tbody tr", HTMLTableRowElement).map((row, rank) => {
      const [[box, count, links, crossings], id] = [this.guide.hotspots[rank], row.cells[0].textContent];
      const hotspot = { box, count, links, crossings, row, id, name: `Hotspot ${id}` };
      row.addEventListener("click", () => this.visit(hotspot));
      return hotspot;
    });
  }

  startLayers() {
    const { classList } = one("#sheet", HTMLElement);
    const boxes = all("[data-layer]", HTMLInputElement);
    for (const box of boxes) {
      const apply = () => {
        classList.toggle(`no-${box.dataset.layer}`, !box.checked);
        if (box.dataset.layer === "labels") bridgeGaps(this.textsOfLinks.keys(), !box.checked);
      };
      const isListed = address.text(box.defaultChecked ? "hide" : "show").split(",").includes(box.dataset.layer ?? "");
      box.checked = box.defaultChecked !== isListed;
      box.addEventListener("change", apply);
      apply();
    }
    const turned = (/** @type {boolean} */ on) =>
      boxes.flatMap((box) => (box.checked === on && box.defaultChecked !== on ? [box.dataset.layer] : [])).join();
    address.keep(() => ({ hide: turned(false), show: turned(true) }));
  }

  startPointer() {
    this.viewer.onHover = (point) => {
      const name = point ? this.nameAt(point) : undefined;
      this.viewer.viewport.classList.toggle("pointing", Boolean(name));
      this.light(name ?? this.crossing?.subject ?? this.chosen);
    };
    // A double click is for zooming, so its second half takes back what its first half chose or dropped.
    let undo = () => {};
    this.viewer.onTap = (point, clicks) => {
      if (clicks > 1) return undo();
      const [chosen, crossing] = [this.chosen, this.crossing?.index];
      undo = () => chosen && this.choose(chosen, crossing);
      this.choose(this.nameAt(point));
    };
  }

  restoreChoice() {
    const find = (/** @type {Subject[]} */ subjects, /** @type {string} */ key) =>
      address.text(key) ? subjects.find(({ id }) => id === address.text(key)) : undefined;
    const subject = find(this.names, "name") ?? find(this.hotspots, "hotspot");
    if (subject) this.choose(subject, address.numbers("crossing", 1)[0] - 1);
    address.keep(() => ({
      [this.chosen?.node === undefined ? "hotspot" : "name"]: this.chosen?.id,
      crossing: this.crossing && this.crossing.index + 1,
    }));
  }

  /** The nearest name within reach, or else the innermost frame whose rim or title is. @param {Point} point */
  nameAt(point) {
    const reach = REACH / this.viewer.scale;
    let [nearest, least] = [-1, reach];
    this.guide.nodes.forEach(([x, y, width, height], node) => {
      const gap = Math.max(x - point.x, point.x - x - width, y - point.y, point.y - y - height);
      if (!this.guide.members[node]) {
        if (gap < least) [nearest, least] = [node, gap];
      } else if (least === reach && gap < reach && (gap > -reach || point.y < y + TITLE_BAND)) {
        nearest = node;
      }
    });
    return nearest < 0 ? undefined : this.names[nearest];
  }

  /** @param {Subject} subject */
  visit(subject) {
    this.choose(subject);
    const largest = subject.node === undefined ? 2 * READING_SCALE : READING_SCALE;
    this.viewer.flyTo(grown(subject.box, 60), Math.max(largest, this.viewer.scale));
    // On a phone, this leaves room below the picture for the start of the selection.
    one(".viewer", HTMLElement).scrollIntoView();
  }

  /** Lights one crossing of the chosen hotspot or, the second time, all again. @param {number} index */
  visitCrossing(index) {
    this.choose(this.chosen, index === this.crossing?.index ? undefined : index);
    const { box, witness } = this.crossing?.subject ?? {};
    if (witness) this.viewer.flyTo(grown(extent(witness, this.guide), 30), this.viewer.scale);
    else if (box) this.viewer.keepInSight(box);
    this.viewer.viewport.scrollIntoView({ block: "nearest" });
  }

  /** @param {Subject | undefined} subject @param {number} index of one of a hotspot's crossings */
  choose(subject, index = -1) {
    if (subject !== this.chosen) this.markRow(subject);
    this.crossing = undefined;
    const crossing = subject?.crossings?.[index];
    if (subject && crossing) {
      const [x, y, first, second, at] = crossing;
      const [links, witness] = [[first, second], at === null ? undefined : this.guide.witnesses[at]];
      this.crossing = { index, subject: { ...subject, box: [x, y, 0, 0], links, crossings: [crossing], witness } };
    }
    this.panel.markCrossing(this.crossing?.index);
    this.search.showCount();
    this.draw(this.crossing?.subject ?? subject);
  }

  /** @param {Subject | undefined} subject */
  markRow(subject) {
    this.chosen?.row.removeAttribute("aria-current");
    this.chosen = subject;
    this.panel.show(subject);
    subject?.row.setAttribute("aria-current", "true");
    const list = subject?.row.closest(".list");
    if (!subject || !list) return;
    reveal(subject.row, list, subject.row.offsetHeight);
    reveal(subject.row, one(".sidebar", HTMLElement));
  }

  /** @param {Subject | undefined} subject */
  light(subject) {
    if (subject !== this.lit) this.draw(subject);
  }

  /** @param {Subject | undefined} subject */
  draw(subject) {
    this.lit = subject;
    this.status.textContent = subject ? describe(subject, this.names) : this.hint;
    // A veil that came and went with the pointer would flicker.
    this.viewer.overlay.replaceChildren(...(subject ? highlight(subject, this.guide, Boolean(this.chosen)) : []));
  }
}

/** @param {Subject} subject @param {Subject[]} names */
function describe({ name, count, witness, members, row: { cells } }, names) {
  if (witness) {
    const [near, across] = witness.sides.map((side) => side.map((node) => names[node].name).join(", "));
    if (!across) return `A K5 forces a crossing: the lit paths join ${near}, each to each.`;
    return `A K3,3 forces a crossing: the lit paths join each of ${near} to each of ${across}.`;
  }
  const last = Number(cells[2].textContent.replaceAll(",", ""));
  if (members) return `The frame ${name} has ${counted(members.length, "member")} and ${counted(last, "neighbour")}.`;
  const cell = document.querySelector(".no-cells") ? "" : `, in ${cells[1].textContent},`;
  if (count === undefined) return `${name}${cell} has ${counted(last, "neighbour")}.`;
  return `${name}: ${counted(count, "crossing")} among ${counted(last, "link")}.`;
}

/**
 * A link is drawn with a gap for each of its texts, which would be a hole without them.
 * @param {Iterable<number>} links
 * @param {boolean} isBridged
 */
function bridgeGaps(links, isBridged) {
  for (const line of [...links].map((link) => document.getElementById(`l${link}`))) {
    for (const path of line?.matches("g") ? line.children : [line]) {
      if (!(path instanceof SVGPathElement) || !(isBridged || path.dataset.gapped)) continue;
      const gapped = (path.dataset.gapped ??= path.getAttribute("d") ?? "");
      path.setAttribute("d", isBridged ? gapped.replace(/(?<=.)[Mm]/g, (move) => (move === "M" ? "L" : "l")) : gapped);
    }
  }
}

new GraphPage();
