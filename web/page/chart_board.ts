import { blank, copy, play } from "./canvas_player";
import { byId, make } from "./dom";
import type { Cell, Charts, Parcel, Point } from "./protocol";

/** The charts are drawn twice, whole and covered. A frame only copies pixels from those, and draws the cursor. */
export class ChartBoard {
  private readonly board = byId("board");
  private readonly whole = make("canvas");
  private readonly covered = make("canvas");
  private readonly picture = this.board.appendChild(make("canvas"));
  private readonly over = this.board.appendChild(make("canvas"));
  /** One for each chart, for the keyboard and for screen readers. */
  private readonly cells: HTMLElement[] = [];

  /** The chart that the keyboard is on, or -1. */
  focus(): number {
    return this.cells.findIndex((cell) => cell.matches(":focus-visible"));
  }

  show(charts: Charts, parcel: Parcel, size: Point, density: number, surface: string): void {
    if (charts.whole) {
      play(blank(this.whole, size, density, surface), parcel, charts.whole);
      blank(this.picture, size, density, surface);
    }
    if (charts.covered) {
      const context = blank(this.covered, size, density, surface);
      if (charts.coverIsVeil) {
        context.drawImage(this.whole, 0, 0, this.whole.width / density, this.whole.height / density);
      }
      play(context, parcel, charts.covered);
    }
    copy(this.covered, this.picture, parcel.tape.subarray(...charts.cover), density);
    copy(this.whole, this.picture, parcel.tape.subarray(...charts.uncover), density);
    play(blank(this.over, size, density), parcel, charts.over);
    if (charts.cells) {
      this.place(charts.cells);
    }
    this.board.classList.toggle("sketching", charts.takesSketches);
    this.cells.forEach((cell, index) => cell.classList.toggle("sketched", charts.areSketched[index]));
    const sketched = this.cells[charts.areSketched.indexOf(true)] as HTMLElement | undefined;
    const eraser = byId("unsketch");
    eraser.hidden = !charts.takesSketches || !sketched;
    if (sketched && !eraser.hidden) {
      eraser.style.cssText = `top:${sketched.style.top};left:calc(${sketched.style.left} + ${sketched.style.width})`;
    }
  }

  private place(cells: Cell[]): void {
    cells.forEach(({ corner: [left, top], size: [width, height], summary }, index) => {
      const cell = (this.cells[index] ??= this.board.appendChild(make("div", { className: "chart", tabIndex: 0 })));
      cell.setAttribute("role", "img");
      cell.setAttribute("aria-label", summary);
      cell.style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
    });
    this.cells.splice(cells.length).forEach((cell) => cell.remove());
    this.board.style.setProperty("--weight", String(cells.reduce((sum, cell) => sum + cell.weight, 0)));
  }
}
