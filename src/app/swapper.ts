import { ContentError, type Problem } from '../contracts/problems.ts';
import { speciesFolder } from '../formats/installation.ts';
import { nameOf, type Contents } from '../link/contents.ts';
import { fetchedFiles } from '../link/fetched-files.ts';
import { fetchContents } from '../link/host-events.ts';
import { laidOver, type FileBytes } from '../formats/laid-files.ts';
import type { Link } from '../link/link.ts';
import type { Bodies, Sources } from '../simulation/messages.ts';
import type { Cast } from '../stage/cast.ts';
import { goneNotice, howToPublish, librariesOf, pruned, sortChoices, sourcesFor } from './offer.ts';
import type { Opening } from './opening.ts';
import { showNotice } from './page.ts';
import type { Troubles } from './troubles.ts';
import type { Wishes, WishStorage } from './wishes.ts';

export interface SwapperParts {
  opening: Opening;
  bodies: Bodies;
  cast: Cast;
  troubles: Troubles;
  /** Called when the scene's own file or its scenery has changed, which no swap takes in. */
  onOutdated: () => void;
}

const UNKEPT = 'This browser cannot keep that, so it lasts only for this visit.';

/** Changes what the living creatures are made of. Changes are made one at a time, in order, and none of them rejects. */
export class Swapper {
  readonly link: Link;

  readonly #parts: Omit<SwapperParts, 'opening' | 'bodies'>;
  readonly #folder: string;
  readonly #storage: WishStorage;
  readonly #listeners = new Set<() => void>();
  /** By path, the stamps of the scene's own files when the page began. */
  readonly #scenery: [path: string, stamp: string | undefined][];
  #contents: Contents;
  #wishes: Wishes;
  /** What the creatures are now made from. */
  #sources: Sources;
  #paths: string[];
  #queue = Promise.resolve();
  #refreshing: Promise<void> | null = null;
  /** Why files that the host has passed do not do for this page. */
  #unfit: readonly Problem[] = [];
  /** By creature: what has been picked and is not yet in use. */
  readonly #asked = new Map<string, { library: string | null }>();

  constructor({ opening, bodies, ...parts }: SwapperParts) {
    const { folder, contents, wishes, memory, storage, gone, problems } = opening;
    this.link = memory.link;
    this.#parts = parts;
    this.#folder = folder;
    this.#storage = storage;
    this.#contents = contents;
    this.#wishes = wishes;
    this.#sources = sourcesFor(contents, wishes);
    this.#paths = bodies.paths;
    this.#scenery = bodies.paths
      .filter((path) => path.startsWith('scenes/') || path === bodies.description.scenery)
      .map((path) => [path, this.#sources.stamps[path]]);
    if (contents.live) parts.troubles.warn(bodies.warnings);
    parts.troubles.hold(contents.live?.problems ?? []);
    if (problems.length > 0) parts.troubles.refuse('What you had picked no longer fits, and is set aside', problems);
    if (gone.length > 0) showNotice(goneNotice(gone));
  }

  /** The names of the dropped files that are in use. */
  get dropped(): string[] {
    return this.#wishes.drop?.names ?? [];
  }

  /** The listener is called whenever a menu would look different. */
  onChange(listener: () => void): void {
    this.#listeners.add(listener);
  }

  librariesOf(species: string): string[] {
    return librariesOf(species, this.#contents, this.#wishes);
  }

  /** The one that it has, or is about to have. */
  libraryOf(creature: string): string | null {
    return (
      (this.#asked.get(creature) ?? this.link.description.creatures.find(({ id }) => id === creature))?.library ?? null
    );
  }

  choose(creature: string, library: string | null): Promise<void> {
    const asked = { library };
    this.#asked.set(creature, asked);
    this.#changed();
    return this.#enqueue(`${library ?? 'The model'} cannot be used`, async () => {
      // A later choice has overtaken this one.
      if (this.#asked.get(creature) !== asked) return;
      try {
        const species = this.link.description.creatures.find(({ id }) => id === creature)?.species;
        if (species === undefined) throw new RangeError(`There is no creature "${creature}".`);
        await this.#grant({ ...this.#wishes, choices: { ...this.#wishes.choices, [creature]: { species, library } } });
      } finally {
        if (this.#asked.get(creature) === asked) this.#asked.delete(creature);
      }
    });
  }

  /** `read` gives the files by name, or by path within a dropped folder. */
  drop(species: string, read: () => Promise<FileBytes>): Promise<void> {
    let name = 'That';
    showNotice('Reading…', { lasting: true });
    const work = async (): Promise<void> => {
      const [dropped, { takeDrop }] = await Promise.all([read(), import('../authoring/drop.ts')]);
      name = nameOf([...dropped.keys()].find((path) => /\.(glb|gltf)$/i.test(path)) ?? name);
      const before = this.#wishes.drop ?? { files: new Map<string, never>(), names: [] };
      const files = laidOver(fetchedFiles(this.#folder), before.files);
      const taken = await takeDrop(files, speciesFolder(species), dropped);
      const members = this.link.description.creatures.filter((creature) => creature.species === species);
      const choices = Object.fromEntries(members.map(({ id }) => [id, { species, library: taken.library }]));
      const kept = await this.#grant({
        choices: { ...this.#wishes.choices, ...choices },
        drop: { files: new Map([...before.files, ...taken.changed]), names: [...new Set([...before.names, name])] },
      });
      showNotice(
        `${taken.summary} ${kept ? 'It stays in this browser.' : UNKEPT} ${howToPublish(taken, species, name)}`,
      );
    };
    return this.#enqueue(
      () => `${name} cannot be used, so nothing has changed`,
      () => work().catch(unsay),
    );
  }

  /** Forgets all dropped files, and the choices made since the first of them. */
  goBack(): Promise<void> {
    return this.#enqueue('The served creatures cannot be brought back', async () => {
      await this.#storage.forgetDrop().catch(() => undefined);
      await this.#grant(this.#storage.withoutDrop());
      showNotice('The dropped files are gone, and the creatures are as they were.');
    });
  }

  /** Catches up with a host that watches its folder. */
  refresh(): Promise<void> {
    return (this.#refreshing ??= this.#enqueue('The change cannot be shown', async () => {
      this.#refreshing = null;
      const contents = await fetchContents(this.#folder);
      if (!contents?.live) return;
      const [former, { stamps, problems }] = [this.#contents, contents.live];
      this.#contents = contents;
      const saved = Object.keys(stamps).filter((path) => stamps[path] !== former.live?.stamps[path]);
      if (this.#scenery.some(([path, stamp]) => stamps[path] !== stamp)) this.#parts.onOutdated();
      await this.#catchUp(saved);
      const gone = sortChoices(contents, this.#wishes).gone;
      const covered = saved.filter((path) => this.#sources.laid.has(path)).map(nameOf);
      if (gone.length > sortChoices(former, this.#wishes).gone.length) showNotice(goneNotice(gone));
      if (covered.length > 0)
        showNotice(`A dropped file covers ${covered.join(', ')}. Go back, under Poses, to see it.`);
      this.#parts.troubles.hold([...problems, ...this.#unfit]);
    }));
  }

  async #catchUp(saved: string[]): Promise<void> {
    const [now, wanted] = [this.#sources, sourcesFor(this.#contents, this.#wishes)];
    const isSwappable = (path: string): boolean => !now.laid.has(path) && !this.#scenery.some(([own]) => own === path);
    const stale = this.#paths.filter((path) => isSwappable(path) && wanted.stamps[path] !== now.stamps[path]);
    this.#unfit = [];
    if (stale.length === 0 && JSON.stringify(wanted.libraries) === JSON.stringify(now.libraries))
      return void (this.#sources = wanted);
    try {
      await this.#swapTo(wanted);
      const updated = stale.filter((path) => path in wanted.stamps);
      if (updated.length > 0) showNotice(`Updated ${updated.map(nameOf).join(', ')}.`);
    } catch (error) {
      if (!(error instanceof ContentError)) throw error;
      this.#unfit = error.problems;
      // What was saved just now need not wait for an older file that does not fit.
      const older = stale.filter((path) => !saved.includes(path));
      if (older.length === 0 || older.length === stale.length) return;
      const stamps = { ...wanted.stamps, ...Object.fromEntries(older.map((path) => [path, now.stamps[path]])) };
      await this.#swapTo({ ...wanted, stamps }).catch(() => undefined);
    }
  }

  /** Gives whether the browser will remember them. */
  async #grant(wishes: Wishes): Promise<boolean> {
    await this.#swapTo(sourcesFor(this.#contents, wishes, this.#sources.stamps));
    this.#wishes = pruned(wishes, this.#paths);
    this.#parts.troubles.forgive();
    if (this.#unfit.length > 0) void this.refresh();
    return this.#storage.write(this.#wishes).then(
      () => true,
      () => (showNotice(UNKEPT), false),
    );
  }

  /** The simulation and the stage both get ready before either changes, so a fault in one leaves both as they were. */
  async #swapTo(sources: Sources): Promise<void> {
    const bodies = await this.link.request({ type: 'prepare', sources });
    await this.#parts.cast.prepare(bodies);
    await this.link.request({ type: 'swap', edition: bodies.edition });
    this.#sources = sources;
    this.#paths = bodies.paths;
    // They are for the artist, and not for the visitors of a published site.
    if (this.#contents.live || sources.laid.size > 0) this.#parts.troubles.warn(bodies.warnings);
  }

  #enqueue(failure: string | (() => string), work: () => Promise<void>): Promise<void> {
    return (this.#queue = this.#queue
      .then(work)
      .catch((error: unknown) =>
        this.#parts.troubles.refuse(typeof failure === 'string' ? failure : failure(), problemsIn(error)),
      )
      .then(() => this.#changed()));
  }

  #changed(): void {
    for (const listener of this.#listeners) listener();
  }
}

/** Takes back "Reading…". */
function unsay(error: unknown): never {
  showNotice('');
  throw error;
}

function problemsIn(error: unknown): readonly Problem[] {
  if (error instanceof ContentError) return error.problems;
  console.error(error);
  return [{ at: { file: 'The page' }, message: String(error), fix: 'Reload it, and try again.' }];
}
