// Zooms and pans a picture inside a scrolling box, and draws marks over it.
/* global one, onKey */
/* exported Viewer, svgElement */
"use strict";

/** @typedef {[x: number, y: number, width: number, height: number]} Box */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {scale: number}} View The point in the middle, and pixels per unit. */

const LARGEST_SCALE = 6;
const ZOOM_STEP = 1.5;
const FLIGHT_MS = 450;
/** Around the picture, in pixels. */
const MARGIN = 14;
/** A press that moves less than this many pixels is a tap. */
const TAP_SLACK = 5;
/** A zoom that pauses for this long is over. */
const SETTLE_MS = 140;

/** @param {string} name @param {Record<string, string | number>} attributes */
function svgElement(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

class Viewer {
  viewport = one("#viewport", HTMLElement);
  picture = one("#sheet > svg", SVGSVGElement);
  /** Marks go in a layer of their own, so that they never make the picture repaint. */
  overlay = svgElement("svg", { class: "overlay", "aria-hidden": "true" });
  /** @type {(point: Point | null) => void} */
  onHover = () => {};
  /** @type {(point: Point) => void} */
  onTap = () => {};

  #extent = one("#extent", HTMLElement);
  #sheet = one("#sheet", HTMLElement);
  #size = this.picture.viewBox.baseVal;
  #scale = 1;
  /** The scale at which the picture was last laid out. During a zoom, that is only stretched. */
  #drawnScale = 0;
  /** Where the picture's corner lies in the scrolled content. */
  #corner = { x: 0, y: 0 };
  /** The view last asked for. Scroll positions are rounded, and would let a long zoom drift. */
  #asked = { x: 0, y: 0 };
  #isFitted = true;
  #flight = 0;
  #settling = 0;

  constructor() {
    // The same coordinates, and the same font for what is copied from the picture.
    for (const { name, value } of this.picture.attributes) {
      if (/^(viewBox$|font-|text-|stroke-)/.test(name)) this.overlay.setAttribute(name, value);
    }
    this.#sheet.append(this.overlay);
    document.documentElement.classList.add("ready");
    this.fit();
    new ResizeObserver(() => this.#follow()).observe(this.viewport, { box: "border-box" });
    this.#listenToButtons();
    this.#listenToWheel();
    this.#listenToPointers();
  }

  get scale() {
    return this.#scale;
  }

  fit() {
    cancelAnimationFrame(this.#flight);
    this.#show(this.#fitted());
    this.#settle();
  }

  /**
   * Glides until the box is in the middle, as large as fits but no larger than `largest`.
   * @param {Box} box
   * @param {number} largest
   */
  flyTo([x, y, width, height], largest) {
    const { offsetWidth, offsetHeight } = this.viewport;
    const scale = this.#allowed(Math.min(largest, offsetWidth / width, offsetHeight / height));
    const [from, to] = [this.#view(), { x: x + width / 2, y: y + height / 2, scale }];
    const duration = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : FLIGHT_MS;
    const start = performance.now();
    const frame = () => {
      const time = duration ? Math.min(1, (performance.now() - start) / duration) : 1;
      const share = time * time * (3 - 2 * time);
      const between = (/** @type {number} */ a, /** @type {number} */ b) => a + (b - a) * share;
      // Moving the edges of the view evenly keeps the target in sight all the way.
      const scale = 1 / between(1 / from.scale, 1 / to.scale);
      this.#show({ x: between(from.x, to.x), y: between(from.y, to.y), scale });
      if (time < 1) this.#flight = requestAnimationFrame(frame);
    };
    cancelAnimationFrame(this.#flight);
    frame();
  }

  /** Pans only if the box is out of sight. @param {Box} box */
  keepInSight([x, y, width, height]) {
    const [view, { clientWidth, clientHeight }] = [this.#view(), this.viewport];
    const middle = { x: x + width / 2, y: y + height / 2 };
    const isInSight =
      (2 * Math.abs(middle.x - view.x) + width) * view.scale <= clientWidth &&
      (2 * Math.abs(middle.y - view.y) + height) * view.scale <= clientHeight;
    if (!isInSight) this.#show({ ...middle, scale: view.scale });
  }

  /** @returns {View} */
  #fitted() {
    const [{ width, height }, { offsetWidth, offsetHeight }] = [this.#size, this.viewport];
    // One pixel less, or rounding could bring up scroll bars.
    const room = (/** @type {number} */ length) => Math.max(1, length - 2 * MARGIN - 1);
    const scale = Math.min(room(offsetWidth) / width, room(offsetHeight) / height, LARGEST_SCALE / 3);
    return { x: width / 2, y: height / 2, scale };
  }

  /** @param {number} scale */
  #allowed(scale) {
    return Math.max(this.#fitted().scale, Math.min(scale, LARGEST_SCALE));
  }

  /** @returns {View} */
  #view() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.viewport;
    const [asked, scale] = [this.#asked, this.#scale];
    const x = (scrollLeft + clientWidth / 2 - this.#corner.x) / scale;
    const y = (scrollTop + clientHeight / 2 - this.#corner.y) / scale;
    const isAsked = Math.hypot(x - asked.x, y - asked.y) * scale < 1.5;
    return isAsked ? { x: asked.x, y: asked.y, scale } : { x, y, scale };
  }

  /** @param {View} view */
  #show({ x, y, scale }) {
    const [width, height] = [this.#size.width * scale, this.#size.height * scale];
    this.#extent.style.width = `${width + 2 * MARGIN}px`;
    this.#extent.style.height = `${height + 2 * MARGIN}px`;
    const { clientWidth, clientHeight } = this.viewport;
    const left = Math.round(Math.max(MARGIN, (clientWidth - width) / 2));
    const top = Math.round(Math.max(MARGIN, (clientHeight - height) / 2));
    this.viewport.scrollTo(left + x * scale - clientWidth / 2, top + y * scale - clientHeight / 2);
    this.#corner = { x: left, y: top };
    this.#asked = { x, y };
    this.#scale = scale;
    this.#isFitted = scale <= this.#fitted().scale * 1.001;
    this.viewport.classList.toggle("fitted", this.#isFitted);
    one("#scale", HTMLElement).textContent = `${Math.round(scale * 100)}%`;

    this.#stretch();
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.#settle(), SETTLE_MS);
    // Shrunk much further, the sharp picture would take more memory than drawing it anew takes time.
    if (scale < this.#drawnScale / 3) this.#settle();
  }

  #stretch() {
    const { x, y } = this.#corner;
    this.#sheet.style.transform = `translate(${x}px, ${y}px) scale(${this.#scale / this.#drawnScale})`;
  }

  /** Draws the picture sharp at the present scale. */
  #settle() {
    this.#drawnScale = this.#scale;
    this.#sheet.style.width = `${this.#size.width * this.#scale}px`;
    this.#sheet.style.height = `${this.#size.height * this.#scale}px`;
    this.#stretch();
  }

  /** Follows the size of the window. */
  #follow() {
    if (this.#isFitted) this.fit();
    else this.#show({ ...this.#view(), scale: this.#allowed(this.#scale) });
  }

  /** How far a place in the window is from the middle of the view. @param {Point} place */
  #offCentre({ x, y }) {
    const { left, top } = this.viewport.getBoundingClientRect();
    return { x: x - left - this.viewport.clientWidth / 2, y: y - top - this.viewport.clientHeight / 2 };
  }

  /** The point of the picture at a place in the window. @param {Point} place */
  #pointAt(place) {
    const [{ x, y, scale }, off] = [this.#view(), this.#offCentre(place)];
    return { x: x + off.x / scale, y: y + off.y / scale };
  }

  /**
   * Zooms, and brings what is at one place in the window to another.
   * @param {number} factor
   * @param {Point} from
   * @param {Point} to
   */
  #move(factor, from, to = from) {
    cancelAnimationFrame(this.#flight);
    const [point, off] = [this.#pointAt(from), this.#offCentre(to)];
    const scale = this.#allowed(this.#scale * factor);
    this.#show({ x: point.x - off.x / scale, y: point.y - off.y / scale, scale });
  }

  #listenToButtons() {
    const zoom = (/** @type {number} */ factor) => () => {
      cancelAnimationFrame(this.#flight);
      this.#show({ ...this.#view(), scale: this.#allowed(this.#scale * factor) });
    };
    const [zoomIn, zoomOut, fit] = [zoom(ZOOM_STEP), zoom(1 / ZOOM_STEP), () => this.fit()];
    one("#zoom-in", HTMLElement).addEventListener("click", zoomIn);
    one("#zoom-out", HTMLElement).addEventListener("click", zoomOut);
    one("#fit", HTMLElement).addEventListener("click", fit);
    onKey({ "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: fit });
    this.viewport.addEventListener("dblclick", (event) => this.#move(2, event));
  }

  #listenToWheel() {
    const onWheel = (/** @type {WheelEvent} */ event) => {
      const isSideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
      // Where the page itself scrolls, the wheel must still get past the picture.
      const scrollsPage = document.documentElement.scrollHeight > innerHeight + 1;
      if (!event.ctrlKey && (isSideways || scrollsPage)) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      // A pinch on a touchpad arrives as small turns with Ctrl held.
      const turn = Math.max(-120, Math.min(pixels * (event.ctrlKey ? 4 : 1), 120));
      this.#move(Math.exp(-turn / 400), event);
    };
    this.viewport.addEventListener("wheel", onWheel, { passive: false });
  }

  /** One pointer drags or taps, and two pinch. */
  #listenToPointers() {
    /** @type {Map<number, Point>} */
    const pressed = new Map();
    let travel = 0;
    const surface = this.#extent;

    surface.addEventListener("pointerdown", ({ button, pointerId, x, y }) => {
      if (button !== 0) return;
      travel = pressed.size === 0 ? 0 : Infinity;
      pressed.set(pointerId, { x, y });
      surface.setPointerCapture(pointerId);
    });
    surface.addEventListener("pointermove", ({ pointerId, x, y }) => {
      const [before, now] = [pressed.get(pointerId), { x, y }];
      if (!before) return this.onHover(this.#pointAt(now));
      pressed.set(pointerId, now);
      travel += distance(before, now);
      if (travel < TAP_SLACK) return;
      this.viewport.classList.add("dragging");
      const other = [...pressed.values()].find((place) => place !== now);
      if (other) {
        const factor = distance(now, other) / Math.max(1, distance(before, other));
        this.#move(factor, halfway(before, other), halfway(now, other));
      } else {
        this.#move(1, before, now);
      }
    });
    const release = (/** @type {PointerEvent} */ event) => {
      const wasTap = pressed.delete(event.pointerId) && travel < TAP_SLACK;
      this.viewport.classList.remove("dragging");
      if (wasTap && event.type === "pointerup") this.onTap(this.#pointAt(event));
    };
    surface.addEventListener("pointerup", release);
    surface.addEventListener("pointercancel", release);
    surface.addEventListener("pointerleave", () => this.onHover(null));
  }
}

/** @param {Point} a @param {Point} b */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** @param {Point} a @param {Point} b */
function halfway(a, b) {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}
