import type { Scale } from '../../cave/osc-schema.ts';
import { lerp, ramp } from '../../contracts/maths.ts';

export function scaled(value: number, scale?: Scale): number {
  return scale ? lerp(...scale.to, ramp(value, ...scale.from)) : value;
}
