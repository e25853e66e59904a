// Draws the links of a name or a hotspot over a network's picture.
/* global svgElement */
/* exported extent, grown, highlight */
"use strict";

/**
 * From the bottom up.
 * @param {Subject} subject
 * @param {GraphGuide} guide
 * @param {boolean} fadesTheRest
 */
function highlight({ links, node, members = [], box, crossings = [], witness }, guide, fadesTheRest) {
  const lit = new Set([...links, ...(witness?.links ?? [])]);
  const ends = new Set([...lit].flatMap((link) => [guide.links[link][0], guide.links[link][1]]));
  const nodes = [...(node === undefined ? ends : ends.add(node)), ...members];
  const texts = guide.texts.flatMap(([link], text) => (lit.has(link) ? [text] : []));
  const parts = [...copies("a", links), ...copies("n", nodes), ...copies("t", nodes), ...copies("x", texts)];
  const titles = [...new Set(nodes)].flatMap((end) => guide.clusters[end] ?? []);
  parts.push(...copies("h", titles));
  const veil = fadesTheRest ? [svgElement("rect", { class: "veil", width: "100%", height: "100%" })] : [];
  const lines = traced(links, "lit lit-links");
  // A frame is no part of what is copied, so one at a link's end is outlined.
  const outlined = [...new Set(nodes)].filter((end) => end !== node && guide.members[end]);
  parts.push(...outlined.map((end) => frame(guide.nodes[end], "lit zone")));
  if (node !== undefined) return [...veil, lines, ...parts, frame(grown(box, 3), "lit ring")];
  const dots = crossings.map(([cx, cy]) => svgElement("circle", { class: "crossing", cx, cy, r: 3 }));
  const paths = witness ? [traced(witness.links, "lit witness")] : [];
  const branches = (witness?.sides ?? []).flatMap((side, index) =>
    side.map((branch) => frame(grown(guide.nodes[branch], 4), `lit branch ${index ? "across" : "ring"}`)),
  );
  return [...veil, frame(grown(box, 10), "lit zone"), ...paths, lines, ...parts, ...branches, ...dots];
}

/** @param {number[]} links @param {string} classes */
function traced(links, classes) {
  const lines = svgElement("g", { class: classes });
  for (const link of links) {
    const line = document.getElementById(`l${link}`);
    for (const path of line?.matches("g") ? line.children : [line]) {
      const d = path?.getAttribute("d");
      if (d) lines.append(svgElement("path", { d }));
    }
  }
  return lines;
}

/** The box around its nodes and links. @param {Witness} witness @param {GraphGuide} guide @returns {Box} */
function extent({ links }, guide) {
  const boxes = links.flatMap((link) => [guide.nodes[guide.links[link][0]], guide.nodes[guide.links[link][1]]]);
  for (const line of links.map((link) => document.getElementById(`l${link}`))) {
    const bounds = line instanceof SVGGraphicsElement ? line.getBBox() : undefined;
    if (bounds) boxes.push([bounds.x, bounds.y, bounds.width, bounds.height]);
  }
  const [left, top] = [0, 1].map((axis) => boxes.reduce((least, box) => Math.min(least, box[axis]), Infinity));
  const [right, bottom] = [0, 1].map((axis) => boxes.reduce((most, box) => Math.max(most, box[axis] + box[axis + 2]), 0));
  return [left, top, right - left, bottom - top];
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
