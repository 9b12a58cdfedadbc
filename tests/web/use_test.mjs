// The page as a pupil uses it. Each test waits for what it expects, and none for a length of time.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  assertAccessible,
  colouredDots,
  download,
  impetus,
  laptop,
  launch,
  pageOf,
  pageTester,
  phone,
  rowsOf,
  scratch,
  settled,
  visit,
} from "./browser.mjs";

const browser = await launch();
after(() => browser.close());
const pageTest = pageTester(browser);

const ball = { name: "ball", shape: { type: "disc", radius: 0.5 } };
/** v = 4 exp(-βt). */
const coasting = {
  question: "How far?",
  notes: "It slows as $e^{-βt}$.",
  duration: 1,
  lanes: [{ integrator: "rk4", dt: 0.01 }],
  bodies: [{ ...ball, velocity: [4, 0] }],
  forces: [{ name: "air", type: "linear-drag", beta: 1 }],
  sliders: [{ path: "air.beta", label: "Drag", min: 0, max: 4 }],
  view: { charts: ["speed"] },
};
const coastingPage = pageOf(coasting);

const button = (page, name) => page.getByRole("button", { name, exact: true });
const lastRow = async (page) => rowsOf(await download(page, "Download data")).at(-1);
const assertNear = (found, expected, margin) =>
  assert.ok(Math.abs(found - expected) <= margin, `${found} is not ${expected}`);

/** A finger, at shares of an element's width and height. */
async function fingerOn(page, element) {
  await element.evaluate((part) => part.scrollIntoView({ block: "center" }));
  const box = await element.boundingBox();
  const session = await page.context().newCDPSession(page);
  const send = (type) => (across, down) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: across === undefined ? [] : [{ x: box.x + across * box.width, y: box.y + down * box.height }],
    });
  return { box, down: send("touchStart"), move: send("touchMove"), up: send("touchEnd") };
}

pageTest("a pupil sketches a guess by touch, plays, and reads the chart", coastingPage, phone, async (page) => {
  const [curves, over] = await page.locator("#board canvas").all();
  const chart = page.locator(".chart");
  assert.equal(await colouredDots(curves), 0);
  assert.doesNotMatch(await chart.getAttribute("aria-label"), /\d/);

  const finger = await fingerOn(page, chart);
  const scrolled = await page.evaluate(() => scrollY);
  await finger.down(0.5, 0.5);
  await finger.up();
  const isInked = async () => {
    await settled(page);
    const corner = await over.boundingBox();
    const place = [finger.box.x - corner.x + 0.1 * finger.box.width, finger.box.y - corner.y + 0.7 * finger.box.height];
    return over.evaluate(
      (canvas, [x, y]) => canvas.getContext("2d").getImageData(2 * x, 2 * y, 1, 1).data[3] > 200,
      place,
    );
  };
  assert.ok(!(await isInked()));
  await finger.down(0.1, 0.9);
  await finger.move(0.1, 0.6);
  await finger.move(0.9, 0.1);
  await finger.up();
  assert.ok(await isInked());
  assert.equal(await page.evaluate(() => scrollY), scrolled);

  await button(page, "Play").tap();
  await page.getByText("1.00 / 1.00 s").waitFor();
  assert.ok(await isInked());
  assert.ok((await colouredDots(curves)) > 500);
  assert.match(await chart.getAttribute("aria-label"), /Speed against Time\. RK4: goes from 4 m\/s to 1\.47 m\/s\./);
  assert.match(await page.locator("#values").textContent(), /RK4 1\.4715 m\/s/);

  const reader = await fingerOn(page, chart);
  await reader.down(0.5, 0.5);
  await reader.up();
  await settled(page);
  const [, time, speed] = (await page.locator("#values").textContent()).match(/Time (\S+) s; RK4 (\S+) m/).map(Number);
  assertNear(time, 0.5, 0.01);
  assertNear(speed, 4 * Math.exp(-time), 1e-3);

  await button(page, "Rewind").tap();
  await button(page, "Clear the sketch").tap();
  assert.ok(!(await isInked()));
  assert.equal(await colouredDots(curves), 0);
});

pageTest("on a phone, a swipe up an empty chart scrolls, and is no sketch", pageOf("drag"), phone, async (page) => {
  const finger = await fingerOn(page, page.locator(".chart").first());
  const before = await page.evaluate(() => scrollY);
  await finger.down(0.5, 0.9);
  await finger.move(0.5, 0.6);
  await finger.move(0.5, 0.1);
  await finger.up();
  await page.waitForFunction((top) => scrollY > top, before);
  await settled(page);
  assert.ok(await button(page, "Clear the sketch").isHidden());
});

const thrown = pageOf({
  duration: 9,
  until: "ball.y < 0",
  parameters: { theta: { value: "30°", unit: "rad" } },
  lanes: coasting.lanes,
  bodies: [{ ...ball, velocity: ["10*cos(theta)", "10*sin(theta)"] }],
  forces: [{ name: "gravity", type: "uniform", acceleration: [0, -10] }],
  sliders: [{ path: "theta", label: "Angle", min: 0, max: 1.6 }],
});

pageTest(
  "an angle is typed and linked in degrees, and a cursor at the end stays there",
  thrown,
  laptop,
  async (page) => {
    await page.keyboard.press("End");
    await page.getByText("1.00 / 1.00 s").waitFor();
    // The flight lasts 2 sin θ seconds.
    for (const [typed, degrees, clock] of [
      ["60", 60, "1.73 / 1.73 s"],
      ["pi/4", 45, "1.41 / 1.41 s"],
      ["90°", 90, "2.00 / 2.00 s"],
    ]) {
      await page.getByLabel("Angle, typed").fill(typed);
      await page.keyboard.press("Enter");
      await page.getByText(clock).waitFor();
      await page.waitForURL((address) => decodeURIComponent(address.hash) === `#theta=${degrees}°`);
    }
  },
);

const resting = pageOf({ duration: 1.5, lanes: coasting.lanes, bodies: [ball] });

pageTest("a finger drags a body, and the hand's work is in the ledger", resting, phone, async (page) => {
  const finger = await fingerOn(page, page.locator("#stage"));
  await finger.down(0.5, 0.55);
  await finger.move(0.5 + 90 / finger.box.width, 0.55 - 30 / finger.box.height);
  await page.getByText("1.50 / 1.50 s").waitFor();
  await finger.up();
  await settled(page);
  const rows = rowsOf(await download(page, "Download data"));
  assert.ok(rows.at(-1)["ball.x"] > 0.05);
  assertNear(rows.at(-1)["ball.y"] / rows.at(-1)["ball.x"], 30 / 90, 0.02);
  assert.ok(rows.some((row) => row.work_in > 0.01));

  await button(page, "Start again").tap();
  await settled(page);
  assert.equal((await lastRow(page))["ball.x"], 0);
});

pageTest("the keys play, step and pull", resting, laptop, async (page) => {
  await page.keyboard.press("Tab");
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"]) {
    await page.keyboard.press(key);
  }
  await page.getByText("0.02 / 1.50 s").waitFor();
  await page.keyboard.down("Shift");
  await page.keyboard.press("ArrowUp");
  await page.getByText("1.50 / 1.50 s").waitFor();
  await page.keyboard.up("Shift");
  await settled(page);
  const row = await lastRow(page);
  assert.ok(row["ball.y"] > 0.01 && row["ball.x"] === 0);

  await page.locator("#stage").press("Home");
  await page.getByText("0.00 / 1.50 s").waitFor();
  await page.keyboard.press(" ");
  await page.getByText("1.50 / 1.50 s").waitFor();
});

pageTest(
  "sliders, switches and methods change the run, and a copied link shows the same",
  coastingPage,
  laptop,
  async (page) => {
    await page.getByRole("slider", { name: "Drag" }).fill("2.5");
    await page.waitForURL(/#air\.beta=2\.5$/);
    assertNear((await lastRow(page))["ball.vx"], 4 * Math.exp(-2.5), 1e-7);

    await page.getByLabel("Drag, typed").fill("0,5");
    await page.keyboard.press("Enter");
    await page.getByLabel("Method of lane 1").selectOption("explicit-euler");
    await page.waitForURL(/#air\.beta=0\.5&lane\.1=explicit-euler$/);
    const copy = await visit(browser);
    await copy.goto(page.url());
    await settled(copy);
    assert.equal(await copy.getByRole("slider", { name: "Drag" }).inputValue(), "0.5");
    const data = await download(copy, "Download data");
    assertNear(rowsOf(data).at(-1)["ball.vx"], 4 * 0.995 ** 100, 1e-12);
    assert.equal(data.toString(), (await download(page, "Download data")).toString());
    await copy.close();

    await page.getByRole("checkbox", { name: "air" }).uncheck();
    await page.waitForURL(/&air\.enabled=false$/);
    assert.equal((await lastRow(page))["ball.vx"], 4);

    await page.getByLabel("Drag, typed").fill("-1");
    await page.keyboard.press("Enter");
    await page.getByRole("alert").getByText(/beta/).waitFor();
    assert.equal(await page.getByLabel("Drag, typed").inputValue(), "0.5");
  },
);

pageTest(
  "an address acts as --set, and a bad one is explained",
  `${pageOf("drag")}#air.beta=1%2F4&dt=0.1`,
  laptop,
  async (page) => {
    assert.equal(
      (await download(page, "Download data")).toString(),
      impetus("run", "drag", "--set", "air.beta=1/4", "--set", "dt=0.1"),
    );
    for (const [ending, reason] of [
      ["air.bta=2", /Did you mean "beta"/],
      ["dt=0.1&ball.mass=-1", /mass/],
      ["air.beta=%E0%A4%A", /%/],
      ["lane.1=magic", /magic/],
      ["lane.4=rk4", /lane\.1 to lane\.3/],
      ["<b>top</b>", /<b>top<\/b>/],
    ]) {
      await page.evaluate((hash) => (location.hash = hash), ending);
      await page.getByRole("alert").getByText(reason).waitFor();
      assert.match(await page.getByRole("alert").textContent(), /address were left out/);
      assert.equal((await download(page, "Download data")).toString(), impetus("run", "drag"));
    }
  },
);

// Its reference is too long for the engine on show, so the two engines change places again and again.
pageTest(
  "whatever is done at random, the link gives the same data and the same charts",
  pageOf("double-pendulum"),
  laptop,
  async (page) => {
    let seed = 1;
    const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
    const anyOf = async (selector) => page.locator(selector).nth(below(await page.locator(selector).count()));
    const deeds = [
      async () => (await anyOf(".slider [type=range]")).press(["PageUp", "PageDown", "ArrowLeft"][below(3)]),
      async () => (await anyOf("#forces input, #predict")).click(),
      async () => (await anyOf("#rewind, #back, #forward, #explain")).click(),
      async () => (await anyOf(".chart")).click({ position: { x: 20, y: 40 } }),
      () => page.locator("#time").fill(`${below(10) / 10}`),
      () => page.setViewportSize({ width: 360 + below(900), height: 400 + below(500) }),
      () => settled(page),
    ];
    for (let i = 0; i < 40; ++i) {
      await deeds[below(deeds.length)]();
    }
    await page.getByLabel("Lower mass, typed").fill("1.25");
    await page.keyboard.press("Enter");
    await page.waitForURL(/=1\.25$/);
    const copy = await visit(browser);
    await copy.goto(page.url());
    const seen = async (one) => {
      await one.getByLabel("Predict first").uncheck();
      await settled(one);
      const summaries = await one.locator(".chart").evaluateAll((charts) => charts.map((chart) => chart.ariaLabel));
      return [summaries, (await download(one, "Download data")).toString()];
    };
    assert.deepEqual(await seen(page), await seen(copy));
    await copy.close();
  },
);

pageTest(
  "a scene with nothing in it plays",
  pageOf({ duration: 1, lanes: coasting.lanes, bodies: [] }),
  phone,
  async (page) => {
    await button(page, "Play").tap();
    await page.getByText("1.00 / 1.00 s").waitFor();
    assert.equal(await page.locator("#problem").textContent(), "");
  },
);

const endless = pageOf({
  ...coasting,
  lanes: [{ integrator: "implicit-midpoint", dt: 0.001 }],
  bodies: Array.from({ length: 40 }, (_, i) => ({
    ...ball,
    name: `ball ${i}`,
    position: [0, 2 * i],
    velocity: [4, 0],
  })),
  sliders: [{ path: "duration", label: "Length", min: 0.01, max: 9000 }],
  duration: 0.01,
});

pageTest("a long run plays while it is computed, and a newer change ends it", endless, laptop, async (page) => {
  const slider = page.getByRole("slider", { name: "Length" });
  await slider.fill("9000");
  await button(page, "Play").click();
  await page.getByText(/^[1-9]\S* \/ 9000/).waitFor();
  await page.locator("#lesson.computing").waitFor();
  const ended = Promise.any(page.workers().map((worker) => new Promise((resolve) => worker.on("close", resolve))));
  await slider.fill("0.01");
  await ended;
  await settled(page);
  assert.match(await page.locator("#clock").textContent(), /\/ 0\.010* s/);
});

pageTest("a pedal drives a motor", pageOf("vehicle"), phone, async (page) => {
  const finger = await fingerOn(page, button(page, "Left"));
  await finger.down(0.5, 0.5);
  await page.getByText(/^[2-9]\S* \//).waitFor();
  await finger.up();
  await button(page, "Rewind").tap();
  await settled(page);
  const row = rowsOf(await download(page, "Download data")).find(({ t }) => t >= 1.9);
  assert.ok(
    Object.entries(row)
      .filter(([name]) => name.endsWith(".vx"))
      .every(([, speed]) => speed < -0.1),
  );
});

pageTest("a chart is saved as a slide, with no curve that is still hidden", coastingPage, laptop, async (page) => {
  const saved = async () => {
    const png = await download(page, "Save chart");
    assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)], ["PNG", 1600, 900]);
    const canvas = await page.evaluateHandle(
      async (bytes) => {
        const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
        const belowLegend = new OffscreenCanvas(1600, 700);
        belowLegend.getContext("2d").drawImage(picture, 0, -200);
        return belowLegend;
      },
      [...png],
    );
    return colouredDots(canvas);
  };
  assert.equal(await saved(), 0);
  await page.getByLabel("Predict first").uncheck();
  await settled(page);
  assert.ok((await saved()) > 1000);
});

const markup = `</script><!--<img src=x onerror="window.broken=1">&amp; {{scene}} %1 "`;
const hostile = pageOf({
  ...coasting,
  title: markup,
  topic: markup,
  question: `${markup} $x<"y"$`,
  notes: `${markup}\n\n# A\n\n1. b\n   - *c*\n2. \`<d>\`\n\n[e](javascript:f) ![g](http://example.invalid/h.png)\n\n|i|j|\n|---|---|\n|k|$l^2$|`,
  bodies: [{ ...ball, label: markup }],
  sliders: [{ ...coasting.sliders[0], label: markup }],
});

pageTest("a scene's text stays text, and nothing is stored", hostile, laptop, async (page) => {
  await button(page, "Explain").click();
  assert.equal(await page.title(), markup);
  assert.equal(await page.locator("h1").textContent(), `${markup} `);
  assert.equal(await page.locator(".slider label").textContent(), markup);
  assert.match(await page.locator("#notes").textContent(), /^<\/script><!--<img src=x/);
  assert.equal(await page.locator("#notes ol > li > ul > li > em").textContent(), "c");
  assert.equal(await page.locator("#notes ol > li").nth(1).locator("code").textContent(), "<d>");
  await page.locator("#notes td").getByRole("img", { name: "l²" }).locator("canvas").waitFor();
  assert.equal(await page.locator("main :is(img, a)").count(), 0);
  await assertAccessible(page);
  assert.deepEqual(
    await page.evaluate(async () => [
      window.broken,
      localStorage.length,
      sessionStorage.length,
      document.cookie,
      await indexedDB.databases(),
    ]),
    [undefined, 0, 0, "", []],
  );
  assert.match(await page.locator("footer").textContent(), /General Public License.* Its source is /);
});

for (const [lesson, device] of [
  ["drag", phone],
  ["vehicle", { ...laptop, colorScheme: "dark" }],
  ["range", { ...laptop, contrast: "more" }],
]) {
  pageTest(`${lesson} passes axe-core's checks`, pageOf(lesson), device, async (page) => {
    await assertAccessible(page);
    await button(page, "Explain").click();
    await page.locator("#time").fill("0.5");
    await settled(page);
    await assertAccessible(page);
  });
}

test("it runs in a sandboxed frame that opens folded away", async () => {
  const page = await visit(browser);
  const host = join(scratch, "host.html");
  writeFileSync(
    host,
    `<iframe sandbox="allow-scripts allow-downloads" width="1" height="1" src="${coastingPage}"></iframe>`,
  );
  await page.goto(pathToFileURL(host).href);
  const frame = page.frameLocator("iframe");
  await frame.locator("#lesson:not(.computing)").waitFor({ state: "attached" });
  await page.locator("iframe").evaluate((element) => Object.assign(element, { width: 700, height: 600 }));
  await frame.getByRole("slider", { name: "Drag" }).fill("2");
  await button(frame, "Play").click();
  await frame.locator("#values").getByText("RK4 0.54134 m/s").waitFor();
  assert.deepEqual(page.faults, []);
});

for (const missing of ["WebAssembly", "DecompressionStream", "OffscreenCanvas"]) {
  test(`a browser with no ${missing} is told so, and still has the words`, async () => {
    const page = await visit(browser);
    await page.addInitScript((name) => delete window[name], missing);
    await page.goto(coastingPage);
    await page
      .getByRole("alert")
      .getByText(/Safari 16\.4/)
      .waitFor();
    assert.ok(await button(page, "Play").isHidden());
    await button(page, "Explain").click();
    assert.match(await page.locator("#notes").innerText(), /^It slows as e/);
    await page.close();
  });
}

test("an equation's start is dragged, and the address keeps it", async () => {
  const unknowns = [{ name: "y", start: 1, rate: "0" }];
  const scene = { duration: 1, lanes: [{ integrator: "rk4", dt: 0.1 }], unknowns };
  const page = await visit(browser);
  await page.goto(pageOf(scene));
  await settled(page);
  // A level line runs through the middle, from just inside the axis.
  const stage = await page.locator("#stage canvas").boundingBox();
  const [x, y] = [stage.x + 78, stage.y + stage.height / 2 - 8];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y - 80, { steps: 4 });
  await page.mouse.up();
  await page.waitForURL(/y\.start=1\.\d/);
  assert.ok(rowsOf(await download(page, "Download data")).every((row) => row.y > 1));
});
