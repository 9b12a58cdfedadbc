// Every lesson's page, as `impetus page --all` makes it.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import {
  colouredDots,
  download,
  impetus,
  launch,
  lessons,
  pageOf,
  rowsOf,
  scratch,
  settled,
  visit,
} from "./browser.mjs";

impetus("page", "--all", "-o", join(scratch, "site"));
const index = pathToFileURL(join(scratch, "site/index.html"));
const browser = await launch();
after(() => browser.close());
const page = await visit(browser);

/** The two builds differ only in the last bit of a sine or an exponential. */
function assertSameRun(found, expected) {
  const [rows, wanted] = [rowsOf(found), rowsOf(expected)];
  assert.equal(found.toString().split("\r\n", 1)[0], expected.split("\r\n", 1)[0]);
  assert.equal(rows.length, wanted.length);
  const peaks = new Map();
  wanted.forEach((row, i) => {
    const peak = Math.max(peaks.get(row.lane) ?? 1, ...Object.values(row).filter(Number.isFinite).map(Math.abs));
    peaks.set(row.lane, peak);
    for (const [name, value] of Object.entries(row)) {
      if (rows[i][name] !== value && !(Math.abs(rows[i][name] - value) <= 1e-9 * peak)) {
        assert.fail(`${name} is ${rows[i][name]} and not ${value}, in lane ${row.lane} at ${row.t} s`);
      }
    }
  });
}

test("the index leads to each lesson, in order", async () => {
  await page.goto(index.href);
  const links = await page.locator("main a").evaluateAll((all) => all.map((link) => link.href));
  assert.deepEqual(
    links,
    lessons.map((id) => new URL(`${id}.html`, index).href),
  );
});

test("the pages of a site share the engine, and one that stands alone is under 2 MB", () => {
  const sizes = lessons.map((id) => statSync(new URL(`${id}.html`, index)).size);
  assert.ok(Math.max(...sizes) < 100e3);
  assert.ok(statSync(fileURLToPath(pageOf(lessons[sizes.indexOf(Math.max(...sizes))]))).size < 2e6);
});

for (const id of lessons) {
  test(`${id} opens, draws, and gives the data of impetus run`, async () => {
    page.faults = [];
    await page.goto(new URL(`${id}.html`, index).href);
    await page.locator("#time").fill("1");
    await settled(page);
    await page.locator("#time").fill("0.9");
    await settled(page);
    assert.equal(await page.locator("#problem").textContent(), "");
    assert.ok((await colouredDots(page.locator("#stage canvas"))) > 20);
    assert.ok((await colouredDots(page.locator("#board canvas").first())) > 100);
    for (const chart of await page.locator(".chart").all()) {
      assert.match(await chart.getAttribute("aria-label"), / against /);
    }
    assertSameRun(await download(page, "Download data"), impetus("run", id));
    assert.deepEqual(page.faults, []);
  });
}
