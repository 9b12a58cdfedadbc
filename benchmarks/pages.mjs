// Times the lessons' web pages in headless Chromium. Usage: scripts/web node benchmarks/pages.mjs [LESSON...]
// docs/performance.md says what each column is. It needs Linux, to slow the browser and to give the program one core.
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { download, launch, lessons, pageOf, root, settled, visit } from "../tests/web/browser.mjs";

const browser = await launch();
const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
const group = -processInfo.find(({ type }) => type === "browser").id;

/** Chromium's own throttle leaves out workers, so all its processes are stopped for three quarters of the time. */
async function slowed(work) {
  let isOver = false;
  const done = work.finally(() => (isOver = true));
  while (!isOver) {
    process.kill(group, "SIGSTOP");
    await sleep(30);
    process.kill(group, "SIGCONT");
    await sleep(10);
  }
  return done;
}

async function opened(address, pace = (work) => work) {
  const page = await visit(browser);
  await page.addInitScript(() => {
    // A run is timed with almost no rows, or writing its numbers would take most of the time.
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      post.call(this, message.every ? { ...message, every: 1e9 } : message);
    };
    window.timings = [];
    new PerformanceObserver((list) => window.timings.push(...list.getEntries())).observe({ type: "measure" });
  });
  await pace(page.goto(address).then(() => page.waitForFunction(() => window.timings.length > 0)));
  const first = await page.evaluate(() => window.timings[0].startTime + window.timings[0].duration);
  return { page, first };
}

const taken = (page, name) =>
  page.evaluate(
    (wanted) =>
      window.timings
        .splice(0)
        .filter((entry) => entry.name === wanted)
        .map((entry) => entry.toJSON()),
    name,
  );
const percentile95 = (numbers) => numbers.toSorted((a, b) => a - b)[Math.floor(0.95 * numbers.length)];

/** Over the whole run, played in about four seconds. */
async function framesOf(page) {
  await settled(page);
  const duration = parseFloat((await page.locator("#clock").textContent()).split("/")[1]);
  await page.locator("#speed").evaluate((list, speed) => (list.selectedOptions[0].value = speed), duration / 4);
  await taken(page, "frame");
  await page.getByRole("button", { name: "Play" }).click();
  await sleep(4000);
  await settled(page);
  const frames = await taken(page, "frame");
  const span = frames.at(-1).startTime - frames[0].startTime;
  return [percentile95(frames.map((frame) => frame.duration)), (1000 * (frames.length - 1)) / span];
}

function nativeTime(...words) {
  const once = () => {
    const start = performance.now();
    execFileSync("taskset", ["-c", "0", join(root, "build/impetus"), ...words, "--every", "1e9"], { stdio: "ignore" });
    return performance.now() - start;
  };
  return Math.min(once(), once(), once());
}

/** A run is made longer until it can be timed, if it does not end by itself. */
async function runsOf(page, address, lesson) {
  const startUp = nativeTime("run", lesson, "--duration", "1e-6");
  let duration = parseFloat((await page.locator("#clock").textContent()).split("/")[1]);
  let native = nativeTime("run", lesson, "--duration", `${duration}`) - startUp;
  for (let tries = 0; tries < 8 && native < 60; ++tries) {
    duration *= 3;
    native = nativeTime("run", lesson, "--duration", `${duration}`) - startUp;
  }
  if (native < 60) {
    return [NaN, NaN];
  }
  await page.goto(`${address}#duration=${duration}`);
  await sleep(100);
  await settled(page);
  for (let tries = 0; tries < 3; ++tries) {
    await download(page, "Download data");
  }
  return [native, Math.min(...(await taken(page, "rows")).map((run) => run.duration)) / native];
}

console.log("lesson,megabytes,first_ms,slowed_first_ms,frame_95_ms,frames_a_second,native_run_ms,run_ratio");
for (const lesson of process.argv.length > 2 ? process.argv.slice(2) : lessons) {
  const address = pageOf(lesson);
  const slow = await opened(address, slowed);
  await slow.page.close();
  const { page, first } = await opened(address);
  const figures = [statSync(fileURLToPath(address)).size / 1e6, first, slow.first];
  figures.push(...(await framesOf(page)), ...(await runsOf(page, address, lesson)));
  console.log([lesson, ...figures.map((figure) => Number(figure.toPrecision(3)))].join());
  await page.close();
}
await browser.close();
