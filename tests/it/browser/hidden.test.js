// A report shows nothing false, and hides nothing.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { everywhere, inBothBrowsers, inChromium, PHONE } from "./support/browsers.js";
import { comparison, many, puzzle, sample, sized, varied, wideComparison } from "./support/reports.js";
import { assertNear } from "./support/tab.js";

/** @typedef {import("./support/tab.js").Tab} Tab */

/** The source of the picture that "Copy the image" paints. @param {Tab} tab @param {string} version */
async function copiedSource(tab, version) {
  await tab.page.evaluate(`paintedAsPng = (source) => { window.copied = source; return new Promise(() => {}) };
    navigator.clipboard.write = async () => {}; window.copied = ""`);
  await tab.click(`[name=version][value=${version}]`);
  await tab.click(`[data-copy-image=${version}]`);
  return String(await tab.page.evaluate("window.copied"));
}

inBothBrowsers("a puzzle's image is copied without its answer", async (tab) => {
  await tab.open(puzzle(), "cases/noon.html");
  assert.equal((await copiedSource(tab, "annotated")).trim(), readFileSync(`${puzzle()}/images/noon.svg`, "utf8").trim());
  for (const version of ["annotated", "clean"]) assert.doesNotMatch(await copiedSource(tab, version), /class="(walk|phrase)"|Noon/);
});

inBothBrowsers("frames are named in lists, found, and chosen by their rims", async (tab) => {
  const listed = () => tab.texts("#selection :is(h2, h3, bdi)");
  await tab.open(puzzle(), "cases/shop.html");
  await tab.fill("#search", "audit");
  assert.deepEqual(await listed(), ["Audit export", "Incoming 1", "Payments"]);
  await tab.fill("#search", "cloud");
  assert.deepEqual(await listed(), ["Cloud", "Members 1", "Payments"]);

  await tab.open(puzzle(), "cases/shop.html");
  const frame = await tab.box("#c1");
  await tab.page.mouse.click(frame.x, frame.bottom - 2);
  assert.deepEqual(await listed(), ["Payments", "Outgoing 1", "Audit export", "Members 2", "Ledger", "pay"]);
  assert.ok((await tab.texts(".veil ~ g text")).includes("Payments"));
  await tab.settle();
  await tab.click("#n1");
  assert.equal(await tab.text("#selection h2"), "Ledger");
});

inChromium("hidden labels leave no holes, and a resize keeps a view that has left the selection", async (tab) => {
  const pieces = () => tab.withAll(".links path", (paths) => Math.max(...paths.map((it) => it.getAttribute("d").split(/m/i).length - 1)));
  await tab.open(puzzle(), "cases/shop.html?name=web&view=9999,0,6");
  for (const expected of [1, 2]) {
    await tab.click("[data-layer=labels]");
    assert.equal(await pieces(), expected);
  }
  await tab.page.setViewport({ width: 1200, height: 760 });
  await tab.settle();
  assert.ok((await tab.box(".ring")).right < 0);
});

inBothBrowsers("with a printed size, the page shows the picture that it hands out", async (tab) => {
  await tab.open(sized(), "cases/k6.html");
  const file = readFileSync(`${sized()}/clean/k6.svg`, "utf8");
  const [box, ...parts] = await tab.withAll("#sheet > svg:first-child, #n5, #l3", (found) =>
    found.map((it) => it.getAttribute("viewBox") ?? it.getAttribute("d") ?? it.getAttribute("x")),
  );
  assert.ok(parts.length === 2 && [box, ...parts].every((part) => file.includes(`"${part}"`)));
  const marks = () => tab.withAll("#sheet .hotspots", (found) => found.map((it) => getComputedStyle(it).display));
  assert.deepEqual([await marks(), await tab.texts(".layers label")], [["none"], ["Labels", "Hotspots"]]);
  await tab.click("[data-layer=hotspots]");
  assert.deepEqual(await marks(), ["inline"]);
  assert.ok((await tab.count("#hotspots tbody tr")) > 0);
  assert.deepEqual(await tab.texts(".heading .button"), ["Clean SVG", "Clean PNG", "Clean PDF", "Data"]);
  assert.match(await tab.text(".snippet:has([data-copy=LaTeX]) pre"), /includegraphics\{/);
});

inBothBrowsers("a broken drawing is told in its file's words and is not solved, and folded notices stay so", async (tab) => {
  await tab.open(sized(), "index.html");
  assert.equal(await tab.text("#failures li"), 'bent bent.dot: the link "a" - "c" runs through "b" at 89.354,90');
  assert.equal(await tab.text("tfoot th"), "Total of 1 solved");
  assert.match(await tab.text("#comparison p"), /another layout for 1 of them/);
  assert.ok((await tab.texts("#graph td")).includes("curved was straight"));

  await tab.click("#failures summary");
  await tab.follow(() => tab.click(".gallery a"));
  await tab.back();
  assert.equal(await tab.property("#failures", "open"), false);
});

inBothBrowsers("a comparison says which cases its totals leave out", async (tab) => {
  await tab.open(comparison(), "index.html");
  assert.deepEqual(await tab.texts(".uncounted"), ["clash"]);
  assert.ok((await tab.texts("#totals tbody th")).some((it) => it.startsWith("Stress per pair, mean")));
  const latex = readFileSync(`${comparison()}/comparison.tex`, "utf8");
  assert.ok(latex.includes("{clash (not counted)}") && latex.includes("{total of the 2 counted} & 2 &"));
});

inBothBrowsers(
  "every table that overflows says so",
  async (tab) => {
    for (const [folder, name, least] of /** @type {const} */ ([[wideComparison(), "index.html", 2], [varied(), "cases/hub.html", 1]])) {
      await tab.open(folder, name);
      const signs = await tab.withAll(".table-frame, .list:has(table)", (frames) =>
        frames
          .filter((it) => it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 1)
          .map((it) => [...(it.closest(".table-box") ?? it).nextElementSibling.children].some((sign) => sign.checkVisibility({ visibilityProperty: true }))),
      );
      assert.ok(signs.length >= least && signs.every(Boolean), `${name}: ${signs}`);
      assertNear(await tab.property("html", "scrollWidth"), await tab.property("html", "clientWidth"), 0);
    }
  },
  PHONE,
);

/** Focuses what can be focused, forwards and backwards, and gives what anything lay over. @param {Element[]} all */
async function covered(all) {
  const found = [];
  const stops = all.filter((it) => it.checkVisibility() && !it.closest("svg"));
  // Every frame costs time, and the rows of a long list are all alike.
  const sample = stops.filter((it, index) => !it.closest("tbody, .gallery, .notice") || index % Math.ceil(stops.length / 14) === 0);
  for (const stop of [...sample, ...[...sample].reverse()]) {
    if (stop instanceof HTMLElement) stop.focus(/** @type {FocusOptions} */ ({ focusVisible: true }));
    await new Promise(requestAnimationFrame);
    const { left, top, width, height } = stop.getClientRects()[0];
    const [x, y] = [left + Math.min(width / 2, 8), top + Math.min(height / 2, 8)];
    const over = document.elementFromPoint(x, y);
    if (!stop.contains(over)) found.push(`${stop.outerHTML.slice(0, 80)} at ${x},${y} under ${over?.outerHTML.slice(0, 80)}`);
  }
  return found;
}

everywhere("nothing covers a focused element", async (tab) => {
  const pages = [
    [many(), "index.html"],
    [wideComparison(), "index.html"],
    [comparison(), "cases/k4.html"],
    [varied(), "cases/hub.html"],
    [sample(), "cases/woodchuck.html"],
    [sample(), "cases/broken.html"],
  ];
  for (const [folder, name] of pages) {
    await tab.open(folder, name);
    await tab.press("Tab");
    assert.deepEqual(await tab.withAll("a, button, input, select, summary, [tabindex='0']", covered), [], name);
  }
});
