import type { Parcel, Questions } from "./protocol";

// bundle.mjs fills these in.
declare const WORKER_SCRIPT: string;
declare const PACKED_ENGINE: string;

export type Reply<Name extends keyof Questions> = Questions[Name][1] & Parcel;

function unpacked(base64: string, format: CompressionFormat): ReadableStream | undefined {
  const letters = atob(base64);
  const packed = new Uint8Array(letters.length);
  for (let i = 0; i < letters.length; ++i) {
    packed[i] = letters.charCodeAt(i);
  }
  return new Response(packed).body?.pipeThrough(new DecompressionStream(format));
}

/** Unpacks and compiles the engine. It returns a way to start one, with the scene open in the page's language. */
export async function loadEngine(scene: string, packedCatalogue: string): Promise<() => Engine> {
  // The first worker starts meanwhile.
  const script = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
  const started = [new Worker(script)];
  const code = await WebAssembly.compileStreaming(
    new Response(unpacked(PACKED_ENGINE, "gzip"), { headers: { "Content-Type": "application/wasm" } }),
  );
  const catalogue = packedCatalogue && (await new Response(unpacked(packedCatalogue, "deflate")).text());
  return () => new Engine(started.pop() ?? new Worker(script), code, { scene, catalogue });
}

/** The engine in a worker of its own. It answers in the order in which it is asked. */
export class Engine {
  private readonly waiting: ((reply: Partial<Parcel>) => void)[] = [];
  private readonly opened: Promise<unknown>;

  constructor(
    private readonly worker: Worker,
    code: WebAssembly.Module,
    opening: Questions["open"][0],
  ) {
    worker.onmessage = ({ data }: MessageEvent<Parcel>) => this.waiting.shift()?.(data);
    worker.onerror = (error) => {
      this.waiting.splice(0).forEach((answer) => answer({ failure: error.message || error.type }));
    };
    worker.postMessage(code);
    this.opened = this.post({ ask: "open", ...opening });
  }

  async ask<Name extends keyof Questions>(ask: Name, question: Questions[Name][0]): Promise<Reply<Name>> {
    const [, reply] = await Promise.all([this.opened, this.post({ ask, ...question })]);
    return reply as Reply<Name>;
  }

  /** Ends it at once, whatever it is doing. What it was asked is never answered. */
  stop(): void {
    this.waiting.length = 0;
    this.worker.terminate();
  }

  private post(question: object): Promise<unknown> {
    this.worker.postMessage(question);
    return new Promise((resolve, reject) => {
      this.waiting.push((reply) => (reply.failure === undefined ? resolve(reply) : reject(new Error(reply.failure))));
    });
  }
}
