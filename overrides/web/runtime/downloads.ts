// Downloads packs on the page's thread, where a busy Python cannot hold them up. They come
// one after another, so that the first can be put to work while the rest arrive.
import { Interrupted } from "./failures";
import type { Manifest } from "./protocol";

/** The next request goes out this far before the last one ends, to keep the link full. */
const OVERLAP_BYTES = 400_000;
const STALL_MS = 30_000;

export class Downloads {
  /** Compressed, and kept so that a new worker after Stop needs no network. */
  private readonly packs = new Map<string, Promise<Uint8Array>>();
  private readonly waiting: (() => void)[] = [];
  private bytesInFlight = 0;
  received = 0;
  total = 0;

  constructor(
    readonly manifest: Manifest,
    readonly folder: string,
    private readonly onProgress: () => void,
  ) {}

  get(name: string): Promise<Uint8Array> {
    let pack = this.packs.get(name);
    if (!pack) {
      pack = this.download(...this.manifest.packs[name]);
      this.packs.set(name, pack);
      pack.catch(() => this.packs.delete(name));
    }
    return pack;
  }

  private async download(file: string, size: number): Promise<Uint8Array> {
    if (this.received === this.total) this.received = this.total = 0;
    this.total += size;
    await new Promise<void>((start) => {
      this.waiting.push(() => {
        this.bytesInFlight += size;
        start();
      });
      this.advance(0);
    });

    const bytes = new Uint8Array(size);
    let filled = 0;
    const stall = new AbortController();
    let timer = setTimeout(() => stall.abort(), STALL_MS);
    try {
      const response = await fetch(this.folder + file, { signal: stall.signal });
      if (!response.ok || !response.body) throw new Error(`${file}: ${response.status}`);
      const reader = response.body.getReader();
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        bytes.set(part.value, filled);
        filled += part.value.length;
        this.advance(part.value.length);
        clearTimeout(timer);
        timer = setTimeout(() => stall.abort(), STALL_MS);
      }
      if (filled < size) throw new Error(`${file} was cut short`);
      return bytes;
    } catch (error) {
      this.advance(size - filled);
      throw new Interrupted("download", error);
    } finally {
      clearTimeout(timer);
    }
  }

  private advance(bytes: number): void {
    this.received += bytes;
    this.bytesInFlight -= bytes;
    while (this.bytesInFlight < OVERLAP_BYTES && this.waiting.length) this.waiting.shift()?.();
    this.onProgress();
  }
}
