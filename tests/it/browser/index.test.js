import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { everywhere, inChromium, PHONE, testIn } from "./support/browsers.js";
import { many, sample, times, withBaseline } from "./support/reports.js";

const NETWORKS = "#graph tbody th";

inChromium("tables sort and everything filters", async (tab) => {
  await tab.open(sample(), "index.html");
  assert.match(await tab.text("#failures li"), /broken\.graphml/);
  assert.deepEqual((await tab.texts(".totals b")).slice(0, 2), ["5", "3"]);
  assert.deepEqual(await tab.texts("#graph tbody td:nth-child(8)"), ["curved", "curved", ""]);
  for (const expected of [["path", "k6", "broken"], ["k6", "path", "broken"]]) {
    await tab.click("[data-name=crossings]");
    assert.deepEqual(await tab.texts(NETWORKS), expected);
  }
  await tab.click("[data-name=links]");
  assert.deepEqual(await tab.texts("#graph tbody td:nth-child(3)"), ["2", "16", "–"]);
  await tab.click("#graph [data-name=case]");
  assert.deepEqual(await tab.texts(NETWORKS), ["broken", "k6", "path"]);

  await tab.fill("#filter", "OO phrases");
  assert.deepEqual(await tab.texts(".gallery b, tbody th"), ["noon", "woodchuck", "noon", "woodchuck"]);
  await tab.fill("#filter", "nothing");
  assert.equal(await tab.text("#no-match"), "No case matches the filter.");
  await tab.fill("#filter", " ");
  await tab.page.select("#state", "failed");
  assert.deepEqual(await tab.texts(".gallery b, #matches"), ["1 of 5", "broken"]);
});

everywhere("a table keeps its names and headings in sight, and says that there is more", async (tab) => {
  await tab.open(many(), "index.html");
  const isNarrow = tab.page.viewport().width === PHONE.width;
  assert.deepEqual(await tab.texts("#piper .overflow > *"), ["↓ More rows", "More columns →"].slice(0, isNarrow ? 2 : 1));
  await tab.click("[data-name=total]");
  await tab.withAll("#piper tbody tr:nth-child(50)", ([row]) => {
    row.closest("section").scrollIntoView();
    row.closest(".table-frame").scrollTop = 48 * row.clientHeight;
  });
  assert.equal((await tab.property("#piper .table-frame", "scrollLeft")) > 0, isNarrow);
  for (const pinned of ["#piper tbody tr:nth-child(50) a", "[data-name=case]", "[data-name=total]"]) {
    assert.ok(await tab.isInSight(pinned), pinned);
  }
});

inChromium("a long list starts short, and still sorts and filters whole", async (tab) => {
  assert.doesNotMatch(readFileSync(`${many()}/cases/case1.html`, "utf8"), /case125/, "pages share one menu");
  await tab.open(many(), "index.html");
  assert.deepEqual([await tab.count(".gallery li"), await tab.count("tbody th")], [60, 100]);
  await tab.click("#failures details summary");
  assert.equal(await tab.count("#failures li"), 250);
  assert.ok(await tab.withAll("#failures ul", (lists) => lists.every((it) => it.scrollHeight <= it.clientHeight)));

  // From the foot of the page, and from within the gallery.
  for (const [from, match] of [["#run", "tbody th"], [".gallery li:nth-child(50)", ".gallery b"]]) {
    await tab.fill("#filter", "");
    await tab.withAll(from, ([found]) => found.scrollIntoView());
    await tab.fill("#filter", "case249");
    assert.deepEqual([await tab.texts(match), await tab.isInSight(match)], [["case249"], true]);
  }
  await tab.fill("#filter", "case");
  await tab.click("#cases .more");
  assert.equal(await tab.count(".gallery li"), 250);
});

inChromium("paper gets every card, and headings on every sheet of a table", async (tab) => {
  await tab.open(many(), "index.html");
  const sheets = await tab.printed();
  if (!sheets) return;
  assert.equal(sheets.join().match(/No picture/g).length, 250);
  const ofTable = sheets.filter((sheet) => /case\d+ +– +–/.test(sheet));
  assert.ok(ofTable.length > 2 && ofTable.every((sheet) => /Case +Letters +Area/.test(sheet)), ofTable.join());
  assert.equal(await tab.count(".gallery li"), 60);
});

testIn("Chromium", { width: 1920, height: 1000 }, "a baseline tells every kind of change apart", async (tab) => {
  await tab.open(withBaseline(), "index.html");
  const trends = ["newly-failed", "worse", "mended", "changed", "new", "gone"];
  for (const trend of trends) assert.equal(await tab.text(`[data-trend=${trend}]`), trend);
  assert.equal(await tab.text("[data-trend=better]"), "best better");
  assert.equal(await tab.text("#comparison p"), "4 networks solved in both runs: 2 crossings, before 3, change -1.");
  const cells = (/** @type {string} */ row) => Promise.all(times(3, (cell) => tab.text(`${row} > :nth-child(${3 + cell})`)));
  assert.deepEqual(await cells("tfoot tr:first-child"), ["5", "", ""]);
  assert.deepEqual(await cells("tfoot tr:last-child"), ["2", "3", "-1"]);
  assert.equal(await tab.count("#graph .right"), 0, "the Status column is cut off");

  await tab.page.select("#state", "changed");
  assert.deepEqual(await tab.texts(NETWORKS), ["changed"]);
  assert.deepEqual(await cells("tbody tr"), ["1", "–", "input changed"]);
  assert.equal(await tab.text("tbody td:nth-last-child(5)"), "unknown");
  assert.equal(await tab.text("#time p"), "The times of these cases are unknown.");
});
