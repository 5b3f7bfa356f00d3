import type { Vec3 } from '../../contracts/maths.ts';
import type { Snapshot } from '../../contracts/snapshot.ts';
import type { Ambience } from './mixer.ts';
import type { SpeakerPlan } from './speaker-gains.ts';

export interface Soundscape {
  /** Carries everything that is played. Unless it is a room's, it is already connected to the speakers. */
  output: AudioNode;
  /** Each snapshot as it arrives: starts its cues, and moves sounding voices with the heads. */
  play(snapshot: Snapshot): void;
  /** For a room, where no one channel will do. */
  clap(): void;
  /** World space. */
  listenFrom(position: Vec3, forward: Vec3, up: Vec3): void;
  /** Keeps the ambience in step with that of other pages that are given the same time. */
  keepTime(seconds: number): void;
  /** From 0, mute, to 1. */
  setVolume(volume: number): void;
  /** Leaves the context open. */
  dispose(): void;
}

export interface SoundscapeOptions {
  context: AudioContext;
  ambience: Ambience;
  /** In world space. With it, the sound is panned over these speakers, and not for a listener's head. */
  room?: SpeakerPlan;
}

/** The context may still be held back by the browser. Cues are dropped until it runs. */
export async function createSoundscape({ context, ambience, room }: SoundscapeOptions): Promise<Soundscape> {
  // Keeps Tone out of the page's first chunk.
  const { Mixer } = await import('./mixer.ts');
  const mixer = new Mixer(context, ambience, room);
  if (!room) mixer.output.connect(context.destination);
  let disposed = false;
  const running = (): boolean => !disposed && context.state === 'running';
  // The clock stops with the context, so half a call would otherwise be left to sound when it resumes.
  const hushIfHeld = (): void => {
    if (!running()) mixer.hush();
  };
  context.addEventListener('statechange', hushIfHeld);

  return {
    output: mixer.output,
    play(snapshot) {
      if (running()) mixer.play(snapshot);
    },
    clap() {
      if (running()) mixer.clap();
    },
    listenFrom(position, forward, up) {
      if (running()) mixer.listenFrom(position, forward, up);
    },
    keepTime(seconds) {
      if (running()) mixer.evening?.keepTime(seconds);
    },
    setVolume: (volume) => mixer.setVolume(volume),
    dispose() {
      disposed = true;
      context.removeEventListener('statechange', hushIfHeld);
      mixer.dispose();
    },
  };
}
