import { fromBase64 } from '@exodus/bytes/base64.js';
import { InputError } from '../../core/errors.ts';
import type { Recording } from '../../core/recording/recording.ts';
import type { RunFolder } from '../output/run-folder.ts';

/** What became of a model's last write of a file: it was saved under some name, or there was a problem. */
export type KeptFile = { readonly file: string; readonly seconds: number } & (
  { readonly savedAs: string } | { readonly problem: string }
);

/** Puts models' files on disk while a sitting goes on, since people would not want to wait for them or to lose them. */
export class Keeper {
  /** A change makes a new list. */
  files: readonly KeptFile[] = [];
  readonly #folder: RunFolder | undefined;
  readonly #onWarning: ((warning: string) => void) | undefined;
  /** By controller. */
  readonly #writesSeen = new Map<string, number>();

  constructor(folder: RunFolder | undefined, onWarning?: (warning: string) => void) {
    this.#folder = folder;
    this.#onWarning = onWarning;
  }

  catchUp(recording: Recording): void {
    for (const [controller, table] of recording.all('files')) {
      const seen = this.#writesSeen.get(controller) ?? 0;
      this.#writesSeen.set(controller, table.length);
      // A model may write at every step, and only its last write counts.
      const writes = new Map(Array.from(table.texts(seen), ([text, row]) => [text.split('\n', 1)[0], { text, row }]));
      for (const [file, { text, row }] of writes) {
        const content = fromBase64(text.slice(file.length + 1));
        const kept = { file, seconds: table.get(row, 0) / 1e6, ...this.#save(file, content) };
        this.files = [...new Map([...this.files, kept].map((each) => [each.file, each])).values()];
      }
    }
  }

  #save(file: string, content: Uint8Array): { savedAs: string } | { problem: string } {
    if (!this.#folder) return { problem: 'this sitting has no folder' };
    try {
      return { savedAs: this.#folder.leave(file, content) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // People can go on, and the next write may succeed.
      this.#onWarning?.(error.message);
      return { problem: error.reason };
    }
  }
}
