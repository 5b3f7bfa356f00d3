import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { ContentError } from '../../contracts/problems.ts';
import { readMemory, writeMemory } from '../../formats/memory-file.ts';
import type { LivingScene } from '../../link/living-scene.ts';
import { SAVE_EVERY_MS } from '../../simulation/messages.ts';
import { writeDurably } from '../durable-file.ts';
import { MEMORY_FILE, openMemoryFolder, type MemoryFolder } from '../memory-folder.ts';
import type { Saving } from './world-messages.ts';

/** What the creatures knew until the last restore. */
export const REPLACED_FILE = 'memory.replaced.json';

/** Saves what a room's creatures learn. No fault of the disk stops the room: it is told, and tried again. */
export class RoomMemory {
  readonly #folder: string | null;
  readonly #living: LivingScene;
  readonly #tell: (saving: Saving) => void;
  #kept: MemoryFolder | null = null;
  #timer: ReturnType<typeof setInterval> | undefined;
  #work: Promise<unknown> = Promise.resolve();
  #hasRead = false;
  #isSpoilt = false;

  constructor(folder: string | null, living: LivingScene, tell: (saving: Saving) => void) {
    this.#folder = folder;
    this.#living = living;
    this.#tell = tell;
  }

  async start(): Promise<void> {
    await this.#inTurn(() => this.#open()).catch(() => undefined);
    this.#timer = setInterval(() => void this.#saveQuietly(), SAVE_EVERY_MS);
  }

  /** A step that threw has left the state half made, and it is not saved. */
  spoil(): void {
    this.#isSpoilt = true;
  }

  /** The text of a memory file. It saves too. */
  async backUp(): Promise<string> {
    await this.#saveQuietly();
    return new TextDecoder().decode(writeMemory(this.#living.takeMemory()));
  }

  /** What it replaces is kept beside the memory file. Rejects with a `ContentError`, and nothing has then changed. */
  async restore(text: string): Promise<null> {
    const memory = readMemory(new TextEncoder().encode(text), 'The backup');
    const [theirs, ours] = [Object.keys(memory.creatures), this.#living.simulation.creatures.map(({ id }) => id)];
    if (theirs.length > 0 && !ours.some((id) => theirs.includes(id))) {
      const message = `It knows none of this scene's creatures (${ours.slice(0, 8).join(', ')}).`;
      throw new ContentError([{ at: { file: 'The backup' }, message, fix: 'Choose one that was made in this scene.' }]);
    }
    await this.#inTurn(async () => {
      if (this.#folder !== null) await this.#setAside(this.#folder);
      this.#living.giveMemory(memory);
      await this.#save();
    });
    return null;
  }

  async close(): Promise<null> {
    clearInterval(this.#timer);
    if (this.#kept) await this.#saveQuietly();
    await this.#inTurn(() => this.#kept?.close());
    return null;
  }

  async #setAside(folder: string): Promise<void> {
    const unreadable = (error: unknown): boolean => error instanceof ContentError && /good copy/.test(error.message);
    await this.#save().catch(async (error: unknown) => {
      if (!unreadable(error)) throw error;
      await rename(join(folder, MEMORY_FILE), join(folder, `memory.unreadable-${Date.now()}.json`));
      await this.#open();
    });
    await writeDurably(join(folder, REPLACED_FILE), writeMemory(this.#living.takeMemory()));
  }

  async #open(): Promise<void> {
    if (this.#folder === null || this.#kept) return;
    const kept = await openMemoryFolder(this.#folder);
    // What another process saved, or someone has put there, takes the place of what could not be saved meanwhile.
    const isNews = (!kept.readOnly || !this.#hasRead) && Object.keys(kept.memory.creatures).length > 0;
    if (isNews) this.#living.giveMemory(kept.memory);
    this.#hasRead = true;
    if (!kept.readOnly) return void (this.#kept = kept);
    const message = 'Another process is using this memory, so this one saves nothing.';
    throw new ContentError([{ at: { file: this.#folder }, message, fix: 'Stop it, or give each its own --data.' }]);
  }

  async #save(): Promise<void> {
    await this.#open();
    if (!this.#kept || this.#isSpoilt) return;
    await this.#kept.save(this.#living.takeMemory());
    this.#tell({ saved: true, trouble: null });
  }

  #saveQuietly(): Promise<void> {
    return this.#inTurn(() => this.#save()).catch(() => undefined);
  }

  #inTurn(work: () => unknown): Promise<void> {
    const done = this.#work.then(work).then(() => undefined);
    this.#work = done.catch(({ message }: Error) =>
      this.#tell({ saved: false, trouble: `Memories are not being saved. ${message}` }),
    );
    return done;
  }
}
