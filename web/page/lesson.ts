import { Address } from "./address";
import { blank, play } from "./canvas_player";
import { ChartBoard } from "./chart_board";
import { SceneControls } from "./controls";
import { byId, download, make, sizeOf, write } from "./dom";
import type { Engine, Reply } from "./engine";
import { Hands } from "./hands";
import { HomeworkCard } from "./homework";
import { typeset } from "./maths";
import { type Deed, type FrameRequest, ThemeKind } from "./protocol";
import { Relay } from "./relay";
import { Transport } from "./transport";

/** Joins the page's parts. It asks the engine for a frame when something has changed, and otherwise does nothing. */
export class Lesson {
  private readonly tell = (deed: Deed): void => {
    // Only where a slider has got to matters.
    const last = this.deeds[this.deeds.length - 1] as Deed | undefined;
    if (deed.kind === "slide" && last?.kind === "slide" && last.index === deed.index) {
      this.deeds.pop();
    }
    this.deeds.push(deed);
    this.wake();
  };

  private readonly wake = (): void => {
    this.isStale = true;
    if (!this.isDrawing) {
      this.isDrawing = true;
      byId("lesson").classList.add("drawing");
      requestAnimationFrame((now) => void this.draw(now / 1000).catch(this.fail));
    }
  };

  private deeds: Deed[] = [];
  private isStale = false;
  private isDrawing = false;
  private isGrabbing = false;
  /** The theme, the size of type and the density of pixels at which things were last drawn. */
  private look = "";

  private readonly relay: Relay;
  private readonly address = new Address();
  private readonly controls = new SceneControls(this.tell);
  private readonly transport = new Transport(this.tell, this.wake);
  private readonly hands = new Hands(this.tell, this.transport);
  private readonly charts = new ChartBoard();
  private readonly homework = new HomeworkCard(this.tell);
  private readonly stage = byId("stage").appendChild(make("canvas"));
  private readonly predict = byId<HTMLInputElement>("predict");
  private readonly style = getComputedStyle(document.documentElement);

  constructor(
    startEngine: () => Engine,
    private readonly fail: (error: unknown) => void,
  ) {
    this.relay = new Relay(startEngine, this.wake, fail);
    const readAddress = () => this.tell({ kind: "address", settings: this.address.settings() });
    addEventListener("hashchange", readAddress);
    readAddress();

    const sizes = new ResizeObserver(this.wake);
    sizes.observe(byId("stage"));
    sizes.observe(byId("board"));
    for (const query of ["(prefers-color-scheme: dark)", "(prefers-contrast: more)"]) {
      matchMedia(query).addEventListener("change", this.wake);
    }
    for (const type of ["resize", "focusin", "focusout"]) {
      addEventListener(type, this.wake);
    }
    // A phone that is short of memory empties the canvases of a page that is out of sight.
    this.stage.addEventListener("contextrestored", () => {
      this.look = "";
      this.wake();
    });

    this.predict.onchange = () => (this.predict.checked ? this.transport.seek(0) : this.wake());
    byId("unsketch").onclick = () => this.tell({ kind: "unsketch" });
    byId("reset").onclick = () => {
      this.transport.seek(0);
      this.tell({ kind: "address", settings: [] });
    };
    this.saveWith("save-data", ".csv", () => this.relay.rows());
    this.saveWith("save-chart", ".png", () => this.chartPicture());
  }

  private async draw(now: number): Promise<void> {
    const started = performance.now();
    this.transport.tick(now);
    this.isStale = false;
    const theme = Number(this.style.getPropertyValue("--theme")) as ThemeKind;
    const scale = parseFloat(this.style.fontSize) / 16;
    const look = [theme, scale, devicePixelRatio].join();
    const request: FrameRequest = {
      events: this.deeds.splice(0),
      time: this.transport.time,
      now,
      speed: this.transport.speed,
      isPlaying: this.transport.isPlaying,
      isHiding: this.predict.checked,
      stage: sizeOf(byId("stage")),
      board: sizeOf(byId("board")),
      theme,
      scale,
      focus: this.charts.focus(),
      hasLostPictures: look !== this.look,
    };
    this.look = look;
    const frame = await this.relay.frame(request, this.hands.isDown || request.events.length > 0);
    this.show(frame, request);
    if (request.hasLostPictures) {
      typeset(this.relay.onShow).catch(this.fail);
    }
    // For the browser's profiler, and the benchmark.
    performance.clearMeasures("frame");
    performance.measure("frame", { start: started });

    this.isDrawing = false;
    if (this.isStale || this.transport.isPlaying || frame.wantsFrame || this.relay.hasResults) {
      this.wake();
    } else {
      byId("lesson").classList.remove("drawing");
    }
  }

  private show(frame: Reply<"frame">, { events, stage, board }: FrameRequest): void {
    if (frame.stage && frame.charts) {
      const surface = this.style.getPropertyValue("--surface");
      play(blank(this.stage, stage, devicePixelRatio, surface), frame, frame.stage);
      this.charts.show(frame.charts, frame, board, devicePixelRatio, surface);
    }
    if (frame.controls) {
      const slides = [...(frame.problem ? [] : events), ...this.deeds].filter((deed) => deed.kind === "slide");
      this.controls.show(frame.controls, new Set(slides.map((deed) => deed.index)));
      this.homework.show(frame.homework);
      // An address stays as it was typed, so that a slip in it can be mended.
      if (events.some((deed) => (deed.kind === "address" ? deed.settings.length === 0 : deed.kind !== "practise"))) {
        this.address.follow(frame.controls.address);
        write(byId("problem"), "");
      }
    }
    if (frame.problem !== undefined || events.some((deed) => deed.kind === "address")) {
      write(byId("problem"), frame.problem ?? "");
    }
    if (this.deeds.length === 0) {
      this.controls.showActing(frame.acting);
    }
    this.transport.show(frame);
    if (frame.plays === true || (frame.isGrabbing && !this.isGrabbing && !this.transport.isPlaying)) {
      this.transport.playOn();
    }
    this.isGrabbing = frame.isGrabbing;
    this.hands.handle = frame.handle;
    write(byId("warnings"), frame.warnings);
    write(byId("values"), frame.values ?? "");
    byId("stage").style.setProperty("--views", String(frame.views));
    byId("lesson").classList.toggle("playing", this.transport.isPlaying);
    byId("lesson").classList.toggle("computing", !frame.isFinished);
  }

  private saveWith(id: string, ending: string, makeFile: () => Promise<Blob>): void {
    const button = byId(id);
    button.onclick = () => {
      if (button.getAttribute("aria-busy") !== "true") {
        button.setAttribute("aria-busy", "true");
        makeFile()
          .then((file) => download(file, `${byId("scene").dataset.name ?? ""}${ending}`))
          .catch((error: Error) => write(byId("problem"), error.message))
          .finally(() => button.removeAttribute("aria-busy"));
      }
    };
  }

  private async chartPicture(): Promise<Blob> {
    const picture = await this.relay.onShow.ask("picture", { chart: this.controls.chartToSave() });
    const canvas = make("canvas");
    // A phone allows a canvas of 4096 dots square.
    const density = Math.min(picture.density, 4096 / Math.max(...picture.size));
    play(blank(canvas, picture.size, density), picture, picture.drawing);
    return new Promise((resolve) => canvas.toBlob((file) => resolve(file as Blob)));
  }
}
