// Homework on a page, and a page in Spanish.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import {
  assertAccessible,
  colouredDots,
  impetus,
  laptop,
  launch,
  pageOf,
  pageTester,
  phone,
  root,
  rowsOf,
  settled,
} from "./browser.mjs";

const browser = await launch();
after(() => browser.close());
const pageTest = pageTester(browser);

/** A throw, in its first variant at 10.5 m/s and 30°. */
const scene = join(root, "tests/fixtures/homework_keys.json");
const throwPage = pageOf(scene);

async function answer(page, task, text) {
  const field = page.locator("#tasks input").nth(task);
  await field.fill(text);
  await field.press("Enter");
  return page.locator("#tasks [role=status]").nth(task).filter({ hasText: /./ }).textContent();
}

pageTest("the curve is hidden until a task is answered, and then the motion plays", throwPage, phone, async (page) => {
  await page.locator("#stage").press("End");
  await settled(page);
  assert.match(await page.locator("#clock").textContent(), /^0\.00 /);
  assert.ok(await page.locator("#board").isHidden());
  await assertAccessible(page);
  assert.match(await answer(page, 1, "10 kg"), /not a unit/);
  assert.ok(await page.locator("#board").isHidden());

  assert.equal(await answer(page, 0, "0,0097 km"), "Right. The answer is 9.733 m.");
  await page.locator("#clock").filter({ hasText: "1.07 / 1.07" }).waitFor();
  await settled(page);
  assert.ok((await colouredDots(page.locator("#board canvas").first())) > 100);
  assert.match(await answer(page, 2, "5"), /^Not right/);
  await assertAccessible(page);
});

pageTest("a variant has the numbers of the command line", `${throwPage}#variant=7`, laptop, async (page) => {
  for (const variant of ["7", "1000000"]) {
    await page.getByLabel("Variant").fill(variant);
    await page.getByLabel("Variant").press("Enter");
    await page.waitForURL(new RegExp(`#variant=${variant}$`));
    await settled(page);
    const [speed, angle, mass, range] = rowsOf(impetus("answers", scene, "--variant", variant)).map((row) => row.value);
    assert.deepEqual(await page.locator("#numbers li").allTextContents(), [
      `Launch speed: ${speed} m/s`,
      `Launch angle: ${Math.round((angle * 180) / Math.PI)}°`,
      `Mass of ball: ${mass} kg`,
    ]);
    assert.match(await answer(page, 0, String(range)), /^Right/);
  }
});

pageTest("a variant in doubt is not handed out", `${pageOf(scene, "--duration", "4")}#variant=4`, laptop, async (page) => {
  assert.match(await page.locator("#doubt").textContent(), /Task 1.*duration/);
  assert.equal(await page.locator("#tasks input").count(), 0);
  await page.getByRole("button", { name: "Homework" }).click();
  await page.locator("#sliders input").first().waitFor();
  await settled(page);
  assert.ok((await colouredDots(page.locator("#board canvas").first())) > 100);
});

const disc = { type: "disc", radius: 0.2 };
const tooSlow = pageOf({
  duration: 3,
  parameters: { u: { value: 3, draw: { from: 0.1, to: 0.2, step: 0.1 } } },
  lanes: [{ integrator: "rk4", dt: 0.02 }],
  bodies: [
    { name: "A", shape: disc, velocity: ["u", 0] },
    { name: "B", shape: disc, position: [2.4, 0] },
  ],
  tasks: [{ ask: "How fast is B after the collision?", answer: "B.vx" }],
});
pageTest("nor is one that lacks the collision", `${tooSlow}#variant=2`, laptop, async (page) => {
  assert.match(await page.locator("#doubt").textContent(), /before they meet/);
  assert.equal(await page.locator("#tasks input").count(), 0);
});

const spanish = pageOf("range", "--language", "es");
pageTest("a lesson in Spanish has commas, and opens its tasks on request", spanish, laptop, async (page) => {
  assert.ok(statSync(fileURLToPath(spanish)).size < 2e6);
  assert.equal(await page.locator("html").getAttribute("lang"), "es");
  assert.match(await page.locator("#clock").textContent(), /^0,00 /);
  assert.match(await page.locator("footer").textContent(), /ningún hablante nativo/);
  await page.getByRole("button", { name: "Tarea" }).click();
  assert.match(await answer(page, 0, "0,001"), /^Incorrecto\. La respuesta es \d+,\d+ /);
  assert.match(await page.locator("#givens").textContent(), /9,81/);
});
