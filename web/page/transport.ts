import { byId, write } from "./dom";
import type { Deed, Frame } from "./protocol";

/** In seconds. After a stall, the motion goes on from where it was instead of leaping ahead. */
const longestTick = 0.25;

/** The time cursor, and the controls that move it. */
export class Transport {
  time = 0;
  isPlaying = false;
  private duration = 1;
  private ready = 0;
  private lastTick?: number;
  /** Whether the cursor has been moved by hand since the last tick. */
  private wasMoved = false;
  private readonly button = byId("play");
  private readonly bar = byId<HTMLInputElement>("time");
  private readonly speeds = byId<HTMLSelectElement>("speed");

  constructor(
    private readonly tell: (deed: Deed) => void,
    private readonly wake: () => void,
  ) {
    this.button.onclick = () => this.toggle();
    byId("rewind").onclick = () => this.seek(0);
    byId("back").onclick = () => this.step(-1);
    byId("forward").onclick = () => this.step(1);
    this.bar.oninput = () => this.seek(this.bar.valueAsNumber * this.duration);
  }

  get speed(): number {
    return Number(this.speeds.value);
  }

  toggle(): void {
    if (!this.isPlaying && this.time >= this.duration) {
      this.seek(0);
    }
    this.setPlaying(!this.isPlaying);
  }

  /** From where the cursor is, unless that is the end. */
  playOn(): void {
    this.setPlaying(this.time < this.duration);
  }

  seek(time: number): void {
    this.time = Math.min(Math.max(time, 0), this.duration);
    this.wasMoved = true;
    this.setPlaying(false);
  }

  step(direction: number): void {
    this.setPlaying(false);
    this.tell({ kind: "step", direction });
  }

  /** Catches up with real time, but waits for the lanes to be computed. */
  tick(now: number): void {
    this.wasMoved = false;
    if (this.isPlaying) {
      const elapsed = Math.min(now - (this.lastTick ?? now), longestTick);
      this.lastTick = now;
      this.time = Math.min(this.time + elapsed * this.speed, Math.max(this.time, this.ready));
      if (this.time >= this.duration) {
        this.setPlaying(false);
      }
    }
  }

  show({ duration, ready, clock, seek }: Frame): void {
    [this.duration, this.ready] = [duration, ready];
    write(byId("clock"), clock);
    if (this.wasMoved) {
      return;
    }
    if (seek !== undefined || this.time > duration) {
      this.seek(seek ?? duration);
    }
    this.bar.valueAsNumber = this.time / duration;
    // Not for each frame, or a screen reader would never finish a sentence.
    if (!this.isPlaying) {
      this.bar.setAttribute("aria-valuetext", clock);
    }
  }

  private setPlaying(isPlaying: boolean): void {
    this.isPlaying = isPlaying;
    this.lastTick = undefined;
    this.button.classList.toggle("playing", isPlaying);
    this.wake();
  }
}
