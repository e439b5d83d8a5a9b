// The page's one way to reach Python. It outlives instant navigation, and so does its worker.
import { currentPage, siteRoot } from "../site";
import { Downloads } from "./downloads";
import { Interrupted, unlessStopped } from "./failures";
import type { Job, Layer, Manifest } from "./protocol";
import { SavedSnapshots } from "./saved-snapshots";
import { type Listeners, Session } from "./session";

/** What a job is likely to load: judged from its code, and from what the build saw it load. */
export interface Needs {
  code?: string;
  packs?: string[];
}

export interface Loading {
  title: string;
  received: number;
  total: number;
}

const QUIET_MS = 500;
const SLOW_MS = 1500;
const PROGRESS_MS = 200;
const device = navigator as { deviceMemory?: number; connection?: { saveData?: boolean } };
const isSmallDevice = () => (device.deviceMemory ?? 8) <= 4 || matchMedia("(hover: none)").matches;

class Python extends EventTarget {
  /** Goes up whenever Python restarts and so forgets every variable. */
  generation = 0;
  private connecting?: Promise<Downloads>;
  private downloads?: Downloads;
  private snapshots?: SavedSnapshots;
  private session?: Session;
  /** Stop can only kill the worker, so a second one waits with the same libraries loaded. */
  private spare?: Session;
  private quietTimer?: ReturnType<typeof setTimeout>;
  private announcing?: ReturnType<typeof setTimeout>;

  /** Whether a job would start at once. */
  get isIdle(): boolean {
    return Boolean(this.session?.loaded.size) && !this.session?.isBusy;
  }

  /** What is being fetched or imported. A "progress" event says that it has changed. */
  get loading(): Loading | undefined {
    const { session, downloads } = this;
    const layer = [...(session?.layers.keys() ?? [])].find((each) => !session?.loaded.has(each));
    const { received = 0, total = 0 } = downloads ?? {};
    return layer || received < total
      ? { title: layer?.title ?? "data", received, total }
      : undefined;
  }

  /** Gets ready for code that may be run soon, unless the student is saving data. */
  async warmUp(needs: Needs): Promise<boolean> {
    return !device.connection?.saveData && (await this.fetchAhead(needs));
  }

  /** A failure here is left for the job that needs the files to report. */
  fetchAhead(needs: Needs): Promise<boolean> {
    return this.prepare(needs).then(
      () => true,
      () => false,
    );
  }

  /** Rejects with `Interrupted`. An error in the student's code is part of the value. */
  async request<Value>(job: Job, options: Needs & Listeners = {}): Promise<Value> {
    const session = await unlessStopped(this.prepare(options), options.signal);
    // Only what a student starts can be stopped, and only a long job will be.
    const slow = options.signal && setTimeout(() => this.keepSpare(), SLOW_MS);
    clearTimeout(this.quietTimer);
    const value = await session.call({ type: "job", job }, options).finally(() => {
      clearTimeout(slow);
      this.planAhead();
    });
    if ((value as { restart?: boolean } | null)?.restart) session.close(new Interrupted("stopped"));
    return value as Value;
  }

  /** Fetches the manifest, which is small, so that Run need not wait for it. */
  connect(): Promise<Downloads> {
    this.connecting ??= (async () => {
      try {
        const url = new URL(currentPage().runtime, siteRoot);
        const manifest: Manifest = await (await fetch(url)).json();
        this.snapshots = new SavedSnapshots(manifest.snapshots);
        await this.snapshots.look();
        this.downloads = new Downloads(manifest, new URL(".", url).href, () => this.announce());
        return this.downloads;
      } catch (error) {
        this.connecting = undefined;
        throw new Interrupted("download", error);
      }
    })();
    return this.connecting;
  }

  private async prepare({ code = "", packs = [] }: Needs): Promise<Session> {
    if (!("Tag" in (globalThis.WebAssembly ?? {}))) throw new Interrupted("unsupported");
    const downloads = await this.connect();
    const all = downloads.manifest.layers;
    const cued = all.filter(({ name, cue }) => packs.includes(name) || RegExp(cue).test(code));
    const layers = all.filter((layer) =>
      cued.some((other) => other === layer || other.needs.includes(layer.name)),
    );
    const session = this.session ?? this.adopt(this.newSession());
    const ready = session.prepare(
      layers,
      packs.filter((name) => name in downloads.manifest.packs),
    );
    for (const layer of layers) {
      session.layers.get(layer)?.then(
        () => this.announce(),
        () => {},
      );
    }
    this.announce();
    await ready;
    return session;
  }

  private adopt(session: Session): Session {
    this.session = session;
    session.onClose = () => {
      this.generation++;
      this.session = undefined;
      if (session.closed?.reason === "crash") this.snapshots?.distrust();
      // A session that never started would only fail again, so that waits for the student.
      if (!session.loaded.size || session.closed?.reason === "download") return;
      const next = this.spare?.closed === undefined ? this.spare : undefined;
      this.spare = undefined;
      this.restock(this.adopt(next ?? this.newSession()), session.loaded);
    };
    return session;
  }

  private newSession(): Session {
    return new Session(this.downloads as Downloads, this.snapshots as SavedSnapshots);
  }

  /** Once Python has been idle for a moment, prepare for the next visit and the next Stop. */
  private planAhead(): void {
    if (isSmallDevice()) return;
    clearTimeout(this.quietTimer);
    this.quietTimer = setTimeout(async () => {
      if (!this.session) return;
      if (this.session.isBusy || this.loading) return this.planAhead();
      const names = [...this.session.loaded].map(({ name }) => name);
      await this.snapshots?.complete(names, (recipe) => this.newSession().makeSnapshot(recipe));
      this.keepSpare();
    }, QUIET_MS);
  }

  private keepSpare(): void {
    if (isSmallDevice() || !this.session) return;
    if (!this.spare || this.spare.closed) this.spare = this.newSession();
    this.restock(this.spare, this.session.loaded);
  }

  private restock(session: Session, layers: Set<Layer>): void {
    // scikit-learn is too heavy to load on a guess.
    session.prepare([...layers].filter(({ name }) => name !== "sklearn")).catch(() => {});
  }

  /** Not for every chunk: redrawing a long page takes processor time from Python. */
  private announce(): void {
    this.announcing ??= setTimeout(() => {
      this.announcing = undefined;
      this.dispatchEvent(new Event("progress"));
    }, PROGRESS_MS);
  }
}

export const python = new Python();
