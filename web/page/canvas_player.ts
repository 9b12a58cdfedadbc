// Plays a Drawing on a canvas, from the tape that web/engine/reply.cpp records.

import type { Parcel, Point, Stretch } from "./protocol";

enum Op {
  Look,
  Lines,
  Loops,
  Disc,
  Box,
  Text,
  Enter,
  Leave,
}

const caps = ["square", "butt", "round"] as const;
const joins = ["bevel", "miter", "round"] as const;
const aligns = ["left", "center", "right"] as const;

type Context = CanvasRenderingContext2D;

const cssColour = (rgb: number, alpha: number) => `rgba(${rgb >> 16},${(rgb >> 8) & 255},${rgb & 255},${alpha})`;

/** Empties a canvas, with room for a size in the page's pixels at so many dots to each. */
export function blank(canvas: HTMLCanvasElement, [width, height]: Point, density: number, colour?: string): Context {
  const [across, down] = [Math.max(1, Math.round(width * density)), Math.max(1, Math.round(height * density))];
  if (canvas.width !== across || canvas.height !== down) {
    [canvas.width, canvas.height] = [across, down];
  }
  const context = canvas.getContext("2d") as Context;
  context.resetTransform();
  if (colour === undefined) {
    context.clearRect(0, 0, across, down);
  } else {
    context.fillStyle = colour;
    context.fillRect(0, 0, across, down);
  }
  context.scale(density, density);
  return context;
}

export function play(context: Context, { tape, texts = [] }: Parcel, [start, end]: Stretch): void {
  let at = start;
  const next = () => tape[at++];
  let isFilled = false;
  let isStroked = false;
  let font = "";

  const trace = (closes: boolean) => {
    context.beginPath();
    for (let lines = next(); lines > 0; --lines) {
      const points = next();
      for (let i = 0; i < points; ++i) {
        context[i === 0 ? "moveTo" : "lineTo"](next(), next());
      }
      if (closes) {
        context.closePath();
      }
    }
  };
  const paint = (rule: CanvasFillRule = "nonzero") => {
    if (isFilled) {
      context.fill(rule);
    }
    if (isStroked) {
      context.stroke();
    }
  };

  while (at < end) {
    const op: Op = next();
    switch (op) {
      case Op.Look: {
        const [fill, fillAlpha, ink, inkAlpha] = [next(), next(), next(), next()];
        [isFilled, isStroked] = [fillAlpha > 0, inkAlpha > 0];
        context.fillStyle = cssColour(fill, fillAlpha);
        context.strokeStyle = cssColour(ink, inkAlpha);
        context.lineWidth = next() || 1;
        context.lineCap = caps[next()];
        context.lineJoin = joins[next()];
        context.setLineDash(Array.from({ length: next() }, next));
        break;
      }
      case Op.Lines:
        trace(false);
        paint();
        break;
      case Op.Loops: {
        const winds = next();
        trace(true);
        paint(winds ? "nonzero" : "evenodd");
        break;
      }
      case Op.Disc:
        context.beginPath();
        context.arc(next(), next(), Math.abs(next()), 0, 2 * Math.PI);
        paint();
        break;
      case Op.Box:
        context.beginPath();
        context.roundRect(next(), next(), next(), next(), Math.abs(next()));
        paint();
        break;
      case Op.Text: {
        const [text, wanted, x, y] = [texts[next()], texts[next()], next(), next()];
        if (font !== wanted) {
          context.font = font = wanted;
        }
        context.textAlign = aligns[next()];
        if (next()) {
          context.save();
          context.transform(0, -1, 1, 0, x, y);
          context.fillText(text, 0, 0);
          context.restore();
        } else {
          context.fillText(text, x, y);
        }
        break;
      }
      case Op.Enter: {
        const isClipped = next();
        context.save();
        context.beginPath();
        context.rect(next(), next(), next(), next());
        if (isClipped) {
          context.clip();
        }
        context.translate(next(), next());
        context.globalAlpha *= next();
        break;
      }
      case Op.Leave:
        context.restore();
        font = "";
        break;
    }
  }
}

/** Copies boxes from one canvas to another of its size. */
export function copy(from: HTMLCanvasElement, to: HTMLCanvasElement, boxes: Float32Array, density: number): void {
  if (boxes.length === 0) {
    return;
  }
  const context = to.getContext("2d") as Context;
  context.save();
  context.resetTransform();
  context.beginPath();
  for (let i = 0; i < boxes.length; i += 4) {
    const [left, top, right, bottom] = boxes.subarray(i, i + 4).map((edge) => Math.round(edge * density));
    context.rect(left, top, right - left, bottom - top);
  }
  context.clip();
  context.drawImage(from, 0, 0);
  context.restore();
}
