import { createHash } from 'node:crypto';
import {
  appendFileSync,
  closeSync,
  existsSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, parse, resolve, sep } from 'node:path';
import { InputError, messageOf } from '../../core/errors.ts';
import { lockFolder } from './folder-lock.ts';

/** A line for each file written: its hash, a space and its path. It grows as they are, so a killed run's is right too. */
const MANIFEST = '.mirrorlab-files';
const MANIFEST_HEADER = 'format 1\n';
/** In place of the hash of a file that is still being written. */
const OPEN = '-';

export type Content = string | Uint8Array | Iterable<string>;

/** A piece at a time, since a long run's files may not fit in memory. */
function hashOf(path: string): string {
  const hash = createHash('sha256');
  const piece = Buffer.allocUnsafe(65_536);
  const descriptor = openSync(path, 'r');
  try {
    for (let bytes; (bytes = readSync(descriptor, piece)) > 0;) hash.update(piece.subarray(0, bytes));
  } finally {
    closeSync(descriptor);
  }
  return hash.digest('hex');
}

/** `runs/NAME`, or `runs/NAME-2` and so on: a new folder, made here so that two runs at once cannot both take it. */
export function newFolder(name: string): string {
  const base = join('runs', name.replace(/[^\p{L}\p{N}_-]+/gu, '-').slice(0, 100) || 'run');
  for (let n = 1; ; n++) {
    const path = n === 1 ? base : `${base}-${n}`;
    if (!existsSync(path) && explaining(path, () => mkdirSync(path, { recursive: true }))) return path;
  }
}

/** Where results go. It replaces the untouched files of an earlier run, and never anything else. */
export class OutputFolder {
  readonly path: string;
  readonly #unlock: () => void;
  /** By file: the hash of what `writeAtomically` last put there. */
  readonly #replaceable = new Map<string, string>();

  /**
   * `reserved` are the files and folders that may be written. Anyone else's file among them is refused now, not after
   * the run, and so is one of the files that are still `needed`.
   */
  constructor(path: string, reserved: readonly string[], needed: readonly string[] = []) {
    this.path = path;
    const doomed = needed.find((file) =>
      reserved.some((name) => (resolve(file) + sep).startsWith(resolve(path, name) + sep)),
    );
    if (doomed)
      throw new InputError('the results would replace this file; choose another folder with --out', { file: doomed });
    this.#unlock = explaining(path, () => {
      if (existsSync(path) && !statSync(path).isDirectory()) throw new Error('it is a file');
      mkdirSync(path, { recursive: true });
      return lockFolder(path);
    });
    try {
      explaining(path, () => this.#clear(reserved));
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Lets another run use the folder. */
  close(): void {
    this.#unlock();
  }

  /** Closes the folder once `work` is done with it. */
  async use<T>(work: (folder: this) => Promise<T>): Promise<T> {
    try {
      return await work(this);
    } finally {
      this.close();
    }
  }

  /** Makes an empty file for the caller to fill, and returns its path. */
  create(file: string): string {
    const path = join(this.path, file);
    explaining(path, () => {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, '', { flag: 'wx' });
      this.#note(OPEN, file);
    });
    return path;
  }

  write(file: string, content: Content): void {
    const path = this.create(file);
    explaining(path, () => {
      const hash = createHash('sha256');
      const descriptor = openSync(path, 'a');
      try {
        for (const piece of typeof content === 'string' || content instanceof Uint8Array ? [content] : content) {
          const bytes = typeof piece === 'string' ? Buffer.from(piece) : piece;
          appendFileSync(descriptor, bytes);
          hash.update(bytes);
        }
      } finally {
        closeSync(descriptor);
      }
      this.#note(hash.digest('hex'), file);
    });
  }

  /**
   * Writes or rewrites a file at the top of the folder. However the process ends, it is there whole or not at all. If
   * something else has made or changed `a.txt`, that stays, and this goes to `a.2.txt`. It returns the name that it used.
   */
  writeAtomically(wanted: string, content: Uint8Array): string {
    return explaining(join(this.path, wanted), () => {
      const { name, ext } = parse(wanted);
      let file = wanted;
      for (let n = 2; !this.#isReplaceable(file); n++) file = `${name}.${n}${ext}`;
      const [path, draft] = [join(this.path, file), join(this.path, `.${file}.draft`)];
      const hash = createHash('sha256').update(content).digest('hex');
      if (existsSync(path) && this.#replaceable.get(file) === hash) return file;
      writeFileSync(draft, content);
      this.#note(hash, file);
      renameSync(draft, path);
      this.#replaceable.set(file, hash);
      return file;
    });
  }

  /** A file from `create` is complete, and from now on a change to it is somebody else's. */
  seal(file: string): void {
    explaining(this.path, () => this.#note(hashOf(join(this.path, file)), file));
  }

  #isReplaceable(file: string): boolean {
    const path = join(this.path, file);
    const stats = lstatSync(path, { throwIfNoEntry: false });
    return !stats || (stats.isFile() && hashOf(path) === this.#replaceable.get(file));
  }

  #clear(reserved: readonly string[]): void {
    const written = this.#readManifest();
    const present = reserved.flatMap((name) => this.#filesUnder(name));
    for (const file of present) this.#checkOurs(file, written.get(file));
    for (const file of [...present, MANIFEST]) rmSync(join(this.path, file), { force: true });
    writeFileSync(join(this.path, MANIFEST), MANIFEST_HEADER, { flag: 'wx' });
    // What the models of another scenario left here stays, and is still ours to replace.
    for (const [file, hash] of written) if (file !== '' && existsSync(join(this.path, file))) this.#note(hash, file);
  }

  #note(hash: string, file: string): void {
    appendFileSync(join(this.path, MANIFEST), `${hash} ${file}\n`);
  }

  #readManifest(): Map<string, string> {
    const path = join(this.path, MANIFEST);
    const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n').slice(1) : [];
    return new Map(lines.map((line) => [line.slice(line.indexOf(' ') + 1), line.slice(0, line.indexOf(' '))]));
  }

  /** Links are not followed. Hidden files, such as those of file managers, are left alone. */
  #filesUnder(name: string): string[] {
    const stats = lstatSync(join(this.path, name), { throwIfNoEntry: false });
    if (!stats?.isDirectory()) return stats ? [name] : [];
    const entries = readdirSync(join(this.path, name), { withFileTypes: true });
    return entries.flatMap((entry) =>
      entry.name.startsWith('.') && entry.isFile() ? [] : this.#filesUnder(`${name}/${entry.name}`),
    );
  }

  #checkOurs(file: string, hash: string | undefined): void {
    const path = join(this.path, file);
    if (hash === OPEN || (hash !== undefined && lstatSync(path).isFile() && hash === hashOf(path))) return;
    const cause = hash === undefined ? 'was not written by mirrorlab' : 'has changed since mirrorlab wrote it';
    throw new InputError(`this file ${cause}, so it is left as it is; move it, or choose another folder with --out`, {
      file: path,
    });
  }
}

export function explaining<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError(`results cannot be written here: ${messageOf(error)}`, { file: path });
  }
}
