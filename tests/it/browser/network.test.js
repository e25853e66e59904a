import assert from "node:assert/strict";

import { everywhere, inChromium } from "./support/browsers.js";
import { knot, RECEIVERS, sample, SENDERS, varied } from "./support/reports.js";
import { assertNear } from "./support/tab.js";

/** Nodes are numbered in the order of their names. */
const BO = "#n2";
const CHOSEN = "#selection h2";

/** A level or upright line has no area, and so is never "visible". @param {import("./support/tab.js").Tab} tab */
const litLinks = (tab) => tab.withAll(".lit-links path", (found) => found.length);

everywhere("all neighbours are listed, incoming and outgoing apart, and lead on", async (tab) => {
  await tab.open(varied(), "cases/hub.html");
  await tab.fill("#search", "grimfox");
  assert.deepEqual(await tab.texts("#selection h3"), ["Incoming 20", "Outgoing 25"]);
  assert.deepEqual(await tab.texts(".incoming button"), SENDERS);
  assert.deepEqual((await tab.texts(".outgoing button")).sort(), [...RECEIVERS].sort());
  assert.ok(await tab.withAll(".chips button", (chips) => chips.every((it) => it.scrollWidth <= it.clientWidth)));
  const last = await tab.text(".outgoing li:last-child");
  await tab.click(".outgoing li:last-child button");
  assert.deepEqual(await tab.texts(`${CHOSEN}, #selection h3, .chips button`), [last, "Incoming 1", "grimfox"]);
  await tab.until(() => tab.isInSight(".ring"));
});

inChromium("the viewer zooms, pans and follows the window", async (tab) => {
  await tab.open(sample(), "cases/k6.html");
  const { mouse, touchscreen } = tab.page;
  const width = async () => (await tab.box("#sheet > svg")).width;
  const fitted = await width();
  await tab.click("#zoom-in");
  await tab.press("+");
  assertNear(await width(), 2.25 * fitted);
  await tab.settle();

  const [{ x, y }, before] = [await tab.box("#viewport"), await tab.box(BO)];
  await mouse.move(x, y);
  await mouse.down();
  await mouse.move(x + 40, y - 30);
  await mouse.up();
  const dragged = await tab.box(BO);
  assertNear(Math.hypot(dragged.x - before.x - 40, dragged.y - before.y + 30), 0);

  // The wheel zooms about the pointer.
  await mouse.wheel({ deltaY: -60 });
  await tab.until(async () => (await width()) > 2.3 * fitted);
  await tab.settle();
  const factor = (await width()) / (2.25 * fitted);
  assertNear((await tab.box(BO)).x, x + 40 + (dragged.x - x - 40) * factor);

  const fingers = [await touchscreen.touchStart(x - 40, y), await touchscreen.touchStart(x + 40, y)];
  await fingers[1].move(x + 70, y);
  for (const finger of fingers) await finger.end();
  await tab.until(async () => (await width()) > 2.25 * fitted * factor * 1.1);

  await tab.click("#fit");
  assertNear(await width(), fitted);
  await tab.page.setViewport({ width: 900, height: 520 });
  await tab.until(async () => (await width()) < 0.8 * fitted);
});

inChromium("a chosen name outlasts a double click, and stays in sight as the window shrinks", async (tab) => {
  await tab.open(sample(), "cases/k6.html");
  const bo = await tab.box(BO);
  await tab.page.mouse.move(bo.x, bo.y);
  await tab.until(() => litLinks(tab), 6);
  assert.match(await tab.text("#status"), /^Bo, in \w+, has 6 neighbours\.$/);
  await tab.page.mouse.move(5, 5);
  await tab.until(() => litLinks(tab), 0);
  await tab.page.mouse.click(bo.x, bo.y);
  assert.deepEqual(await tab.texts(".neighbours button"), ["Ada", "Adam", "Cy", "Di", "Tail", "Zoë"]);

  const sheet = await tab.box("#sheet");
  await tab.page.mouse.click(sheet.left + 5, sheet.top + 5, { count: 2 });
  assert.deepEqual([await tab.text(CHOSEN), await tab.count(".fitted")], ["Bo", 0]);
  await tab.press("+");
  await tab.click("#names [aria-current] button");
  await tab.settle();
  await tab.page.setViewport({ width: 820, height: 480 });
  await tab.settle();
  assert.ok(await tab.isInSight(BO));
});

inChromium("a hotspot lists which link crosses which, and lights them", async (tab) => {
  await tab.open(sample(), "cases/k6.html");
  await tab.click("#hotspots button");
  const [crossings, links] = (await tab.texts("#hotspots tbody td")).map(Number);
  assert.deepEqual([await tab.count(".pairs li"), await tab.count(".crossing"), await litLinks(tab)], [crossings, crossings, links]);
  await tab.click(".pairs button");
  const ends = /^(\S+) – (\S+) crosses (\S+) – (\S+)$/.exec(await tab.text(".pairs [aria-current]")).slice(1);
  const lit = await tab.texts(".overlay text");
  const branches = /^A K(?:5|3,3) forces a crossing: the lit paths join (?:each of )?(.*?)(?:, each to each)?\.$/
    .exec(await tab.text("#status"))[1]
    .split(/, | to each of /);
  assert.deepEqual(lit.sort(), [...new Set([...ends, ...branches, ...lit.filter((name) => name !== "Tail")])].sort());
  assert.equal(await tab.count(".branch"), branches.length);
  const paths = await tab.withAll(".witness path", (found) => found.length);
  assert.equal(paths, lit.length + (branches.length === 5 ? 5 : 3));
  assert.deepEqual([await tab.count(".crossing"), await litLinks(tab)], [1, 2]);
  await tab.press("Escape");
  assert.equal(await litLinks(tab), 0);

  for (const layer of ["labels", "hotspots", "atlas"]) {
    const display = () => tab.withAll(`#sheet > svg > .${layer}`, ([group]) => getComputedStyle(group).display);
    assert.equal(await display(), "inline");
    await tab.click(`[data-layer=${layer}]`);
    assert.equal(await display(), "none");
  }
});

inChromium("a hotspot too thick to mark in full still gives its whole count", async (tab) => {
  await tab.open(knot(), "cases/knot.html");
  await tab.click("#hotspots button");
  assert.match(await tab.text("#status"), /: 22,500 crossings among 300 links/);
  const more = Number((await tab.text("#selection p")).replace(/\D/g, ""));
  assert.equal((await tab.count(".pairs li")) + more, 22_500);
});

inChromium("search forgives, counts, and leads back", async (tab) => {
  await tab.open(varied(), "cases/hub.html");
  await tab.press("/");
  assert.equal(await tab.count("#search:focus"), 1);
  const names = { "newman m": "NEWMAN, M", "m newman": "NEWMAN, M", "kings cross": "King's Cross", lodz: "Łódź", "two lines": "Two lines" };
  for (const [typed, name] of Object.entries(names)) {
    await tab.fill("#search", typed);
    assert.deepEqual(await tab.texts(`#found, ${CHOSEN}, #names tbody th`), ["1 of 1", name, name]);
  }
  await tab.fill("#search", "smith 2");
  await tab.press("Enter");
  assert.deepEqual(await tab.texts(`#found, ${CHOSEN}`), ["2 of 2", "Smith, 20"]);
  await tab.click("#previous-match");
  assert.deepEqual(await tab.texts(`#found, ${CHOSEN}`), ["1 of 2", "Smith, 2"]);
  await tab.fill("#search", "nobody");
  assert.deepEqual(await tab.texts("#found, #status"), ["0 found", "No name matches “nobody”."]);
  await tab.press("Escape");
  await tab.until(() => tab.count(".fitted"), 1);
  assert.equal(await tab.count("#names tbody tr"), 46);
});

inChromium("a list is one Tab stop, within which the arrows move", async (tab) => {
  await tab.open(varied(), "cases/hub.html");
  await tab.page.focus("#name-index summary");
  await tab.press("Tab", "ArrowDown", "ArrowDown", "Enter");
  assert.equal(await tab.text(CHOSEN), await tab.text("#names tbody tr:nth-child(2) th"));
  await tab.press(...Array(4).fill("Tab"));
  assert.equal(await tab.count("[data-copy-image]:focus"), 1);
});

inChromium("a diagram's texts and loops go with their links", async (tab) => {
  await tab.open(varied(), "cases/flow.html?name=paid");
  assert.match(await tab.text(".heading p"), /layered layout downwards, stress \d/);
  assert.deepEqual(await tab.texts(".incoming button"), ["order", "paidwait"]);
  assert.deepEqual(await tab.texts(".outgoing button"), ["orderno", "packyes", "paidwait"]);
  assert.deepEqual((await tab.texts(".overlay text")).sort(), ["no", "order", "pack", "paid", "wait", "yes"]);
  assert.equal(await litLinks(tab), 4);
});
