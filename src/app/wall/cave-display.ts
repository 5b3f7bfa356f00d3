import type { WebGLRenderer } from 'three';
import type { Layout } from '../../cave/layout.ts';
import type { Tracking } from '../../cave/tracking.ts';
import type { RoomLink } from '../../link/room-link.ts';
import type { CaveView, Settings } from '../../link/room-messages.ts';
import { atRest, type CaveStage, type Occupant } from '../../stage/cave/cave-stage.ts';
import { SharedTime } from '../../stage/cave/shared-time.ts';
import type { Moment } from '../../stage/playback.ts';
import { StageKeeper } from './stage-keeper.ts';

const REPORT_MS = 1000;
/** A running host that has sent no snapshot for this long has hung, though its socket is open. */
const SILENCE_MS = 1500;

/** All that a picture is made from. */
export interface Frame {
  /** The same object until the layout or the calibration changes. */
  cave: CaveView;
  /** The instant, by the host's clock. */
  hostMs: number;
  moment: Moment;
  occupant: Occupant;
  settings: Settings;
}

export type Painter = (frame: Frame) => void;

/** `held`: the last picture stays, dimmed, while the host is away. `empty`: there is no picture. */
export type DisplayState = 'showing' | 'held' | 'empty';

export interface CaveDisplayOptions {
  folder: string;
  /** Takes the canvas, which is replaced whenever the stage takes a new graphics context. */
  holder: HTMLElement;
  antialias: boolean;
  painterFor: (stage: CaveStage) => Painter;
  onState: (state: DisplayState) => void;
  onError?: (message: string) => void;
  /** Anything else that the operator should hear of. */
  trouble?: () => string | null;
}

const occupantOf = (tracking: Tracking | null, layout: Layout): Occupant =>
  tracking ? { head: tracking.head, visitor: tracking.visitor, wand: tracking.wand } : atRest(layout);

/** The frame loop of a page that shows a CAVE. It paints the instant that all walls share, whenever that has changed. */
export class CaveDisplay {
  readonly keeper: StageKeeper;
  /** The last that was painted. */
  frame: Frame | null = null;

  readonly #link: RoomLink;
  readonly #options: CaveDisplayOptions;
  readonly #time = new SharedTime();
  #cave: CaveView | null = null;
  #settings: Settings = { blackout: false, muted: false, card: null, handle: null };
  #painting: { renderer: WebGLRenderer; paint: Painter } | null = null;
  /** What the picture was made from; null when it must be made again. */
  #painted: string | null = null;
  #state: DisplayState | null = null;
  #isConnected = true;
  #silentAfterMs = Infinity;
  #lastError: string | null = null;
  #counted = { frames: 0, sinceMs: performance.now(), instantMs: NaN };

  constructor(link: RoomLink, options: CaveDisplayOptions) {
    this.#link = link;
    this.#options = options;
    const note = (error: unknown): void => this.note(error);
    this.keeper = new StageKeeper(link, { ...options, onChange: () => this.repaint(), onError: note });
    link.onConnection((state) => {
      this.#isConnected = state !== 'lost';
      if (state === 'restarted') this.#time.dropSnapshots();
    });
    link.onSnapshot((snapshot, paused) => {
      this.#time.push(snapshot, paused);
      this.#silentAfterMs = paused ? Infinity : performance.now() + SILENCE_MS;
    });
    link.onTracking((sample) => this.#time.track(sample));
    link.onCave((cave) => ((this.#cave = cave), this.repaint()));
    link.onSettings((settings) => ((this.#settings = settings), this.repaint()));
    addEventListener('error', ({ message }) => note(message));
    addEventListener('unhandledrejection', ({ reason }) => note(reason));
    setInterval(() => this.#report(), REPORT_MS);
    requestAnimationFrame(this.#onFrame);
  }

  /** For a change that only the painter knows of. */
  repaint(): void {
    this.#painted = null;
  }

  /** The operator reads it as this display's last error. */
  note(error: unknown): void {
    const message = error instanceof Error ? error.message : String(error);
    this.#lastError = `${new Date().toTimeString().slice(0, 8)} ${message}`;
    this.#options.onError?.(message);
  }

  readonly #onFrame = (frameMs: number): void => {
    // First, so that a frame that throws is not the last.
    requestAnimationFrame(this.#onFrame);
    const link = this.#link;
    // The frame's own time follows the display's refresh, and not how late this callback runs.
    const instant = this.#time.sample(link.hostMs() - (performance.now() - frameMs), (ms) => link.stepAt(ms));
    const stage = this.keeper.stageFor(instant?.moment ?? null);
    if (!stage || !instant || !this.#cave) return this.#enter(this.keeper.hasPicture && this.#cave ? 'held' : 'empty');

    const { moment, tracking, hostMs } = instant;
    const occupant = occupantOf(tracking, this.#cave.layout);
    const madeFrom = JSON.stringify([moment.step, moment.from.edition, moment.past?.length, occupant]);
    if (madeFrom !== this.#painted) {
      const { renderer } = stage.stage;
      if (this.#painting?.renderer !== renderer) this.#painting = { renderer, paint: this.#options.painterFor(stage) };
      const frame = { cave: this.#cave, hostMs, moment, occupant, settings: this.#settings };
      this.#painting.paint(frame);
      [this.frame, this.#painted] = [frame, madeFrom];
      this.keeper.present();
    }
    if (hostMs !== this.#counted.instantMs) this.#counted.frames++;
    this.#counted.instantMs = hostMs;
    this.#enter(this.#isConnected && frameMs < this.#silentAfterMs ? 'showing' : 'held');
  };

  #enter(state: DisplayState): void {
    if (state !== this.#state) this.#options.onState((this.#state = state));
  }

  #report(): void {
    const [nowMs, { frames, sinceMs }] = [performance.now(), this.#counted];
    Object.assign(this.#counted, { frames: 0, sinceMs: nowMs });
    const canvas = this.#painting?.renderer.domElement;
    this.#link.report({
      framesPerSecond: (1000 * frames) / Math.max(1, nowMs - sinceMs),
      renderer: this.keeper.rendererName,
      size: canvas && [canvas.width, canvas.height],
      lastError: this.#options.trouble?.() ?? this.#lastError,
    });
  }
}
