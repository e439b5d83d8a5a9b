// Plain data shared by the page, the worker and the build.

export interface Layer {
  name: string;
  title: string;
  needs: string[];
  /** A regular expression: code that matches it will probably need this layer. */
  cue: string;
  imports: string;
  packs: string[];
}

/** How to make a snapshot of Python with some layers already imported. */
export interface Recipe {
  /** Changes whenever the runtime does. */
  id: string;
  layers: string[];
  libraries: string[];
  code: string;
}

export interface SavedSnapshot {
  memory: Blob;
  /** JSON. */
  links: string;
}

export interface Manifest {
  packs: Record<string, [file: string, bytes: number]>;
  /** In loading order. The first is Python itself. */
  layers: Layer[];
  /** Smallest first. */
  snapshots: Recipe[];
}

export interface Output {
  kind: "stdout" | "stderr" | "html";
  content: string;
}

export interface Job {
  method: string;
  args: Record<string, unknown>;
}

/** A file in Python's working folder. */
export interface WorkingFile {
  name: string;
  blob: Blob;
  /** When it was saved, in milliseconds, with a random fraction that tells versions apart. */
  stamp: number;
}

/** Code has written this file or, if `written` is absent, removed it. */
export interface FileChange {
  name: string;
  written?: { bytes: Uint8Array<ArrayBuffer>; stamp: number };
}

/** Why a job gave no answer. After any of these the worker is replaced. */
export type Failure = "download" | "crash" | "unsupported";

export interface Start {
  type: "start";
  manifest: Manifest;
  folder: string;
  /** What Python reads as it starts. These may still be on their way. */
  packs: string[];
  snapshot?: SavedSnapshot;
}

export type ToWorker =
  | { type: "pack"; name: string; bytes: Uint8Array }
  | Start
  | { type: "snapshot"; manifest: Manifest; folder: string; recipe: Recipe }
  | { type: "job"; job: Job; files?: WorkingFile[]; keepsFiles?: boolean }
  | { type: "answer"; text: string };

export type FromWorker =
  | { type: "output"; output: Output }
  | { type: "input"; prompt: string }
  | { type: "fetching"; active: boolean }
  | { type: "file"; change: FileChange }
  | { type: "done"; value: unknown }
  | { type: "failed"; failure: Failure; detail: string };
