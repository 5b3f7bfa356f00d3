import { randomBytes } from 'node:crypto';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';

const FILE = 'cave-visit.txt';
const ID = /^cave-\d{8}-\d{6}-[0-9a-f]{6}$/;

/** Such as `cave-20270314-153000-9f3a1c`: when it began in UTC, and chance, since a machine's date may be wrong. */
function freshId(): string {
  const when = new Date().toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  return `cave-${when}-${randomBytes(3).toString('hex')}`;
}

/** Names the visit in progress, and notes the name on disk, so that a host that is started again goes on with it. */
export class VisitIds {
  current: string | null;
  readonly #path: string | null;
  #written: Promise<unknown> = Promise.resolve();

  private constructor(path: string | null, current: string | null) {
    this.#path = path;
    this.current = current;
  }

  static async open(dataFolder?: string): Promise<VisitIds> {
    if (dataFolder === undefined) return new VisitIds(null, null);
    const path = join(dataFolder, FILE);
    const noted = (await readFile(path, 'utf8').catch(() => '')).trim();
    return new VisitIds(path, ID.test(noted) ? noted : null);
  }

  begin(): void {
    this.current = freshId();
    this.#note();
  }

  end(): void {
    this.current = null;
    this.#note();
  }

  async close(): Promise<void> {
    await this.#written;
  }

  #note(): void {
    const [path, id] = [this.#path, this.current];
    if (path === null) return;
    // Without the note, a visitor is only greeted anew after a restart.
    this.#written = this.#written
      .then(() => (id === null ? rm(path, { force: true }) : writeFileAtomic(path, `${id}\n`)))
      .catch(() => undefined);
  }
}
