import type { WebGLRenderer } from 'three';
import type { RoomLink } from '../../link/room-link.ts';
import { CaveStage } from '../../stage/cave/cave-stage.ts';
import type { Moment } from '../../stage/playback.ts';
import { reloadIfOutdated, reloadWhenServed } from './reloading.ts';

/** How long the browser has to give a lost context back, before a new one is asked for. */
const RESTORING_MS = 1500;
const RETRY_MS = 2000;

export interface StageKeeperOptions {
  folder: string;
  holder: HTMLElement;
  antialias: boolean;
  /** The picture has to be made again. */
  onChange: () => void;
  onError: (error: unknown) => void;
}

interface Built {
  stage: CaveStage;
  canvas: HTMLCanvasElement;
  sceneStamp: string;
  /** The first edition that it can draw, and the last. */
  editions: { first: number; last: number };
}

const isLost = ({ stage }: Built): boolean => stage.stage.renderer.getContext().isContextLost();

function nameOf(renderer: WebGLRenderer): string {
  const gl = renderer.getContext();
  return String(gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
}

/**
 * Keeps a stage that can draw the host's snapshots, through new editions, restarts and graphics resets. It mends things
 * inside the page, since a reload would end fullscreen.
 */
export class StageKeeper {
  rendererName = '';

  readonly #link: RoomLink;
  readonly #options: StageKeeperOptions;
  /** What draws now; null while it is being built. */
  #built: Built | null = null;
  /** Whose canvas is in the page. The old picture stays until a new one has been drawn. */
  #presented: Built | null = null;
  #builds = 0;
  /** Settles when all that has been asked for is ready. */
  #work: Promise<void> = Promise.resolve();
  #lostAtMs: number | null = null;

  constructor(link: RoomLink, options: StageKeeperOptions) {
    this.#link = link;
    this.#options = options;
    link.onEdition(() => (this.#work = this.#work.then(() => this.#prepare())));
    link.onConnection((state) => {
      if (state !== 'restarted') return;
      void reloadIfOutdated();
      const built = this.#built;
      if (built && built === this.#presented && built.sceneStamp === link.sceneStamp) this.#work = this.#recast(built);
      else this.#rebuild();
    });
    this.#rebuild();
  }

  get stage(): CaveStage | null {
    return this.#built?.stage ?? null;
  }

  /** The newest that can be drawn. */
  get edition(): number | null {
    return this.#built?.editions.last ?? null;
  }

  get hasPicture(): boolean {
    return this.#presented !== null && !isLost(this.#presented);
  }

  /** Null while nothing can draw this moment. Call it in every frame. */
  stageFor(moment: Moment | null): CaveStage | null {
    const built = this.#built;
    if (!built) return null;
    if (!isLost(built)) {
      if (this.#lostAtMs !== null) this.#options.onChange();
      this.#lostAtMs = null;
      return moment && (moment.from.edition ?? 0) >= built.editions.first ? built.stage : null;
    }
    if (this.#lostAtMs === null) this.#options.onError('The graphics context was lost.');
    this.#lostAtMs ??= performance.now();
    if (performance.now() - this.#lostAtMs > RESTORING_MS) this.#rebuild();
    return null;
  }

  /** Says that the stage has been drawn, so that its canvas may take the old one's place. */
  present(): void {
    if (!this.#built || this.#built === this.#presented) return;
    this.#options.holder.replaceChildren(this.#built.canvas);
    this.#presented?.stage.dispose();
    this.#presented = this.#built;
  }

  #rebuild(): void {
    if (this.#built !== this.#presented) this.#built?.stage.dispose();
    this.#built = this.#lostAtMs = null;
    this.#work = this.#build(++this.#builds);
  }

  async #build(build: number): Promise<void> {
    const { folder, antialias, onChange, onError } = this.#options;
    while (build === this.#builds) {
      const canvas = document.createElement('canvas');
      try {
        const { sceneStamp } = this.#link;
        const bodies = await this.#link.request({ type: 'bodies' });
        const stage = await CaveStage.open({ canvas, folder, description: bodies.description, bodies, antialias });
        if (build !== this.#builds) return stage.dispose();
        this.#built = { stage, canvas, sceneStamp, editions: { first: bodies.edition, last: bodies.edition } };
        this.rendererName = nameOf(stage.stage.renderer);
        void stage.stage.others.loaded.then(onChange);
        return onChange();
      } catch (error) {
        onError(error);
        const gl = canvas.getContext('webgl2');
        // A page may have only a few contexts, and each try would leave one behind.
        gl?.getExtension('WEBGL_lose_context')?.loseContext();
        // A browser that has stopped giving this page contexts may still give a fresh page one.
        if (!gl && this.#presented) void reloadWhenServed();
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  /** Keeps the scenery and the shaders, which are most of the work. */
  async #recast(built: Built): Promise<void> {
    const [build, before] = [++this.#builds, this.#work];
    this.#built = null;
    try {
      await before;
      const bodies = await this.#link.request({ type: 'bodies' });
      await built.stage.stage.cast.restart(bodies);
      if (build !== this.#builds) return;
      this.#built = Object.assign(built, { editions: { first: bodies.edition, last: bodies.edition } });
      this.#options.onChange();
    } catch (error) {
      this.#options.onError(error);
      if (build === this.#builds) this.#rebuild();
    }
  }

  /** The host waits for this, and the cast changes over with the edition's first snapshot: on all walls at once. */
  async #prepare(): Promise<void> {
    const built = this.#built;
    if (!built) return;
    try {
      const bodies = await this.#link.request({ type: 'bodies' });
      if (built !== this.#built || bodies.edition <= built.editions.last) return;
      await built.stage.stage.cast.prepare(bodies);
      built.editions.last = bodies.edition;
      this.#options.onChange();
    } catch (error) {
      this.#options.onError(error);
      if (built === this.#built) this.#rebuild();
    }
  }
}
