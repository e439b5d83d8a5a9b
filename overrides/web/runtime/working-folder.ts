// Keeps Python's working folder and the student's files alike. It runs in the worker.
import type { PyodideAPI } from "pyodide";
import type { FromWorker, WorkingFile } from "./protocol";

/** A file that is closed again and again, as in a loop, is sent no more often than this. */
const RESEND_MS = 1000;
const WRITE_FLAGS = 3;
const HIDDEN = /(^|\/)(\.|__pycache__)/;

export class WorkingFolder {
  private readonly root: string;
  /** The stamp of each file as the page knows it, and how it then looked here. */
  private readonly known = new Map<string, { stamp: number; look: string }>();
  private readonly sentAt = new Map<string, number>();
  private isKeeping = false;

  constructor(
    private readonly fs: PyodideAPI["FS"],
    private readonly send: (message: FromWorker) => void,
  ) {
    this.root = `${fs.cwd()}/`;
    // Stop kills the worker without warning, so a file is sent as soon as it is closed.
    const close = fs.close;
    fs.close = (stream: { path?: string; flags: number }) => {
      const { path, flags } = stream;
      close(stream);
      if (!this.isKeeping || !(flags & WRITE_FLAGS) || !path?.startsWith(this.root)) return;
      const name = path.slice(this.root.length);
      const isDue = Date.now() - (this.sentAt.get(name) ?? 0) > RESEND_MS;
      if (isDue && !HIDDEN.test(name) && fs.analyzePath(path).exists) this.report(name);
    };
  }

  /** Does a job among `files`. Unless they are to be kept, its changes last only until the next. */
  async during<Value>(files: WorkingFile[], keep: boolean, job: () => Promise<Value>) {
    await this.match(files);
    this.sentAt.clear();
    this.isKeeping = keep;
    const value = await job();
    this.isKeeping = false;
    if (keep) this.reportChanges();
    return value;
  }

  private async match(files: WorkingFile[]): Promise<void> {
    const wanted = new Map(files.map(({ name, stamp }) => [name, stamp]));
    const present = new Set(this.names());
    for (const name of new Set([...present, ...this.known.keys()])) {
      const isRight = present.has(name) && this.isUnchanged(name);
      if (isRight && this.known.get(name)?.stamp === wanted.get(name)) continue;
      if (present.has(name)) this.fs.unlink(this.root + name);
      this.known.delete(name);
    }
    for (const { name, blob, stamp } of files) {
      if (this.known.has(name)) continue;
      const path = this.root + name;
      try {
        const bytes = new Uint8Array(await blob.arrayBuffer());
        this.fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        this.fs.writeFile(path, bytes, { canOwn: true } as object);
        this.fs.utime(path, stamp, stamp);
        this.known.set(name, { stamp, look: this.look(name) });
      } catch {
        // One unreadable file must not stop all code. Code that opens it is told that it is absent.
      }
    }
  }

  private reportChanges(): void {
    const present = new Set(this.names());
    for (const name of present) if (!this.isUnchanged(name)) this.report(name);
    for (const name of this.known.keys()) {
      if (present.has(name)) continue;
      this.known.delete(name);
      this.send({ type: "file", change: { name } });
    }
  }

  private report(name: string): void {
    const bytes = this.fs.readFile(this.root + name) as Uint8Array<ArrayBuffer>;
    const stamp = Date.now() + Math.random();
    // Backdated, so that another write within this millisecond still shows.
    this.fs.utime(this.root + name, stamp - 2, stamp - 2);
    this.known.set(name, { stamp, look: this.look(name) });
    this.sentAt.set(name, stamp);
    this.send({ type: "file", change: { name, written: { bytes, stamp } } });
  }

  private isUnchanged(name: string): boolean {
    return this.known.get(name)?.look === this.look(name);
  }

  private look(name: string): string {
    const { ino, size, mtime } = this.fs.stat(this.root + name);
    return `${ino} ${size} ${Number(mtime)}`;
  }

  private names(folder = ""): string[] {
    return this.fs.readdir(this.root + folder).flatMap((entry: string) => {
      if (HIDDEN.test(entry)) return [];
      const { mode } = this.fs.lstat(this.root + folder + entry);
      if (this.fs.isDir(mode)) return this.names(`${folder}${entry}/`);
      return this.fs.isFile(mode) ? [folder + entry] : [];
    });
  }
}
