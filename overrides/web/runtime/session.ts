// One worker, from its start until it is stopped or fails.
import type { Downloads } from "./downloads";
import { Interrupted, unlessStopped } from "./failures";
import { listFiles } from "./files";
import type {
  FileChange,
  FromWorker,
  Layer,
  Output,
  Recipe,
  SavedSnapshot,
  ToWorker,
} from "./protocol";
import type { SavedSnapshots } from "./saved-snapshots";

/** The worker's file name, filled in by the bundler. */
declare const WORKER_FILE: string;

export interface Listeners {
  signal?: AbortSignal;
  onStart?(): void;
  onOutput?(output: Output): void;
  onInput?(prompt: string): Promise<string>;
  /** Python has opened a file that was not fetched ahead, or has now got it. */
  onFetching?(active: boolean): void;
  /** Without this, what the job does to files is undone. */
  onFile?(change: FileChange): void;
}

interface Call extends Listeners {
  resolve(value: unknown): void;
  reject(error: Interrupted): void;
}

export class Session {
  readonly layers = new Map<Layer, Promise<void>>();
  readonly loaded = new Set<Layer>();
  onClose = () => {};
  closed?: Interrupted;
  private readonly worker = new Worker(new URL(WORKER_FILE, import.meta.url), { type: "module" });
  private readonly delivered = new Set<string>();
  private queue: Promise<unknown> = Promise.resolve();
  private current?: Call;

  constructor(
    private readonly downloads: Downloads,
    private readonly snapshots: SavedSnapshots,
  ) {
    this.worker.onmessage = ({ data }) => this.receive(data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      // An error without a message means that the worker's script never arrived.
      this.close(new Interrupted(event.message ? "crash" : "download", event.message));
    };
  }

  get isBusy(): boolean {
    return this.current !== undefined;
  }

  /** Starts Python if need be, and imports each layer as it arrives. Layers are in order. */
  async prepare(layers: Layer[], packs: string[] = []): Promise<void> {
    for (const layer of layers) {
      if (this.layers.has(layer)) continue;
      const loading = this.load(layer, layers);
      this.layers.set(layer, loading);
      loading.catch(() => this.layers.delete(layer));
    }
    await Promise.all([...layers.map((layer) => this.layers.get(layer)), this.deliver(packs)]);
  }

  /** Calls run one at a time. Stopping one that has begun closes the session. */
  call(message: ToWorker, listeners: Listeners = {}): Promise<unknown> {
    const { signal } = listeners;
    const stop = () => this.close(new Interrupted("stopped"));
    const result = this.queue.then(listFiles).then((files) =>
      new Promise((resolve, reject) => {
        if (this.closed || signal?.aborted) throw this.closed ?? new Interrupted("stopped");
        this.current = { ...listeners, resolve, reject };
        signal?.addEventListener("abort", stop);
        listeners.onStart?.();
        const keepsFiles = Boolean(listeners.onFile);
        this.worker.postMessage(
          message.type === "job" ? { ...message, files, keepsFiles } : message,
        );
      }).finally(() => {
        this.current = undefined;
        signal?.removeEventListener("abort", stop);
      }),
    );
    this.queue = result.catch(() => {});
    return unlessStopped(result, signal);
  }

  close(why: Interrupted): void {
    if (this.closed) return;
    this.closed = why;
    this.worker.terminate();
    this.current?.reject(why);
    this.onClose();
  }

  /** Uses up a new session to make a snapshot, which must hold nothing of a student's. */
  async makeSnapshot(recipe: Recipe): Promise<SavedSnapshot> {
    const { manifest, folder } = this.downloads;
    try {
      await this.deliver(this.packsOf(recipe));
      return (await this.call({ type: "snapshot", manifest, folder, recipe })) as SavedSnapshot;
    } finally {
      this.close(new Interrupted("stopped"));
    }
  }

  private packsOf({ layers }: Recipe): string[] {
    const all = this.downloads.manifest.layers;
    return all.flatMap(({ name, packs }) => (layers.includes(name) ? packs : []));
  }

  private async load(layer: Layer, wanted: Layer[]): Promise<void> {
    if (layer.needs.length) {
      await Promise.all([...this.layers.values(), this.deliver(layer.packs)]);
      // A cell that needs only the earlier layers goes first.
      await new Promise((later) => setTimeout(later));
      await this.call({ type: "job", job: { method: "preload", args: { code: layer.imports } } });
    } else {
      await this.start(layer, wanted);
    }
    this.loaded.add(layer);
  }

  /** The browser compiles the interpreter while the standard library is still downloading. */
  private async start(python: Layer, wanted: Layer[]): Promise<void> {
    const { manifest, folder } = this.downloads;
    const [recipe, snapshot] = this.snapshots.best(wanted.map(({ name }) => name)) ?? [];
    const packs = recipe ? this.packsOf(recipe) : python.packs;
    const started = this.deliver(["interpreter", "index"]).then(() =>
      this.call({ type: "start", manifest, folder, packs, snapshot }),
    );
    await Promise.all([started, this.deliver(packs)]).catch((error) => {
      this.close(error); // or the worker would wait for ever for the pack that failed
      throw error;
    });
  }

  private deliver(names: string[]): Promise<unknown> {
    return Promise.all(
      names.map(async (name) => {
        const bytes = await this.downloads.get(name);
        if (!this.delivered.has(name)) this.worker.postMessage({ type: "pack", name, bytes });
        this.delivered.add(name);
      }),
    );
  }

  private receive(message: FromWorker): void {
    if (this.closed) return;
    switch (message.type) {
      case "output":
        this.current?.onOutput?.(message.output);
        break;
      case "fetching":
        this.current?.onFetching?.(message.active);
        break;
      case "file":
        this.current?.onFile?.(message.change);
        break;
      case "input":
        void (this.current?.onInput?.(message.prompt) ?? Promise.resolve("")).then((text) =>
          this.worker.postMessage({ type: "answer", text }),
        );
        break;
      case "done":
        this.current?.resolve(message.value);
        break;
      case "failed":
        this.close(new Interrupted(message.failure, message.detail));
    }
  }
}
