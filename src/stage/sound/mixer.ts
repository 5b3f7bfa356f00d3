import { vec3 } from 'gl-matrix';
import { clamp, type Vec3 } from '../../contracts/maths.ts';
import type { Snapshot, SoundCue } from '../../contracts/snapshot.ts';
import { playClap } from '../clap-sound.ts';
import { Bell } from './bell.ts';
import { Evening } from './evening.ts';
import { Footstep } from './footstep.ts';
import { Knock } from './knock.ts';
import { Rack } from './rack.ts';
import { headSpace, type Outlet } from './space.ts';
import type { SpeakerPlan } from './speaker-gains.ts';
import { speakerSpace } from './speaker-space.ts';
import { Voice } from './voice.ts';

export type Ambience = 'evening' | 'none';

export const VOICE_COUNT = 6;
const FOOTSTEP_COUNT = 6;
const KNOCK_COUNT = 4;
const BELL_COUNT = 2;
/** With every voice in use, a call cuts off another only if it is this much nearer. */
const NEARER_SHARE = 0.7;
const VOLUME_LAG_SECONDS = 0.03;

/** Sounds snapshots through a fixed set of nodes. The nearest sounds win when there are too many. */
export class Mixer {
  /** It is connected to nothing. */
  readonly output: GainNode;
  readonly evening: Evening | null;

  readonly #rack: Rack;
  readonly #voices: Voice[];
  readonly #footsteps: Footstep[];
  readonly #knocks: Knock[];
  readonly #bells: Bell[];
  readonly #hands: Outlet;
  #ear: Vec3 = [0, 0, 0];

  /** With a `room`, the output has a channel for each of its speakers. Without, it is for the listener's two ears. */
  constructor(context: BaseAudioContext, ambience: Ambience, room?: SpeakerPlan) {
    const rack = new Rack(context);
    this.#rack = rack;
    this.output = context.createGain();
    if (room) this.#ear = room.ear;
    const space = room ? speakerSpace(rack, this.output, room) : headSpace(rack, this.output);
    this.#voices = Array.from({ length: VOICE_COUNT }, () => new Voice(rack, space));
    this.#footsteps = Array.from({ length: FOOTSTEP_COUNT }, () => new Footstep(rack, space));
    this.#knocks = Array.from({ length: KNOCK_COUNT }, () => new Knock(rack, space));
    this.#bells = Array.from({ length: BELL_COUNT }, () => new Bell(rack, space));
    this.#hands = space.outlet('equalpower');
    this.evening = ambience === 'evening' ? rack.add(new Evening(rack, space)) : null;
  }

  play({ creatures, sounds }: Snapshot): void {
    const now = this.#rack.context.currentTime;
    const headOf = (creature: number): Vec3 | undefined => finite(creatures[creature]?.head);
    const metresTo = (position?: Vec3): number => (position ? vec3.distance(position, this.#ear) : Infinity);

    const nearestFirst = sounds
      .filter(isPlayable)
      .map((cue) => ({ cue, metres: metresTo(cue.type === 'call' ? headOf(cue.creature) : cue.position) }))
      .filter(({ metres }) => Number.isFinite(metres))
      .sort((a, b) => a.metres - b.metres);
    for (const { cue, metres } of nearestFirst) {
      if (cue.type !== 'call') {
        this.#strike(cue, now);
        continue;
      }
      const voice =
        this.#voices.find(({ creature }) => creature === cue.creature) ??
        this.#voices.find(({ busyUntil }) => busyUntil <= now) ??
        this.#voices
          .map((voice) => ({ voice, metres: metresTo(headOf(voice.creature)) }))
          .filter((other) => metres < NEARER_SHARE * other.metres)
          .sort((a, b) => b.metres - a.metres)
          .at(0)?.voice;
      if (!voice) continue;
      voice.creature = cue.creature;
      voice.utter(cue.call, now);
    }

    for (const voice of this.#voices) {
      const head = voice.busyUntil > now && headOf(voice.creature);
      if (head) voice.moveTo(head);
    }
  }

  /** The listener's own, from no direction. */
  clap(): void {
    this.#hands.moveTo(this.#ear);
    playClap(this.#hands.input.input as AudioNode);
  }

  listenFrom(position: Vec3, forward: Vec3, up: Vec3): void {
    if (!finite(position) || !finite(forward) || !finite(up)) return;
    this.#ear = [...position];
    // Firefox has these older setters only.
    this.#rack.context.listener.setPosition(...position);
    this.#rack.context.listener.setOrientation(...forward, ...up);
  }

  setVolume(volume: number): void {
    this.output.gain.setTargetAtTime(clamp(volume) || 0, this.#rack.context.currentTime, VOLUME_LAG_SECONDS);
  }

  /** Ends every call and ring. */
  hush(): void {
    for (const sound of [...this.#voices, ...this.#bells]) sound.hush(this.#rack.context.currentTime);
  }

  dispose(): void {
    this.#rack.dispose();
    this.output.disconnect();
  }

  #strike(cue: Exclude<SoundCue, { type: 'call' }>, now: number): void {
    const isFree = ({ busyUntil }: { busyUntil: number }): boolean => busyUntil <= now;
    switch (cue.type) {
      case 'footstep':
        return this.#footsteps.find(isFree)?.land(cue.position, cue.force, now);
      case 'bounce':
        return this.#knocks.find(isFree)?.bounce(cue.position, cue.force, now);
      case 'bite':
        return this.#knocks.find(isFree)?.bite(cue.position, now);
      case 'ring': {
        const faintest = this.#bells.reduce((a, b) => (b.busyUntil < a.busyUntil ? b : a));
        const bell = this.#bells.find(({ pitch }) => pitch === cue.pitch) ?? faintest;
        return bell.strike(cue.position, cue.pitch, now);
      }
    }
  }
}

function finite(position?: Vec3): Vec3 | undefined {
  return position?.every(Number.isFinite) ? position : undefined;
}

/** Web Audio throws at a number that is not finite. */
function isPlayable(cue: SoundCue): boolean {
  if (cue.type === 'bite') return true;
  if (cue.type === 'ring') return Number.isFinite(cue.pitch) && cue.pitch > 0;
  if (cue.type !== 'call') return Number.isFinite(cue.force);
  const { pitch, arousal, valence, variety } = cue.call;
  return Number.isFinite(pitch + arousal + valence + variety);
}
