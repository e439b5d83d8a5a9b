// A read-only Emscripten file system that asks for a file's bytes only when Python reads them.
// So every file of every library appears to be there, though few have been downloaded.

export interface FileSource {
  sizes: Iterable<[path: string, size: number]>;
  read(path: string): Uint8Array;
}

type Folder = Map<string, Folder | { path: string; size: number }>;
type Entry = NonNullable<ReturnType<Folder["get"]>>;

interface Node {
  id: number;
  mode: number;
  entry: Entry;
  node_ops: object;
  stream_ops: object;
}

interface Stream {
  node: Node;
  position: number;
}

export interface EmscriptenFS {
  ErrnoError: new (errno: number) => Error;
  createNode(parent: Node | null, name: string, mode: number, device: number): Node;
  mount(type: object, options: object, path: string): void;
}

const [FOLDER_MODE, FILE_MODE] = [0o40555, 0o100555];
const [EINVAL, EIO, ENOENT] = [28, 29, 44];
const [SEEK_CUR, SEEK_END] = [1, 2];
const MODIFIED = new Date(2020, 0, 1);

function treeOf(sizes: FileSource["sizes"]): Folder {
  const root: Folder = new Map();
  for (const [path, size] of sizes) {
    const names = path.split("/");
    const name = names.pop() as string;
    let folder = root;
    for (const step of names) {
      if (!folder.has(step)) folder.set(step, new Map());
      folder = folder.get(step) as Folder;
    }
    folder.set(name, { path, size });
  }
  return root;
}

export function mountFiles(fs: EmscriptenFS, at: string, source: FileSource): void {
  const sizeOf = ({ entry }: Node) => (entry instanceof Map ? 4096 : entry.size);

  const node_ops = {
    getattr: (node: Node) => ({
      dev: 2,
      ino: node.id,
      mode: node.mode,
      nlink: 1,
      uid: 0,
      gid: 0,
      rdev: 0,
      size: sizeOf(node),
      atime: MODIFIED,
      mtime: MODIFIED,
      ctime: MODIFIED,
      blksize: 4096,
      blocks: Math.ceil(sizeOf(node) / 4096),
    }),
    lookup(parent: Node, name: string) {
      const entry = (parent.entry as Folder).get(name);
      if (!entry) throw new fs.ErrnoError(ENOENT);
      return createNode(parent, name, entry);
    },
    readdir: (node: Node) => [".", "..", ...(node.entry as Folder).keys()],
  };

  const stream_ops = {
    read({ node }: Stream, buffer: Int8Array, offset: number, length: number, position: number) {
      let bytes: Uint8Array;
      try {
        bytes = source.read((node.entry as { path: string }).path);
      } catch {
        throw new fs.ErrnoError(EIO);
      }
      const part = bytes.subarray(position, position + length);
      buffer.set(part, offset);
      return part.length;
    },
    llseek(stream: Stream, offset: number, whence: number) {
      const from = { [SEEK_CUR]: stream.position, [SEEK_END]: sizeOf(stream.node) }[whence] ?? 0;
      if (from + offset < 0) throw new fs.ErrnoError(EINVAL);
      return from + offset;
    },
  };

  function createNode(parent: Node | null, name: string, entry: Entry): Node {
    const node = fs.createNode(parent, name, entry instanceof Map ? FOLDER_MODE : FILE_MODE, 0);
    return Object.assign(node, { entry, node_ops, stream_ops });
  }

  fs.mount({ mount: () => createNode(null, "/", treeOf(source.sizes)) }, {}, at);
}
