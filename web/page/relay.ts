import type { Engine, Reply } from "./engine";
import type { FrameRequest } from "./protocol";

/** In milliseconds: how long a scene must stay as it is before long work on it begins. */
const patience = 60;

/**
 * A worker hears nothing while it works, and workers that a file opens can share no memory. So one engine is on show,
 * and does only what is quick. A second computes the whole scene and then takes its place, unless a newer change has
 * ended it first.
 */
export class Relay {
  onShow: Engine;
  private spare?: Engine;
  private job?: { revision: number; timer: number; progress: "waiting" | "working" | "done" };

  constructor(
    private readonly startEngine: () => Engine,
    private readonly onDone: () => void,
    private readonly onFailure: (error: unknown) => void,
  ) {
    this.onShow = startEngine();
  }

  /** Whether the second engine waits to take over. */
  get hasResults(): boolean {
    return this.job?.progress === "done";
  }

  /** One at a time. The engines never change places in the middle of a gesture. */
  async frame(request: FrameRequest, isHandDown: boolean): Promise<Reply<"frame">> {
    if (this.hasResults && this.spare && !isHandDown) {
      await this.spare.ask("carryOn", await this.stateOf(this.onShow));
      [this.onShow, this.spare] = [this.spare, this.onShow];
      this.job = undefined;
    }
    const frame = await this.onShow.ask("frame", request);
    if (frame.isFinished || frame.revision !== this.job?.revision) {
      this.cancel();
    }
    if (!frame.isFinished && !frame.isGrabbing && !this.job) {
      const timer = window.setTimeout(() => this.work().catch(this.onFailure), patience);
      this.job = { revision: frame.revision, timer, progress: "waiting" };
    }
    return frame;
  }

  /** The CSV of the scene on show, from an engine of its own. */
  async rows(): Promise<Blob> {
    const engine = this.startEngine();
    try {
      await engine.ask("carryOn", await this.stateOf(this.onShow));
      const start = performance.now();
      const { file } = await engine.ask("rows", { every: 1 });
      performance.measure("rows", { start });
      return file;
    } finally {
      engine.stop();
    }
  }

  private async stateOf(engine: Engine): Promise<{ state: string }> {
    return { state: (await engine.ask("state", {})).state };
  }

  private async work(): Promise<void> {
    const job = this.job;
    const state = await this.stateOf(this.onShow);
    if (job && job === this.job) {
      const engine = (this.spare ??= this.startEngine());
      job.progress = "working";
      await engine.ask("carryOn", state);
      await engine.ask("finish", {});
      job.progress = "done";
      this.onDone();
    }
  }

  private cancel(): void {
    clearTimeout(this.job?.timer);
    if (this.job?.progress === "working") {
      this.spare?.stop();
      this.spare = undefined;
    }
    this.job = undefined;
  }
}
