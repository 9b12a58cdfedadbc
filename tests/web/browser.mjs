// Makes pages with the built program, and opens them from their files in headless Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const lessons = ["physics", "numerical-methods"].flatMap((course) =>
  readFileSync(join(root, `resources/lessons/${course}.txt`), "utf8").trim().split(/\s+/),
);
export const scratch = mkdtempSync(join(tmpdir(), "impetus pages "));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export const phone = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
export const tablet = { viewport: { width: 820, height: 1180 }, deviceScaleFactor: 1, hasTouch: true, isMobile: true };
export const laptop = { viewport: { width: 1280, height: 720 } };

/** What the program prints. */
export function impetus(...words) {
  const program = process.env.IMPETUS_PROGRAM ?? join(root, "build/impetus");
  return execFileSync(program, words, { encoding: "utf8", maxBuffer: 1 << 30, stdio: ["ignore", "pipe", "pipe"] });
}

let made = 0;

/** The address of a page, for a lesson's id or a scene. */
export function pageOf(scene, ...options) {
  const path = join(scratch, `${++made}`);
  if (typeof scene !== "string") {
    writeFileSync(`${path}.json`, JSON.stringify({ format: 2, ...scene }));
  }
  impetus("page", typeof scene === "string" ? scene : `${path}.json`, "-o", `${path}.html`, ...options);
  return pathToFileURL(`${path}.html`).href;
}

export function launch() {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  return chromium.launch({ executablePath: process.env.IMPETUS_BROWSER ?? onPath.find(existsSync) });
}

/** A new page. Its `faults` gather its errors, and whatever it asks for that is not on this computer. */
export async function visit(browser, device = laptop) {
  const page = await browser.newPage(device);
  page.setDefaultTimeout(120_000);
  page.faults = [];
  page.on("pageerror", (error) => page.faults.push(error.message));
  page.on("console", (line) => line.type() === "error" && page.faults.push(line.text()));
  page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || page.faults.push(request.url()));
  return page;
}

/** Until the page has drawn all that it has been asked, and has computed it to the end. */
export function settled(page) {
  return page.locator("#lesson:not(.computing, .drawing)").waitFor();
}

export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).click()]);
  return readFileSync(await file.path());
}

const axe = readFileSync(fileURLToPath(import.meta.resolve("axe-core/axe.min.js")), "utf8");

export async function assertAccessible(page) {
  await page.evaluate(axe);
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
}

/** A way to open a page for a test, which fails if the page has any fault. */
export function pageTester(browser) {
  return (name, address, device, body) =>
    test(name, async () => {
      const page = await visit(browser, device);
      await page.goto(address);
      await settled(page);
      await body(page);
      assert.deepEqual(page.faults, []);
      await page.close();
    });
}

/** The rows of "Download data", or of other CSV with no quotes, as numbers by column. */
export function rowsOf(csv) {
  const [names, ...rows] = csv
    .toString()
    .trimEnd()
    .split("\r\n")
    .map((line) => line.split(","));
  return rows.map((cells) =>
    Object.fromEntries(names.map((name, i) => [name, isNaN(cells[i]) ? cells[i] : Number(cells[i])])),
  );
}

/** How many of a canvas's dots have a strong colour, as curves and bodies do, and text and grids do not. */
export function colouredDots(canvas) {
  return canvas.evaluate((element) => {
    const { data } = element.getContext("2d").getImageData(0, 0, element.width, element.height);
    let count = 0;
    for (let i = 0; i < data.length; i += 4) {
      count += Math.max(data[i], data[i + 1], data[i + 2]) - Math.min(data[i], data[i + 1], data[i + 2]) > 90 ? 1 : 0;
    }
    return count;
  });
}
