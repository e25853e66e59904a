// A phrase's page: plays the walk, letter by letter.
/* global all, one, onKey, reveal, svgElement, Viewer */
"use strict";

/**
 * @typedef {object} PiperGuide
 * @property {string} text
 * @property {Box[]} cells in the picture's coordinates, row by row
 * @property {[cell: number, offset: number][]} steps with each letter's offset in the text
 */

/** How many of the latest steps the trail shows. */
const TRAIL = 7;
/** The share of a cell's width, from its middle, that the trail leaves free for the letter. */
const LETTER_RADIUS = 0.3;

class Player {
  /** @type {PiperGuide} */
  guide = JSON.parse(one("#guide", HTMLElement).textContent);
  viewer = new Viewer();
  slider = one("#position", HTMLInputElement);
  button = one("#play", HTMLElement);
  status = one("#status", HTMLElement);
  hint = this.status.textContent;
  chips = all("#steps span", HTMLElement);
  /** How many letters are spelt. At 0 the picture shows the whole walk. */
  position = 0;
  /** 0 unless playing. */
  timer = 0;

  constructor() {
    const step = (/** @type {number} */ by) => () => this.stopAt(this.position + by);
    const [back, forward, rewind, toggle] = [step(-1), step(1), () => this.stopAt(0), () => this.toggle()];
    for (const [id, action] of Object.entries({ back, forward, rewind, play: toggle })) {
      one(`#${id}`, HTMLElement).addEventListener("click", action);
    }
    onKey({ ",": back, ".": forward, Escape: rewind, " ": toggle });
    this.slider.addEventListener("input", () => this.stopAt(this.slider.valueAsNumber));
    this.chips.forEach((chip, index) => chip.addEventListener("click", () => this.stopAt(index + 1)));
  }

  toggle() {
    if (this.timer) return this.stopAt(this.position);
    if (this.position === this.guide.steps.length) this.show(0);
    this.button.textContent = "Pause";
    this.advance();
  }

  advance() {
    const next = this.position + 1;
    if (next >= this.guide.steps.length) return this.stopAt(next);
    this.show(next);
    this.timer = setTimeout(() => this.advance(), 1000 / Number(one("#speed", HTMLSelectElement).value));
  }

  /** @param {number} position */
  stopAt(position) {
    clearTimeout(this.timer);
    this.timer = 0;
    this.button.textContent = "Play";
    this.show(Math.max(0, Math.min(position, this.guide.steps.length)));
  }

  /** @param {number} position */
  show(position) {
    this.chips[this.position - 1]?.removeAttribute("aria-current");
    this.position = this.slider.valueAsNumber = position;
    this.viewer.picture.classList.toggle("walking", position > 0);
    this.showPhrase();
    this.viewer.overlay.replaceChildren(...this.marks());
    this.status.textContent = this.hint;
    if (position > 0) {
      const chip = this.chips[position - 1];
      chip.setAttribute("aria-current", "step");
      reveal(chip, one("#steps", HTMLElement));
      this.status.textContent = `Step ${position} of ${this.chips.length}: ${chip.textContent.replace(" ", " in ")}`;
      this.viewer.keepInSight(this.guide.cells[this.guide.steps[position - 1][0]]);
    }
    this.slider.setAttribute("aria-valuetext", this.status.textContent);
  }

  showPhrase() {
    const { text, steps } = this.guide;
    const start = this.position > 0 ? steps[this.position - 1][1] : 0;
    // A letter keeps the accents that follow it.
    const letter = this.position > 0 ? (/^.\p{M}*/u.exec(text.slice(start))?.[0] ?? "") : "";
    const [phrase, mark] = [one("#phrase", HTMLElement), one("#letter", HTMLElement)];
    one("#spelt", HTMLElement).textContent = text.slice(0, start);
    mark.textContent = letter;
    one("#ahead", HTMLElement).textContent = text.slice(start + letter.length);
    phrase.classList.toggle("walking", this.position > 0);
    reveal(mark, phrase);
  }

  /** A frame round the present cell, and a fading trail of arrows that led there. */
  marks() {
    const steps = this.guide.steps.slice(Math.max(0, this.position - TRAIL - 1), this.position);
    const boxes = steps.map(([cell]) => this.guide.cells[cell]);
    if (boxes.length === 0) return [];
    const trail = boxes.slice(1).map((to, index) => {
      const age = boxes.length - 2 - index;
      const looks = { class: "lit", opacity: 1 - age / TRAIL, style: `stroke-width: ${to[2] / 18}` };
      return svgElement("path", { ...looks, d: arrow(boxes[index], to) });
    });
    const [x, y, width, height] = boxes[boxes.length - 1];
    const [cx, cy, r] = [x + width / 2, y + height / 2, width * LETTER_RADIUS];
    return [...trail, svgElement("circle", { class: "lit cursor", cx, cy, r })];
  }
}

/** A path from one cell's letter to a neighbour's, with a head. @param {Box} from @param {Box} to */
function arrow([fromX, fromY, size], [toX, toY]) {
  const [angle, length] = [Math.atan2(toY - fromY, toX - fromX), Math.hypot(toX - fromX, toY - fromY)];
  const at = (/** @type {number} */ along, across = 0) => {
    const x = fromX + size / 2 + along * Math.cos(angle) - across * Math.sin(angle);
    const y = fromY + size / 2 + along * Math.sin(angle) + across * Math.cos(angle);
    return `${x} ${y}`;
  };
  const [tail, tip, head] = [size * LETTER_RADIUS, length - size * (LETTER_RADIUS + 0.05), size / 10];
  return `M${at(tail)}L${at(tip)}M${at(tip - head, head)}L${at(tip)}L${at(tip - head, -head)}`;
}

new Player();
