import { lerp, type Vec3 } from '../../contracts/maths.ts';
import type { Rack } from './rack.ts';
import { BiquadFilter, Gain, ToneOscillatorNode, type ToneAudioNode } from './tone.ts';

interface Cricket {
  position: Vec3;
  hertz: number;
  /** Strokes of the wings in one chirp, and chirps before it rests. */
  strokes: number;
  chirps: number;
  chirpEverySeconds: number;
  /** No two loops are in step, so the whole does not repeat. */
  loopSeconds: number;
}

const CRICKETS: Cricket[] = [
  { position: [-7, 0.2, -5], hertz: 4350, strokes: 4, chirps: 13, chirpEverySeconds: 0.43, loopSeconds: 7.3 },
  { position: [8, 0.2, -3], hertz: 4720, strokes: 3, chirps: 8, chirpEverySeconds: 0.61, loopSeconds: 8.9 },
  { position: [2, 1.5, 12], hertz: 2850, strokes: 7, chirps: 6, chirpEverySeconds: 0.79, loopSeconds: 5.9 },
];
const STROKE_SECONDS = 0.027;
const CRICKET_GAIN = 0.03;
const AIR_GAIN = 0.014;
/** How often each side's breeze swells. */
const GUSTS_HERTZ = [0.071, 0.113];
const FADE_IN_SECONDS = 2;

/** Crickets round the garden and a breeze on either side. It fades in when the context first runs. */
export function startEvening(rack: Rack, output: ToneAudioNode): void {
  const now = rack.context.currentTime;
  const evening = rack.add(new Gain(0)).connect(output);
  evening.gain.setValueAtTime(0, now).linearRampToValueAtTime(1, now + FADE_IN_SECONDS);

  for (const cricket of CRICKETS)
    rack.loop(cricketSong(rack, cricket)).chain(rack.panner('equalpower', cricket.position), evening);

  const sides = rack.context.createChannelMerger(2);
  sides.connect(evening.input as AudioNode);
  GUSTS_HERTZ.forEach((hertz, side) => {
    const leaves = rack.add(new BiquadFilter({ type: 'lowpass', frequency: 420, Q: -3 }));
    const gust = rack.add(new ToneOscillatorNode({ frequency: hertz })).start(now);
    gust.chain(rack.add(new Gain(170)), leaves.frequency);
    const air = rack.add(new Gain(AIR_GAIN)).connect(sides, 0, side);
    rack.noise().chain(leaves, air);
  });
}

function cricketSong(rack: Rack, { hertz, strokes, chirps, chirpEverySeconds, loopSeconds }: Cricket): AudioBuffer {
  const song = Array.from({ length: chirps }, () => ({
    late: 0.04 * rack.random(),
    effort: lerp(0.6, 1, rack.random()),
  }));
  return rack.buffer(loopSeconds, (time) => {
    const chirp = song.at(Math.floor(time / chirpEverySeconds));
    if (!chirp) return 0;
    const stroke = ((time % chirpEverySeconds) - chirp.late) / STROKE_SECONDS;
    if (stroke < 0 || stroke >= strokes) return 0;
    const u = stroke % 1;
    // The wing slows through each stroke, and the note droops with it.
    const tone = Math.sin(2 * Math.PI * hertz * STROKE_SECONDS * u * (1 - 0.02 * u));
    return (
      CRICKET_GAIN *
      chirp.effort *
      Math.sin((Math.PI * (stroke + 0.5)) / (strokes + 1)) *
      Math.sin(Math.PI * u) ** 2 *
      tone
    );
  });
}
