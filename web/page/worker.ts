// Runs the engine. Its first message is the compiled module, and each later one a question.

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  engineInbox(size: number): number;
  engineAnswer(): void;
}

let engine: Exports;
let pieces: Blob[] = [];

const bytesAt = (place: number, size: number) => new Uint8Array(engine.memory.buffer, place, size);
const decoder = new TextDecoder();
const textAt = (place: number, size: number) => decoder.decode(bytesAt(place, size));
const ruler = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
ruler.measureText("x"); // The fonts load while the engine is compiled.

const host = {
  hostMeasure(text: number, textSize: number, font: number, fontSize: number, measures: number): void {
    ruler.font = textAt(font, fontSize);
    const box = ruler.measureText(textAt(text, textSize));
    new Float64Array(engine.memory.buffer, measures, 5).set([
      box.width,
      box.fontBoundingBoxAscent,
      box.fontBoundingBoxDescent,
      box.actualBoundingBoxAscent,
      box.actualBoundingBoxDescent,
    ]);
  },
  hostWrite(bytes: number, size: number): void {
    pieces.push(new Blob([bytesAt(bytes, size).slice()]));
  },
  hostReply(json: number, size: number, numbers: number, count: number): void {
    const tape = new Float32Array(engine.memory.buffer, numbers, count).slice();
    const reply = { ...(JSON.parse(textAt(json, size)) as object), tape, file: new Blob(pieces) };
    pieces = [];
    postMessage(reply, { transfer: [tape.buffer] });
  },
  emscripten_notify_memory_growth(): void {},
};

/** Of an operating system, the engine needs only a clock. Its library also asks about an environment and files. */
const system = new Proxy<Record<string, unknown>>(
  {
    clock_time_get(_clock: number, _precision: bigint, nanoseconds: number): number {
      new DataView(engine.memory.buffer).setBigUint64(nanoseconds, BigInt(Math.round(1e6 * performance.now())), true);
      return 0;
    },
  },
  { get: (known, name: string) => known[name] ?? (() => 52) }, // ENOSYS
);

onmessage = ({ data }: MessageEvent<unknown>): void => {
  if (data instanceof WebAssembly.Module) {
    const imports = { env: host, wasi_snapshot_preview1: system as WebAssembly.ModuleImports };
    engine = new WebAssembly.Instance(data, imports).exports as unknown as Exports;
    engine._initialize();
    return;
  }
  const question = new TextEncoder().encode(JSON.stringify(data));
  bytesAt(engine.engineInbox(question.length), question.length).set(question);
  engine.engineAnswer();
};

export {};
