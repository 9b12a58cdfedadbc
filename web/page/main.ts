import { byId, write } from "./dom";
import { loadEngine } from "./engine";
import { Lesson } from "./lesson";

const held = (id: string) => byId<HTMLTemplateElement>(id).content.textContent;

/** Shows one of the messages that the page holds. */
function giveUp(id: string, reason = ""): void {
  write(
    byId("problem"),
    held(id).replace("{reason}", () => reason),
  );
  byId("lesson").classList.add("stopped");
}

async function start(): Promise<void> {
  if (!("OffscreenCanvas" in window && "fontBoundingBoxAscent" in TextMetrics.prototype)) {
    throw new TypeError("A worker could not measure text.");
  }
  const startEngine = await loadEngine(held("scene"), held("catalogue"));
  new Lesson(startEngine, (error) => giveUp("failure", (error as Error).message));
}

const explain = byId("explain");
explain.onclick = () => {
  const notes = byId("notes");
  notes.hidden = !notes.hidden;
  explain.setAttribute("aria-expanded", String(!notes.hidden));
};

// The page's own last script takes its absence for a browser too old to read this one.
byId("lesson").setAttribute("data-started", "");
start().catch(() => giveUp("too-old"));
