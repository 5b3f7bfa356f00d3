// What seldom changes in a motion: how many of each part it has, and which nodes they play. As numbers:
//
//   counts     as `COUNT` says
//   additives  for each, its node, its row of gains and its laps
//   chains     for each, `AS_BEFORE` if its terms are those of the chain before it, or else how many it has, and
//              then for each its serial, its node and its laps
import { ADDITIVE, additivesAt, chainsAt, MOTION, TERM } from '../../contracts/motion-record.ts';

export const COUNT = { feet: 0, additives: 1, chains: 2, rows: 3, numbers: 4 } as const;
export const AS_BEFORE = -1;
/** A cycle's weight grows for as long as a creature lives. Its whole laps of this much are kept here, out of the values. */
export const LAP = 2 ** 16;

/**
 * A sample's values. The root is its position, lift, heading, pitch and roll, and the head is from that position. The
 * feet's places are followed by the rest of each foot, the additives' weights, the terms' weights and shares, and each
 * gain's difference from the one before it.
 */
export const VALUE = {
  root: 0,
  lift: 3,
  heading: 4,
  head: 7,
  size: 10,
  ahead: 11,
  behind: 12,
  radius: 13,
  places: 14,
} as const;
/** Of a foot: its position, and then its normal, heading, air and grip. */
export const OF_A_FOOT = { place: 3, rest: 6 } as const;

/** It never changes, so samples share it. */
export interface Shape {
  numbers: readonly number[];
  /** Where these begin among the values. Up to `terms`, all the samples of one body are laid out alike. */
  restOfFeet: number;
  terms: number;
  length: number;
  /** How long its motion's record is. */
  floats: number;
}

export const firstChainIn = (numbers: readonly number[]): number => COUNT.numbers + 3 * numbers[COUNT.additives];

/** Whether the counts among these numbers fit how many there are. */
export function isShape(numbers: readonly number[]): boolean {
  let at = firstChainIn(numbers);
  for (let chain = 0; chain < numbers[COUNT.chains]; chain++) {
    const count = numbers[at++];
    if (count >= 0) at += 3 * count;
    else if (count !== AS_BEFORE || chain === 0) return false;
  }
  return at === numbers.length && numbers.slice(0, COUNT.numbers).every((count) => count >= 0);
}

export function shapeFrom(numbers: readonly number[]): Shape {
  const feet = numbers[COUNT.feet];
  const additives = numbers[COUNT.additives];
  const chains = numbers[COUNT.chains];
  const gains = numbers[COUNT.rows] * chains;
  let ownTerms = 0;
  let allTerms = 0;
  for (let chain = 0, at = firstChainIn(numbers), count = 0; chain < chains; chain++) {
    if (numbers[at++] !== AS_BEFORE) {
      count = numbers[at - 1];
      ownTerms += count;
      at += 3 * count;
    }
    allTerms += count;
  }
  const restOfFeet = VALUE.places + OF_A_FOOT.place * feet;
  const terms = restOfFeet + OF_A_FOOT.rest * feet + additives;
  const ofFeet = (OF_A_FOOT.place + OF_A_FOOT.rest) * feet;
  const floats = MOTION.floats + ofFeet + ADDITIVE.floats * additives + chains + TERM.floats * allTerms + gains;
  return { numbers, restOfFeet, terms, length: terms + 2 * ownTerms + gains, floats };
}

const found: number[] = [];

/** The shape of the motion at the start of `record`. It is `last` itself if that fits. */
export function shapeOf(record: Float64Array, last: Shape | undefined): Shape {
  const additives = record[MOTION.additives] | 0;
  const chains = record[MOTION.chains] | 0;
  found[COUNT.feet] = record[MOTION.feet] | 0;
  found[COUNT.additives] = additives;
  found[COUNT.chains] = chains;
  found[COUNT.rows] = ((record[MOTION.length] - record[MOTION.gains]) / chains) | 0;
  let length: number = COUNT.numbers;
  for (let i = 0, at = additivesAt(record, 0); i < additives; i++, at += ADDITIVE.floats) {
    found[length++] = record[at + ADDITIVE.node] | 0;
    found[length++] = record[at + ADDITIVE.row] | 0;
    found[length++] = (record[at + ADDITIVE.weight] / LAP) | 0;
  }
  for (let chain = 0, at = chainsAt(record, 0), before = at; chain < chains; chain++) {
    const count = record[at] | 0;
    const end = at + 1 + count * TERM.floats;
    const isRepeat = chain > 0 && areAlike(record, before, at, end);
    found[length++] = isRepeat ? AS_BEFORE : count;
    for (let term = at + 1; !isRepeat && term < end; term += TERM.floats) {
      found[length++] = record[term + TERM.serial] | 0;
      found[length++] = record[term + TERM.node] | 0;
      found[length++] = (record[term + TERM.weight] / LAP) | 0;
    }
    before = at;
    at = end;
  }
  return last && wasFound(last.numbers, length) ? last : shapeFrom(found.slice(0, length));
}

function areAlike(record: Float64Array, before: number, start: number, end: number): boolean {
  for (let at = start; at < end; at++) if (record[at] !== record[before + at - start]) return false;
  return true;
}

function wasFound(numbers: readonly number[], length: number): boolean {
  if (numbers.length !== length) return false;
  for (let i = 0; i < length; i++) if (numbers[i] !== found[i]) return false;
  return true;
}
