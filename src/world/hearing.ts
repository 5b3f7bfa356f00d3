import { vec3 } from 'gl-matrix';
import { lerp, ramp } from '../contracts/maths.ts';
import { earOf, shapeOf } from '../contracts/percepts.ts';
import { bearingTo, forget, note, rounded, type Observer, type Surroundings } from './observer.ts';
import { FEATURE, FELT } from './senses-schema.ts';
import { isBlocked } from './solids.ts';

/** The share of a sound that gets through something solid. */
const MUFFLED = 0.3;
/** A sound is sudden as far as it stands over what came just before, which fades to this share in each step. */
const DIN_KEPT = 0.92;
/** A crack, which is strong from 2 to 8 kHz, counts in full, and a voice much less. So talk does not use up a startle. */
const SHARP = { bands: [5, 6], from: 0.65, to: 0.85, least: 0.3 };

/** The senses that run in every step. Both give a bearing and never a position. */
export function hearAndFeel(observer: Observer, surroundings: Surroundings): void {
  for (const source of observer.sources) {
    source.din = Math.max(source.din < 1e-3 ? 0 : source.din * DIN_KEPT, source.lastLoudness);
    source.lastLoudness = source.values[FEATURE.loudness];
    if (source.isHeardOrFelt) forget(source, FEATURE.loudness, FEATURE.firstDeclared);
    source.isHeardOrFelt = false;
    source.bearing = source.bands = source.didToAnother = null;
    source.limb = -1;
  }
  hear(observer, surroundings);
  feel(observer, surroundings);
}

function feel(observer: Observer, { board }: Surroundings): void {
  for (const { source: emitter, receiver, feature, limb } of board.front.sensations) {
    const inSight = observer.sources.find(({ id, seen }) => seen && id === emitter.id);
    const source = receiver === observer.id ? observer.recordOf(emitter) : inSight;
    if (!source) continue;
    if (receiver !== null && receiver !== observer.id) source.didToAnother = feature;
    else {
      note(source, FEATURE.firstFelt + FELT.indexOf(feature), 1);
      source.isHeardOrFelt = true;
      if (emitter.head) source.bearing = bearingTo(earOf(observer.self), emitter.head.position);
      source.limb = limb;
    }
  }
}

function hear(observer: Observer, { board, solids }: Surroundings): void {
  const { hearing } = observer.senses;
  if (!hearing || board.sounding.length === 0) return;
  const ear = earOf(observer.self);
  for (const stimuli of board.sounding) {
    if (stimuli.id === observer.id) continue;
    const inTheOpen = stimuli.loudness / Math.max(1, vec3.distance(ear, stimuli.head.position));
    if (inTheOpen < hearing.threshold) continue;
    const arriving = isBlocked(solids, ear, stimuli.head.position) ? inTheOpen * MUFFLED : inTheOpen;
    const loudness = rounded(arriving, hearing.resolution);
    const source = arriving >= hearing.threshold && loudness > 0 && observer.recordOf(stimuli.workedBy ?? stimuli);
    // Of a visitor's own sound and that of a bell that they ring, the louder is heard.
    if (!source || loudness <= source.values[FEATURE.loudness]) continue;
    note(source, FEATURE.loudness, loudness);
    const shape = shapeOf(stimuli.bands);
    const sharpness = ramp(Math.max(...SHARP.bands.map((band) => shape[band])), SHARP.from, SHARP.to);
    note(source, FEATURE.suddenness, Math.max(0, loudness - source.din) * lerp(SHARP.least, 1, sharpness));
    shape.forEach((share, i) => note(source, FEATURE.firstBand + i, loudness * share));
    source.isHeardOrFelt = true;
    source.bands = [...stimuli.bands];
    source.bearing = bearingTo(ear, stimuli.head.position);
  }
}
