import { byId, make, offer, write } from "./dom";
import type { Controls, Deed, Slider } from "./protocol";

/** The controls that a scene brings: its sliders, its switches and its lists. */
export class SceneControls {
  private layout = "";
  private sliders: { track: HTMLInputElement; field: HTMLInputElement }[] = [];
  private switches = new Map<number, HTMLInputElement>();
  private methods: HTMLSelectElement[] = [];
  private readonly bodies = byId<HTMLSelectElement>("body");
  private readonly charts = byId<HTMLSelectElement>("chart");
  private readonly allCharts = this.charts.options[0];

  constructor(private readonly tell: (deed: Deed) => void) {
    this.bodies.onchange = () => tell({ kind: "body", index: Number(this.bodies.value) });
  }

  /** `slid` has the sliders that the hand has just moved, which stay where it put them. */
  show(controls: Controls, slid: Set<number>): void {
    const { sliders, forces, lanes, bodies, charts } = controls;
    const layout = JSON.stringify([sliders.map((slider) => slider.name), forces, lanes.length, bodies, charts]);
    if (layout !== this.layout) {
      this.layout = layout;
      this.build(controls);
    }
    sliders.forEach(({ place, text, unit, isIdle }, index) => {
      const { track, field } = this.sliders[index];
      if (!slid.has(index)) {
        track.valueAsNumber = place;
      }
      track.setAttribute("aria-valuetext", `${text} ${unit}`.trim());
      // What is being typed is left alone.
      if (field.value === field.defaultValue) {
        field.value = text;
      }
      field.defaultValue = text;
      // Every lane has its own value, so it would move nothing.
      (track.parentElement as HTMLElement).hidden = isIdle;
    });
    lanes.forEach(({ value, colour, caption }, index) => {
      write(this.methods[index].previousSibling as HTMLElement, caption);
      this.methods[index].value = value;
      this.methods[index].style.borderLeftColor = colour;
    });
    this.bodies.value = controls.body;
    byId("pedals").hidden = !controls.canDrive;
    byId<HTMLButtonElement>("reset").disabled = !controls.isChanged;
  }

  showActing(forces: number[]): void {
    this.switches.forEach((box, index) => (box.checked = forces.includes(index)));
  }

  /** Or -1 for all of them. */
  chartToSave(): number {
    return Number(this.charts.value);
  }

  private build({ sliders, forces, lanes, bodies, charts }: Controls): void {
    const fill = (id: string, parts: HTMLElement[]) => {
      byId(id).replaceChildren(...byId(id).querySelectorAll(".heading"), ...parts);
      byId(id).hidden = parts.length === 0;
    };
    this.sliders = [];
    fill(
      "sliders",
      sliders.map((slider, index) => this.sliderRow(slider, index)),
    );

    this.switches.clear();
    fill(
      "forces",
      forces.map(({ index, name }) => {
        const box = make("input", { type: "checkbox" });
        box.onchange = () => this.tell({ kind: "force", index, on: box.checked });
        this.switches.set(index, box);
        return make("label", {}, box, name);
      }),
    );

    this.methods = lanes.map(({ name, choices }, index) => {
      const list = offer(make("select"), choices);
      list.setAttribute("aria-label", name);
      list.onchange = () => this.tell({ kind: "method", index, id: list.value });
      return list;
    });
    fill(
      "methods",
      this.methods.map((list) => make("label", {}, make("span"), list)),
    );

    this.bodies.replaceChildren();
    offer(this.bodies, bodies);
    byId("bodies").hidden = bodies.length === 0;
    this.charts.replaceChildren(this.allCharts);
    offer(this.charts, charts).hidden = charts.length < 2;
  }

  private sliderRow({ name, min, max, unit, fieldName }: Slider, index: number): HTMLElement {
    const track = make("input", { type: "range", id: `slider-${index}`, min: `${min}`, max: `${max}`, step: "any" });
    track.oninput = () => this.tell({ kind: "slide", index, fraction: (track.valueAsNumber - min) / (max - min) });
    const field = make("input", { type: "text", autocomplete: "off", spellcheck: false, maxLength: 200 });
    field.setAttribute("aria-label", fieldName);
    field.onchange = () => {
      this.tell({ kind: "type", index, text: field.value });
      field.defaultValue = field.value;
    };
    this.sliders.push({ track, field });
    const label = make("label", { htmlFor: track.id }, name);
    return make("div", { className: "slider" }, label, track, field, make("span", { className: "unit" }, unit));
  }
}
