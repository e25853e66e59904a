// A tab that shows pages from disk. Any console message, request to a network or dead link is a fault.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";

/** Generous, as it only ends a test that has failed already. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

export class Tab {
  /** @type {string[]} */
  faults = [];
  pagesLeft = 0;

  /** @param {import("puppeteer-core").Page} page */
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("console", (message) => this.faults.push(`console: ${message.text()}`));
    page.on("pageerror", (error) => this.faults.push(`exception: ${error}`));
    page.on("request", (request) => /^(file|data|about):/.test(request.url()) || this.faults.push(`request: ${request.url()}`));
  }

  assertNoFaults() {
    assert.deepEqual(this.faults, []);
  }

  /** @param {string} folder @param {string} name of a page, with any query */
  async open(folder, name) {
    await this.visit(new URL(name, pathToFileURL(`${folder}/`)).href);
    await this.checkLinks();
  }

  /** @param {string} address */
  visit(address) {
    return this.follow(async () => void this.page.goto(address).catch(() => {}));
  }

  async checkLinks() {
    const links = await this.withAll("[href], [src]:not([src^='data:'])", (found) =>
      found.map((link) => new URL(link.getAttribute("href") ?? link.getAttribute("src"), location.href).href),
    );
    for (const url of [...new Set(links)].map((link) => new URL(link))) {
      const hasTarget = () => !url.hash || readFileSync(url, "utf8").includes(`id="${url.hash.slice(1)}"`);
      if (url.protocol !== "file:" || !existsSync(fileURLToPath(url)) || !hasTarget()) this.faults.push(`dead link: ${url}`);
    }
  }

  /**
   * Does something that leads to another page. Puppeteer's own wait ends at any change of the
   * address, and in Firefox not at all once Back has been used.
   * @param {() => Promise<unknown>} action
   */
  async follow(action) {
    const mark = ++this.pagesLeft;
    await this.page.evaluate((mark) => void Object.assign(document, { mark }), mark);
    await action();
    // Firefox may pass through a blank page.
    const hasArrived = (/** @type {number} */ mark) =>
      Reflect.get(document, "mark") !== mark && location.protocol === "file:" && document.readyState === "complete";
    await this.until(() => this.page.evaluate(hasArrived, mark).catch(() => false));
  }

  back() {
    return this.follow(() => this.page.evaluate(() => void setTimeout(() => history.back())));
  }

  /** Waits until something is as expected. @param {() => Promise<unknown>} read @param {unknown} expected */
  async until(read, expected = true) {
    const end = Date.now() + PATIENCE_MS;
    while (!isDeepStrictEqual(await read(), expected)) {
      if (Date.now() > end) return assert.deepEqual(await read(), expected);
      await sleep(40);
    }
  }

  /**
   * Calls a function in the page, on all that a selector finds. Puppeteer's `$$eval` takes several
   * round trips, and keeps handles that go stale when Firefox goes back.
   * @template T, Argument
   * @param {string} selector
   * @param {(found: Element[], argument: Argument) => T} read
   * @param {Argument} [argument]
   */
  withAll(selector, read, argument) {
    const call = `(${read})([...document.querySelectorAll(${JSON.stringify(selector)})], ${JSON.stringify(argument)})`;
    return /** @type {Promise<Awaited<T>>} */ (this.page.evaluate(call));
  }

  /** The text of each visible element that the selector finds. @param {string} selector */
  texts(selector) {
    return this.withAll(selector, (found) =>
      found.filter((it) => it.checkVisibility({ visibilityProperty: true })).map((it) => it.textContent.replace(/\s+/g, " ").trim()),
    );
  }

  /** @param {string} selector */
  async text(selector) {
    return (await this.texts(selector))[0];
  }

  /** @param {string} selector */
  async count(selector) {
    return (await this.texts(selector)).length;
  }

  /** @param {string} selector @param {string} name @returns {Promise<any>} */
  property(selector, name) {
    return this.withAll(selector, ([found], name) => Reflect.get(found, name), name);
  }

  /** Where an element is in the window. `x` and `y` are its middle. @param {string} selector */
  box(selector) {
    return this.withAll(selector, ([found]) => {
      const { left, top, right, bottom, width, height } = found.getBoundingClientRect();
      return { left, top, right, bottom, width, height, x: left + width / 2, y: top + height / 2 };
    });
  }

  /** Whether the middle of an element is in the window, with nothing over it. @param {string} selector */
  isInSight(selector) {
    return this.withAll(selector, ([found]) => {
      const { x, y, width, height } = found.getBoundingClientRect();
      const onTop = document.elementFromPoint(x + width / 2, y + height / 2);
      // A picture leaves the pointer to its viewport.
      return (found.closest("#viewport") ?? found).contains(onTop);
    });
  }

  /** Clicks with the mouse, clear of pinned headings and columns. @param {string} selector */
  async click(selector) {
    // A page scrolls to a focused field one frame later, and the mouse hits what was last painted.
    await this.painted();
    if (!(await this.isInSight(selector))) {
      await this.withAll(selector, ([found]) => found.scrollIntoView({ block: "center", inline: "center" }));
      await this.painted();
    }
    const { x, y } = await this.box(selector);
    await this.page.mouse.click(x, y);
  }

  /** @param {import("puppeteer-core").KeyInput[]} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Replaces the text of a field. @param {string} selector @param {string} text */
  async fill(selector, text) {
    await this.withAll(selector, ([field]) => {
      if (field instanceof HTMLInputElement) [field.focus(), field.select()];
    });
    await (text ? this.page.keyboard.type(text) : this.press("Backspace"));
  }

  /** Waits until the page has been painted as it is now. */
  painted() {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  /** Waits until the picture has come to rest. */
  async settle() {
    const state = () => this.withAll("#sheet", ([sheet]) => sheet.getAttribute("style"));
    await this.until(async () => {
      const before = await state();
      await this.painted();
      return before.includes("scale(1)") && before === (await state());
    });
  }

  /** The text of each sheet that the page prints on, or nothing without `pdftotext`. */
  async printed() {
    const input = await this.page.pdf({ format: "A4" });
    try {
      return execFileSync("pdftotext", ["-layout", "-", "-"], { input, encoding: "utf8" }).split("\f");
    } catch (error) {
      if (process.env.CI) throw error;
    }
  }
}

/** @param {number} actual @param {number} expected */
export function assertNear(actual, expected, slack = 3) {
  assert.ok(Math.abs(actual - expected) <= slack, `${actual} is not near ${expected}`);
}
