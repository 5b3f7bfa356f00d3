import { pointInScene, type Layout } from '../cave/layout.ts';
import { STEP_SECONDS } from '../contracts/time.ts';
import type { Hearing } from '../hearing/ear.ts';
import { Punctuality } from '../hearing/punctuality.ts';
import type { Unsubscribe } from '../link/link.ts';
import type { RoomLink } from '../link/room-link.ts';
import { channelsOf, connectToCard } from '../stage/sound/sound-card.ts';
import { createSoundscape, type Soundscape } from '../stage/sound/soundscape.ts';

/** With the mixer's own lead, this is how far the walls draw behind. It is also a listening page's head start. */
const PICTURE_DELAY_SECONDS = 0.05;
/** Sounds that were held up for longer than this are not played. */
const STALE_SECONDS = 8 * STEP_SECONDS;
/** A microphone that has just opened did not follow what was played before, and may still get its echo. */
const OPENING_SECONDS = 1;

const now = (): number => performance.now() / 1000;

/**
 * The scene's sound over a CAVE's speakers. One page plays it aloud. Any page with a microphone makes the same sound
 * from the same snapshots, silently, and so knows what not to take for a visitor.
 */
export class RoomSound {
  /** It has a channel for each speaker, and is silent in a room with no CAVE. */
  readonly output: GainNode;

  readonly #context: AudioContext;
  readonly #link: RoomLink;
  readonly #isAloud: boolean;
  readonly #stops: Unsubscribe[];
  #punctuality = new Punctuality(now());
  #soundscape: Soundscape | null = null;
  /** What the soundscape is, or is being, made from. */
  #recipe: string | null = null;
  #layout: Layout | null = null;
  #muted = false;
  /** When the wand's clap button was last pressed. */
  #clappedMs = -Infinity;
  #step = Infinity;
  /** When the present run of hearings began, and its last. */
  #hearings = { first: -Infinity, last: -Infinity };

  constructor(context: AudioContext, link: RoomLink, { aloud }: { aloud: boolean }) {
    this.#context = context;
    this.#link = link;
    this.#isAloud = aloud;
    this.output = context.createGain();
    if (aloud) connectToCard(this.output.connect(new DelayNode(context, { delayTime: PICTURE_DELAY_SECONDS })));
    this.#stops = [
      link.onSettings(({ muted }) => this.#mute(muted)),
      link.onCave((cave) => this.#follow(cave?.layout ?? null)),
      link.onConnection(() => {
        this.#punctuality = new Punctuality(now());
        this.#follow(this.#layout);
      }),
      link.onTracking(({ clappedMs = -Infinity }) => {
        const isNew = clappedMs !== this.#clappedMs && link.hostMs() - clappedMs < 1000 * STALE_SECONDS;
        this.#clappedMs = clappedMs;
        if (isNew && aloud) this.#soundscape?.clap();
      }),
      link.onSnapshot((snapshot, paused) => {
        const late = this.#punctuality.arrive(link.stepAt(link.hostMs()) - snapshot.step, paused, now());
        // The host skips a page that has stalled.
        if (snapshot.step > this.#step + 1) this.#punctuality.miss(now());
        this.#step = snapshot.step;
        if (!this.#soundscape) return;
        const { sounds } = snapshot;
        const due = aloud ? (late > STALE_SECONDS ? [] : sounds) : this.#punctuality.keep(sounds, late, now());
        this.#soundscape.keepTime(link.hostMs() / 1000);
        this.#soundscape.play({ ...snapshot, sounds: due });
      }),
    ];
  }

  /** Gives what of a hearing may be told to the creatures now. */
  vouch(hearing: Hearing): Hearing | null {
    const { first, last } = this.#hearings;
    this.#hearings = { first: now() - last > OPENING_SECONDS ? now() : first, last: now() };
    if (this.#muted || !this.#layout) return hearing;
    if (now() - this.#hearings.first < OPENING_SECONDS) return null;
    if (this.#isAloud) return hearing;
    return this.#soundscape && this.#punctuality.pass(hearing, now());
  }

  dispose(): void {
    for (const stop of this.#stops) stop();
    this.#follow(null);
    this.output.disconnect();
  }

  #mute(muted: boolean): void {
    this.#muted = muted;
    this.#soundscape?.setVolume(muted ? 0 : 1);
  }

  #follow(layout: Layout | null): void {
    const { ambience } = this.#link.description;
    const room = layout && {
      ear: pointInScene(layout.place, layout.eye.rest),
      // With too few channels, the speakers that can be reached carry it all.
      speakers: layout.sound.speakers
        .slice(0, this.#isAloud ? channelsOf(this.#context) : undefined)
        .map((speaker) => pointInScene(layout.place, speaker)),
    };
    const recipe = room && JSON.stringify([room, ambience]);
    this.#layout = layout;
    if (recipe === this.#recipe) return;
    this.#recipe = recipe;
    this.#soundscape?.dispose();
    this.#soundscape = null;
    if (!room) return;
    createSoundscape({ context: this.#context, ambience, room }).then(
      (soundscape) => {
        if (recipe !== this.#recipe || this.#soundscape) return soundscape.dispose();
        this.#soundscape = soundscape;
        this.#punctuality = new Punctuality(now());
        soundscape.output.connect(this.output);
        this.#mute(this.#muted);
      },
      (error: unknown) => {
        // Its code could not be fetched. The next connection tries again.
        this.#recipe = null;
        reportError(error);
      },
    );
  }
}
