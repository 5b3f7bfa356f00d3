import type { Call } from '../../contracts/calls.ts';
import type { Vec3 } from '../../contracts/maths.ts';
import { articulate } from './articulation.ts';
import type { Rack } from './rack.ts';
import type { Outlet, Space } from './space.ts';
import { LEAD_SECONDS } from './timing.ts';
import { BiquadFilter, Gain, ToneOscillatorNode } from './tone.ts';

const HARMONICS = 40;
const VOICE_GAIN = 0.11;
const AIR_GAIN = 0.2;
/** Above the second formant the sound falls away, as it does through a muzzle. */
const MUZZLE_OVER_SECOND = 1.5;

/** One throat: a buzz and a breath, chopped by a flutter and shaped by two formants, sounding from one place. */
export class Voice {
  /** The index of the creature that used it last. */
  creature = -1;
  /** On the context's clock. */
  busyUntil = 0;

  readonly #folds: ToneOscillatorNode;
  readonly #voice: Gain;
  readonly #air: Gain;
  readonly #flutter: ToneOscillatorNode;
  readonly #flutterDepth: Gain;
  readonly #flutterBend: Gain;
  readonly #first: BiquadFilter;
  readonly #second: BiquadFilter;
  readonly #muzzle: BiquadFilter;
  readonly #outlet: Outlet;

  constructor(rack: Rack, space: Space) {
    const now = rack.context.currentTime;
    const harmonics = Float32Array.from({ length: HARMONICS }, (_, n) => (n === 0 ? 0 : n ** -1.5));
    const buzz = rack.context.createPeriodicWave(new Float32Array(HARMONICS), harmonics);
    this.#folds = rack.add(new ToneOscillatorNode()).setPeriodicWave(buzz).start(now);
    this.#flutter = rack.add(new ToneOscillatorNode()).start(now);
    this.#voice = rack.add(new Gain(0));
    this.#air = rack.add(new Gain(0));
    this.#flutterDepth = rack.add(new Gain(0));
    this.#flutterBend = rack.add(new Gain(0));
    this.#first = rack.add(new BiquadFilter({ type: 'peaking', Q: 1.6, gain: 9 }));
    this.#second = rack.add(new BiquadFilter({ type: 'peaking', Q: 2.5, gain: 11 }));
    this.#muzzle = rack.add(new BiquadFilter({ type: 'lowpass', Q: 0 }));
    this.#outlet = space.outlet('HRTF');

    const throat = rack.add(new Gain(1));
    this.#folds.chain(this.#voice, throat);
    rack.noise().chain(this.#air, throat);
    this.#flutter.connect(this.#flutterDepth);
    this.#flutterDepth.connect(throat.gain).connect(this.#flutterBend);
    this.#flutterBend.connect(this.#folds.detune);
    throat.chain(this.#first, this.#second, this.#muzzle, this.#outlet.input);
  }

  /** Begins the call shortly after `now`, in place of any other. */
  utter(call: Call, now: number): void {
    const { seconds, flutterHertz, flutterCents, curves } = articulate(call);
    const start = now + LEAD_SECONDS;
    this.hush(now);
    this.#flutter.frequency.setValueAtTime(flutterHertz, start);
    this.#flutterBend.gain.setValueAtTime(flutterCents, start);
    for (const [control, curve, scale] of [
      [this.#voice.gain, curves.voice, VOICE_GAIN],
      [this.#air.gain, curves.air, AIR_GAIN],
      [this.#flutterDepth.gain, curves.flutter, 1],
      [this.#folds.frequency, curves.hertz, 1],
      [this.#first.frequency, curves.first, 1],
      [this.#second.frequency, curves.second, 1],
      [this.#muzzle.frequency, curves.second, MUZZLE_OVER_SECOND],
    ] as const) {
      control.cancelScheduledValues(start);
      // A wireless headset may run at 16 kHz, which brings the highest frequency within reach.
      const values = curve.map((value) => Math.min(scale * value, 0.9 * control.maxValue));
      control.setValueCurveAtTime(values, start, seconds);
    }
    this.busyUntil = start + seconds;
  }

  hush(now: number): void {
    for (const { gain } of [this.#voice, this.#air]) {
      gain.cancelAndHoldAtTime(now);
      gain.linearRampToValueAtTime(0, now + 0.8 * LEAD_SECONDS);
    }
    this.busyUntil = 0;
  }

  moveTo(position: Vec3): void {
    this.#outlet.moveTo(position);
  }
}
