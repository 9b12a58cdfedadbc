import { byId } from "./dom";
import { type Deed, Pedal, type Phase, type Point, type Surface } from "./protocol";
import type { Transport } from "./transport";

const pedalKeys = new Map([
  ["KeyA", Pedal.Left],
  ["KeyD", Pedal.Right],
  ["KeyS", Pedal.Brake],
]);
const arrows = new Map<string, Point>([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);
/** In pixels: how far each press of an arrow pulls a body. */
const pullStep = 16;

/** Fingers, the mouse and keys: on the stage, the charts and the pedals. */
export class Hands {
  /** Where the keys take hold of the charted body. */
  handle?: Point;
  private pointer?: number;
  private pulledTo?: Point;
  private pedal = Pedal.Coast;

  constructor(
    private readonly tell: (deed: Deed) => void,
    private readonly transport: Transport,
  ) {
    this.watch("stage");
    this.watch("board");
    for (const [id, pedal] of Object.entries({ left: Pedal.Left, brake: Pedal.Brake, right: Pedal.Right })) {
      const button = byId(id);
      button.onpointerdown = () => this.drive(pedal);
      button.onkeydown = ({ key }) => void ([" ", "Enter"].includes(key) && this.drive(pedal));
      button.onpointerup = button.onpointerleave = button.onkeyup = button.onblur = () => this.lift(pedal);
      button.oncontextmenu = () => false;
    }
    // After a click the space bar is for playing, and not for that control again.
    addEventListener("click", ({ detail, target }) => {
      if (detail > 0) {
        (target as Element).closest<HTMLElement>("button, [type=checkbox]")?.blur();
      }
    });
    addEventListener("keydown", (event) => this.takeKey(event) && event.preventDefault());
    addEventListener("keyup", ({ code, key }) => (key === "Shift" ? this.letGo() : this.lift(pedalKeys.get(code))));
    addEventListener("blur", () => this.lift(this.pedal));
    byId("stage").onblur = () => this.letGo();
  }

  get isDown(): boolean {
    return this.pointer !== undefined || this.pulledTo !== undefined;
  }

  private point(on: Surface, phase: Phase, place: Point, milliseconds = performance.now()): void {
    this.tell({ kind: "pointer", on, phase, place, now: milliseconds / 1000 });
  }

  private watch(on: Surface): void {
    const surface = byId(on);
    const point = (phase: Phase, { clientX, clientY, timeStamp }: PointerEvent) => {
      const { left, top } = surface.getBoundingClientRect();
      this.point(on, phase, [clientX - left - surface.clientLeft, clientY - top - surface.clientTop], timeStamp);
    };
    const end = (phase: Phase, event: PointerEvent) => {
      if (event.pointerId === this.pointer) {
        this.pointer = undefined;
        point(phase, event);
      }
    };
    // A quick stroke would count as a fling, and the browser would take the next tap as its end.
    const keep = (event: Event) => {
      const part = (event.target as Element).closest("#stage, .chart");
      if (part && getComputedStyle(part).touchAction === "none") {
        event.preventDefault();
      }
    };
    surface.addEventListener("touchstart", keep, { passive: false });
    surface.onpointerdown = (event) => {
      if (event.button === 0 && !this.isDown && !(event.target instanceof HTMLButtonElement)) {
        this.pointer = event.pointerId;
        surface.setPointerCapture(event.pointerId);
        point("down", event);
      }
    };
    surface.onpointermove = (event) => {
      if (this.isDown ? event.pointerId === this.pointer : on === "board") {
        point("move", event);
      }
    };
    surface.onpointerup = (event) => end("up", event);
    surface.onpointercancel = (event) => end("away", event);
    // A finger's values stay, for it hid them while it was there.
    surface.onpointerleave = (event) => void (event.pointerType === "mouse" && !this.isDown && point("away", event));
  }

  /** Whether the key was for the page. Those of a control stay its own. */
  private takeKey({ key, code, shiftKey, ctrlKey, altKey, metaKey, repeat, target }: KeyboardEvent): boolean {
    const isIn = (selector: string) => (target as Element).closest(selector) !== null;
    const [across, down] = arrows.get(key) ?? [0, 0];
    const pedal = pedalKeys.get(code);
    if (ctrlKey || altKey || metaKey || isIn("input[type=text], select, #notes")) {
      return false;
    } else if (pedal !== undefined && !byId("pedals").hidden) {
      this.drive(pedal);
    } else if (shiftKey && arrows.has(key) && isIn("#stage")) {
      this.pull(across, down);
    } else if (key === " " && !isIn("button, a, [type=checkbox]")) {
      if (!repeat) {
        this.transport.toggle();
      }
    } else if (isIn("input")) {
      return false;
    } else if (across !== 0) {
      this.transport.step(across);
    } else if (key === "Home" || key === "End") {
      this.transport.seek(key === "Home" ? 0 : Infinity);
    } else {
      return false;
    }
    return true;
  }

  private pull(across: number, down: number): void {
    if (this.handle && !this.isDown) {
      this.point("stage", "down", (this.pulledTo = this.handle));
    }
    if (this.pulledTo) {
      this.pulledTo = [this.pulledTo[0] + pullStep * across, this.pulledTo[1] + pullStep * down];
      this.point("stage", "move", this.pulledTo);
    }
  }

  private letGo(): void {
    if (this.pulledTo) {
      this.point("stage", "away", this.pulledTo);
      this.pulledTo = undefined;
    }
  }

  private drive(pedal: Pedal): void {
    if (pedal !== this.pedal) {
      if (pedal !== Pedal.Coast && !this.transport.isPlaying) {
        this.transport.toggle();
      }
      this.tell({ kind: "pedal", pedal: (this.pedal = pedal) });
    }
  }

  private lift(pedal?: Pedal): void {
    if (pedal === this.pedal) {
      this.drive(Pedal.Coast);
    }
  }
}
