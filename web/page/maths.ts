import { blank, play } from "./canvas_player";
import { make } from "./dom";
import type { Engine } from "./engine";

/** Sets the formulas of the question and the explanation as the window does. Until then they are spelled out. */
export async function typeset(engine: Engine): Promise<void> {
  const places = [...document.querySelectorAll<HTMLElement>("[data-tex]")];
  const formulas = places.map((place) => {
    const { color, fontSize, fontWeight } = getComputedStyle(place);
    const [red, green, blue] = (color.match(/\d+/g) ?? []).map(Number);
    return {
      tex: place.dataset.tex ?? "",
      pixels: Math.round(parseFloat(fontSize)),
      isBold: Number(fontWeight) >= 600,
      colour: (red << 16) | (green << 8) | blue,
    };
  });
  const reply = await engine.ask("typeset", { formulas });
  reply.formulas.forEach(({ drawing, size, ascent }, index) => {
    const canvas = make("canvas");
    play(blank(canvas, size, 2 * devicePixelRatio), reply, drawing);
    canvas.style.cssText = `width:${size[0]}px;vertical-align:${ascent - size[1]}px`;
    places[index].replaceChildren(canvas);
  });
}
