import { existsSync, unwatchFile, watchFile } from 'node:fs';
import { rm } from 'node:fs/promises';
import { isSameBytes } from '../../contracts/files.ts';
import { refusal } from '../../contracts/problems.ts';
import { partsOf, readMemory, type MemoryPieces } from '../../formats/memory-file.ts';
import { breathe } from '../../link/breathe.ts';
import type { LivingScene } from '../../link/living-scene.ts';
import { MemoryRound, SLICE_MS } from '../../link/memory-round.ts';
import { SAVE_EVERY_MS } from '../../simulation/messages.ts';
import { BackupSchedule } from '../backups/backup-schedule.ts';
import { bestMemoryIn, checkFit, offer, offerIn, rescue, takeOffer } from '../backups/restoring.ts';
import { listBackups } from '../backups/shelf.ts';
import { whyUnwritten } from '../disk-space.ts';
import { openMemoryFolder, type MemoryFile, type MemoryFolder, type UnreadableMemory } from '../memory-folder.ts';
import { Turns } from '../turns.ts';
import type { Notice } from './world-messages.ts';

/** A file so large that it would be written faster than this is saved less often, to spare the disk. */
const BYTES_PER_MS = 2000;
const OFFER_LOOK_MS = 500;
/** Long enough for someone to come by after a weekend. */
const RESCUE_LISTED_MS = 3 * 86_400_000;

/** Steps are taken meanwhile. */
async function gather(round: MemoryRound, all: boolean): Promise<MemoryPieces> {
  const pieces: MemoryPieces = new Map();
  for (round.begin({ all }); !round.isOver;) {
    for (const [id, json] of round.take(SLICE_MS)) pieces.set(id, json);
    if (!round.isOver) await breathe();
  }
  return pieces;
}

/** What the creatures know now, as the text of a memory file. */
export const memoryTextOf = async (living: LivingScene): Promise<string> =>
  partsOf(await gather(new MemoryRound(living), true)).join('');

/** Throws a `ContentError` unless it is a memory of these creatures. */
export function readBackupFor({ simulation }: LivingScene, text: string): MemoryFile {
  const bytes = Buffer.from(text);
  const memory = readMemory(bytes, 'The backup');
  checkFit(
    memory,
    simulation.creatures.map(({ id }) => id),
    'The backup',
  );
  return { bytes, memory };
}

/** Keeps what a room's creatures learn in its folder. No fault of the disk stops the room: it is told, and tried again. */
export class RoomMemory {
  readonly #folder: string;
  readonly #living: LivingScene;
  readonly #tell: (notice: Notice) => void;
  readonly #round: MemoryRound;
  readonly #schedule: BackupSchedule;
  readonly #turns = new Turns();
  #kept: MemoryFolder | null = null;
  /** The file that the creatures last had their memory from, or gave it to. */
  #known: Uint8Array | null = null;
  #timer: ReturnType<typeof setInterval> | undefined;
  #isSpoilt = false;
  /** Whether the file has all that the rounds have taken. */
  #isUpToDate = false;
  #turnsToSkip = 0;

  constructor(folder: string, living: LivingScene, tell: (notice: Notice) => void) {
    this.#folder = folder;
    this.#living = living;
    this.#tell = tell;
    this.#round = new MemoryRound(living);
    this.#schedule = new BackupSchedule(folder);
  }

  async start(): Promise<void> {
    watchFile(offerIn(this.#folder), { interval: OFFER_LOOK_MS }, this.#lookForOffer);
    await this.#quietly(() => this.#open());
    await this.#tellBackups();
    this.#timer = setInterval(() => void (this.#turnsToSkip-- > 0 || this.save({ all: false })), SAVE_EVERY_MS);
  }

  /** A step that threw has left the state half made, and it is not saved. */
  spoil(): void {
    this.#isSpoilt = true;
  }

  /** Never rejects. */
  save({ all = true, isLast = false } = {}): Promise<void> {
    return this.#quietly(async () => {
      await this.#save(all);
      await this.#backUp(isLast);
    });
  }

  /** Rejects with the reason, and nothing has then changed. */
  restore({ bytes }: MemoryFile): Promise<void> {
    return this.#turns.take(async () => {
      try {
        await offer(this.#folder, bytes);
        await this.#restoreOffered();
      } catch (error) {
        // Not after a success, when an offer there is someone else's.
        await rm(offerIn(this.#folder), { force: true });
        throw error;
      }
    });
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    unwatchFile(offerIn(this.#folder), this.#lookForOffer);
    if (this.#kept) await this.save({ isLast: true });
    await this.#quietly(async () => this.#kept?.close());
  }

  /** `animus restore` makes one. */
  readonly #lookForOffer = (): void =>
    void this.#quietly(async () => void (existsSync(offerIn(this.#folder)) && (await this.#restoreOffered())));

  async #restoreOffered(): Promise<void> {
    // A file that cannot be saved to is the commonest reason for a restore.
    await this.#save(true).catch((error: unknown) => (this.#kept ? undefined : Promise.reject(error as Error)));
    await this.#takeAnyOffer();
    await this.#save(true).then(() => this.#backUp(false), this.#complain);
  }

  /** Under the folder's lock. */
  async #takeAnyOffer(): Promise<void> {
    const unsaved = async (): Promise<Uint8Array> => Buffer.from(await memoryTextOf(this.#living));
    const file = await takeOffer(this.#folder, this.#living.simulation.step > 0 ? unsaved : undefined);
    if (!file) return;
    this.#known = null;
    this.#remind(file);
    this.#tell({ type: 'log', line: 'The memories were restored. What they replaced is among the backups.' });
    this.#tell({ type: 'troubles', cause: 'rescue', troubles: [] });
    this.#schedule.hurry();
  }

  /** Also takes the lock again if it was lost, as it may be while the process is stopped. */
  async #open(): Promise<void> {
    if (await this.#kept?.isHeld()) return;
    const [folder, former] = [this.#folder, this.#kept];
    [this.#kept, this.#isUpToDate] = [null, false];
    await former?.close();
    const kept = await openMemoryFolder(folder, {
      beforeReading: () => this.#takeAnyOffer(),
      mend: (fault) => this.#rescue(fault),
    }).catch(async (error: unknown) => {
      // A disk with no room for the lock, or for a rescue, still has the memory.
      if (!this.#known) this.#remind(await bestMemoryIn(folder));
      throw error;
    });
    if (kept.saved && !(kept.readOnly && this.#known)) this.#remind({ memory: kept.memory, bytes: kept.saved.bytes });
    if (!kept.readOnly) return void (this.#kept = kept);
    const message = 'Another process is using this memory, so this one saves nothing.';
    throw refusal(folder, message, 'Stop it, or give each its own --data.');
  }

  /** What another process saved, or someone has put there, takes the place of what could not be saved meanwhile. */
  #remind(file: MemoryFile | null): void {
    if (!file || isSameBytes(file.bytes, this.#known)) return;
    this.#living.giveMemory(file.memory);
    this.#known = file.bytes;
  }

  async #rescue(fault: UnreadableMemory): Promise<void> {
    const backup = await rescue(this.#folder, fault);
    if (!backup) return;
    const when = new Date(backup.date).toLocaleString();
    const trouble = `The saved memories were damaged, so the creatures go on from the backup of ${when}. The damaged file is kept in ${this.#folder}.`;
    this.#tell({ type: 'troubles', cause: 'rescue', troubles: [trouble], forMs: RESCUE_LISTED_MS });
  }

  async #save(all: boolean): Promise<void> {
    await this.#open();
    if (!this.#kept || this.#isSpoilt) return;
    const isWhole = all || !this.#isUpToDate;
    this.#isUpToDate = false;
    const pieces = await gather(this.#round, isWhole);
    // A step may have thrown meanwhile.
    if (this.#isSpoilt) return;
    const bytes = await this.#kept.save(pieces);
    [this.#isUpToDate, this.#known] = [true, this.#kept.saved?.bytes ?? null];
    this.#turnsToSkip = Math.floor(bytes / BYTES_PER_MS / SAVE_EVERY_MS);
    this.#tell({ type: 'saved' });
  }

  async #backUp(isLast: boolean): Promise<void> {
    const saved = this.#kept?.saved;
    try {
      if (!saved || this.#isSpoilt || !(await this.#schedule.afterSave(saved, { isLast }))) return;
      this.#tell({ type: 'troubles', cause: 'backups', troubles: [] });
    } catch (error) {
      const { syscall, message } = error as NodeJS.ErrnoException;
      const why = syscall ? `They cannot be written in ${this.#folder} (${whyUnwritten(error as Error)}).` : message;
      this.#tell({ type: 'troubles', cause: 'backups', troubles: [`No backups are being made. ${why}`] });
    }
    await this.#tellBackups();
  }

  async #tellBackups(): Promise<void> {
    const whole = (await listBackups(this.#folder).catch(() => [])).filter(({ isWhole }) => isWhole);
    const backups = whole.map(({ number, date, bytes, wasReplaced }) => ({ number, date, bytes, wasReplaced }));
    this.#tell({ type: 'backups', backups });
  }

  readonly #complain = ({ message }: Error): void =>
    this.#tell({ type: 'troubles', cause: 'memory', troubles: [`Memories are not being saved. ${message}`] });

  #quietly(work: () => Promise<void>): Promise<void> {
    return this.#turns.take(work).catch(this.#complain);
  }
}
