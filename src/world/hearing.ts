import { vec3 } from 'gl-matrix';
import { clamp } from '../contracts/maths.ts';
import { earOf } from '../contracts/percepts.ts';
import { bearingTo, forget, note, rounded, type Observer, type Surroundings } from './observer.ts';
import { FEATURE, FELT } from './senses-schema.ts';
import { isBlocked } from './solids.ts';

/** The share of a sound that gets through something solid. */
const MUFFLED = 0.3;
/** A band this many decibels under the strongest counts as silent. */
const BAND_DEPTH = 20;

/** The senses that run in every step. Both give a bearing and never a position. */
export function hearAndFeel(observer: Observer, { board, solids }: Surroundings): void {
  for (const source of observer.sources) {
    if (source.bearing) forget(source, FEATURE.loudness, FEATURE.firstDeclared);
    source.bearing = null;
  }

  for (const { source: stimuli, receiver, feature, value } of board.front.sensations) {
    const source = receiver === observer.id && observer.recordOf(stimuli);
    if (!source) continue;
    note(source, FEATURE.firstFelt + FELT.indexOf(feature), value);
    source.bearing = bearingTo(earOf(observer.self), stimuli.head.position);
  }

  const { hearing } = observer.senses;
  if (!hearing || board.sounding.length === 0) return;
  const ear = earOf(observer.self);
  for (const stimuli of board.sounding) {
    if (stimuli.id === observer.id) continue;
    const inTheOpen = stimuli.loudness / Math.max(1, vec3.distance(ear, stimuli.head.position));
    if (inTheOpen < hearing.threshold) continue;
    const arriving = isBlocked(solids, ear, stimuli.head.position) ? inTheOpen * MUFFLED : inTheOpen;
    const loudness = rounded(arriving, hearing.resolution);
    const source = arriving >= hearing.threshold && loudness > 0 && observer.recordOf(stimuli);
    if (!source) continue;
    note(source, FEATURE.loudness, loudness);
    const strongest = Math.max(...stimuli.bands);
    stimuli.bands.forEach((level, i) =>
      note(source, FEATURE.firstBand + i, loudness * clamp(1 + (level - strongest) / BAND_DEPTH)),
    );
    source.bearing = bearingTo(ear, stimuli.head.position);
  }
}
