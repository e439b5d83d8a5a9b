// Reads files out of packs (see whichclass_site/runtime/packs.py).
import { ZSTDDecoder } from "zstddec";
import type { FileSource } from "./file-system";

type Index = Record<string, [path: string, size: number][]>;

export interface Packs extends FileSource {
  /** Frees the unpacked copies. Python seldom reads a file twice. */
  release(): void;
}

/** An idle worker collects no garbage, so large buffers are given back by hand. */
export function free(buffer: ArrayBuffer): void {
  buffer.transfer?.(0);
}

/** `load` returns a pack as published. It is called when one of the pack's files is first read. */
export async function openPacks(load: (name: string) => Uint8Array): Promise<Packs> {
  const decoder = new ZSTDDecoder();
  await decoder.init();
  const index: Index = JSON.parse(new TextDecoder().decode(decoder.decode(load("index"))));

  const places = new Map<string, { pack: string; start: number; end: number }>();
  for (const [pack, members] of Object.entries(index)) {
    let start = 0;
    for (const [path, size] of members) {
      places.set(path, { pack, start, end: start + size });
      start += size;
    }
  }

  const unpacked = new Map<string, Uint8Array>();
  return {
    sizes: Object.values(index).flat(),
    release() {
      for (const { buffer } of unpacked.values()) free(buffer as ArrayBuffer);
      unpacked.clear();
    },
    read(path) {
      const place = places.get(path);
      if (!place) throw new Error(`No such file: ${path}`);
      const bytes = unpacked.get(place.pack) ?? decoder.decode(load(place.pack));
      if (bytes.length < place.end) throw new Error(`The pack ${place.pack} is damaged`);
      unpacked.set(place.pack, bytes);
      return bytes.subarray(place.start, place.end);
    },
  };
}
