// Between a body and whole numbers, laid out as shape.ts says.
import type { Vec3 } from '../../contracts/maths.ts';
import {
  ADDITIVE,
  additivesAt,
  chainsAt,
  FOOT,
  footAt,
  MOTION,
  roomFor,
  TERM,
  writeMotion,
} from '../../contracts/motion-record.ts';
import type { Motion } from '../../contracts/motion.ts';
import type { Girth } from '../../contracts/touch.ts';
import { AS_BEFORE, COUNT, firstChainIn, LAP, OF_A_FOOT, VALUE, type Shape } from './shape.ts';

/** What 1 stands for: in metres, radians, weight, share or gain. Rounding errs by half of it at most. */
export const UNIT = 2 ** -12;
/** A coarse sample's values end in this many zero bits, which are not sent. Its size and its feet's places are fine. */
export const COARSE_BITS = 2;

const PER_ONE = 1 / UNIT;
const ROOT_FLOATS = VALUE.head - VALUE.root;
/** For those values that are not in the record. */
const gathered = new Float64Array(VALUE.places);

export interface Quantised {
  shape: Shape;
  values: Int32Array;
  isCoarse: boolean;
}

/** An array that is written again and again, and grows to fit. */
export class Scratch {
  #floats = new Float64Array(0);

  withRoom(length: number): Float64Array {
    if (this.#floats.length < length) this.#floats = new Float64Array(2 * length);
    return this.#floats;
  }

  /** Its record, at 0. */
  withMotion(motion: Motion): Float64Array {
    const record = this.withRoom(roomFor(motion));
    writeMotion(record, 0, motion);
    return record;
  }
}

const round = (value: number, zeros: number): number => Math.floor(value * (PER_ONE >> zeros) + 0.5) << zeros;

function roundAll(out: Int32Array, at: number, record: Float64Array, from: number, count: number, zeros: number): void {
  for (let i = 0; i < count; i++) out[at + i] = round(record[from + i], zeros);
}

/** Fills the values of `out`, which already has the shape of the motion at the start of `record`. */
export function quantise(out: Quantised, record: Float64Array, head: Vec3, girth: Girth): void {
  const { shape, values } = out;
  const zeros = out.isCoarse ? COARSE_BITS : 0;
  roundAll(values, VALUE.root, record, MOTION.position, ROOT_FLOATS, zeros);
  for (let axis = 0; axis < 3; axis++) gathered[VALUE.head + axis] = head[axis];
  gathered[VALUE.size] = record[MOTION.size];
  gathered[VALUE.ahead] = girth.ahead;
  gathered[VALUE.behind] = girth.behind;
  gathered[VALUE.radius] = girth.radius;
  roundAll(values, VALUE.head, gathered, VALUE.head, 3, zeros);
  roundAll(values, VALUE.size, gathered, VALUE.size, VALUE.places - VALUE.size, 0);
  for (let axis = 0; axis < 3; axis++) values[VALUE.head + axis] -= values[VALUE.root + axis];

  let at = shape.restOfFeet;
  for (let leg = 0; leg < shape.numbers[COUNT.feet]; leg++, at += OF_A_FOOT.rest) {
    const foot = footAt(0, leg);
    roundAll(values, VALUE.places + leg * OF_A_FOOT.place, record, foot + FOOT.position, OF_A_FOOT.place, 0);
    roundAll(values, at, record, foot + FOOT.normal, OF_A_FOOT.rest, zeros);
  }
  for (let from = additivesAt(record, 0), next = COUNT.numbers; at < shape.terms; from += ADDITIVE.floats, next += 3)
    values[at++] = round(record[from + ADDITIVE.weight] - LAP * shape.numbers[next + 2], zeros);
  at = quantiseTerms(out, record, zeros);
  for (let from = record[MOTION.gains] | 0, before = 0; at < shape.length; from++) {
    const gain = round(record[from], zeros);
    values[at++] = gain - before;
    before = gain;
  }
}

/** Gives where they end. */
function quantiseTerms({ shape, values }: Quantised, record: Float64Array, zeros: number): number {
  const { numbers } = shape;
  let at = shape.terms;
  let next = firstChainIn(numbers);
  for (let chain = 0, from = chainsAt(record, 0); chain < numbers[COUNT.chains]; chain++) {
    const end = from + 1 + (record[from] | 0) * TERM.floats;
    if (numbers[next++] !== AS_BEFORE)
      for (let term = from + 1; term < end; term += TERM.floats, next += 3) {
        values[at++] = round(record[term + TERM.weight] - LAP * numbers[next + 2], zeros);
        values[at++] = round(record[term + TERM.share], zeros);
      }
    from = end;
  }
  return at;
}

/** Its motion's record, at 0. */
export function expand(scratch: Scratch, sample: Quantised): Float64Array {
  const { shape, values } = sample;
  const { numbers } = shape;
  const out = scratch.withRoom(shape.floats);
  const feet = numbers[COUNT.feet];
  out[MOTION.length] = shape.floats;
  out[MOTION.feet] = feet;
  out[MOTION.additives] = numbers[COUNT.additives];
  out[MOTION.chains] = numbers[COUNT.chains];
  for (let i = 0; i < ROOT_FLOATS; i++) out[MOTION.position + i] = UNIT * values[VALUE.root + i];
  out[MOTION.size] = UNIT * values[VALUE.size];

  let from = shape.restOfFeet;
  for (let leg = 0, place: number = VALUE.places; leg < feet; leg++) {
    const foot = footAt(0, leg);
    for (let i = 0; i < OF_A_FOOT.place; i++) out[foot + FOOT.position + i] = UNIT * values[place++];
    for (let i = 0; i < OF_A_FOOT.rest; i++) out[foot + FOOT.normal + i] = UNIT * values[from++];
  }
  for (let at = footAt(0, feet), next: number = COUNT.numbers; from < shape.terms; at += ADDITIVE.floats) {
    out[at + ADDITIVE.node] = numbers[next++];
    out[at + ADDITIVE.row] = numbers[next++];
    out[at + ADDITIVE.weight] = LAP * numbers[next++] + UNIT * values[from++];
  }
  from = expandTerms(out, sample);
  let at = shape.floats - (shape.length - from);
  out[MOTION.gains] = at;
  for (let gain = 0; from < shape.length;) out[at++] = UNIT * (gain += values[from++]);
  return out;
}

/** Gives where they end among the values. */
function expandTerms(out: Float64Array, { shape, values }: Quantised): number {
  const { numbers } = shape;
  let from = shape.terms;
  let next = firstChainIn(numbers);
  for (let chain = 0, at = chainsAt(out, 0), before = at; chain < numbers[COUNT.chains]; chain++) {
    const start = at;
    const count = numbers[next++];
    if (count === AS_BEFORE) while (before < start) out[at++] = out[before++];
    else out[at++] = count;
    for (let term = 0; term < count; term++, at += TERM.floats) {
      out[at + TERM.serial] = numbers[next++];
      out[at + TERM.node] = numbers[next++];
      out[at + TERM.weight] = LAP * numbers[next++] + UNIT * values[from++];
      out[at + TERM.share] = UNIT * values[from++];
    }
    before = start;
  }
  return from;
}
