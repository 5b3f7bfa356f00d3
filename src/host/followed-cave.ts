import { unwatchFile, watchFile } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { Cave } from '../cave/cave-schema.ts';
import { formatProblem } from '../contracts/problems.ts';
import { Listeners } from '../link/listeners.ts';
import { cavePath, loadCave } from './cave-file.ts';
import type { Troubles } from './troubles.ts';

const LOOK_MS = 300;

/** The last good reading of a cave file, which may come, change and go while the host runs. */
export class FollowedCave {
  cave: Cave | null = null;
  readonly changes = new Listeners<[]>();

  readonly #path: string;
  readonly #read: () => Promise<void>;
  readonly #troubles: Troubles;
  #reading = Promise.resolve();

  /** Rejects with a `ContentError` if the file is at fault now. Later, a fault only holds the change back. */
  static async open(folder: string, named: string | undefined, troubles: Troubles): Promise<FollowedCave> {
    const followed = new FollowedCave(await cavePath(folder, named), folder, named, troubles);
    await followed.#read();
    watchFile(followed.#path, { interval: LOOK_MS, persistent: false }, followed.#look);
    return followed;
  }

  private constructor(path: string, folder: string, named: string | undefined, troubles: Troubles) {
    this.#path = path;
    this.#troubles = troubles;
    this.#read = async () => {
      const warnings: string[] = [];
      const cave = await loadCave(folder, named, (warning) => warnings.push(formatProblem(warning)));
      troubles.set('cave', warnings);
      if (isDeepStrictEqual(cave, this.cave)) return;
      this.cave = cave;
      this.changes.tell();
    };
  }

  close(): void {
    unwatchFile(this.#path, this.#look);
  }

  readonly #look = (): void => {
    this.#reading = this.#reading.then(this.#read).catch(({ message }: Error) => {
      const lines = message.split('\n').map((line) => `Held back until mended: ${line}`);
      this.#troubles.set('cave', lines);
    });
  };
}
