import { vec3 } from 'gl-matrix';
import type { Vec3 } from '../contracts/maths.ts';
import type { Sensed } from '../contracts/percepts.ts';
import type { Self } from '../contracts/requests.ts';
import type { Blackboard, Emitter } from './blackboard.ts';
import type { Senses } from './senses-schema.ts';
import type { Solids } from './solids.ts';

export interface Surroundings {
  board: Blackboard;
  solids: Solids;
}

/** The receiver to whom stimuli are made relative. */
export interface Observer {
  id: string;
  self: Self;
  senses: Senses;
  /** The ids of those that it looks out for, which nothing nearer crowds out of its sight. */
  heeds?: readonly string[];
  /** Those that it keeps track of. */
  sources: readonly Sensed[];
  /** The record of a source that a sense has just reached, or nothing if it has no room for another. */
  recordOf(emitter: Emitter): Sensed | undefined;
}

export function rounded(value: number, resolution: number): number {
  return resolution > 0 ? Math.round(value / resolution) * resolution : value;
}

export function note(source: Sensed, feature: number, value: number): void {
  source.values[feature] = value;
  source.present[feature] = true;
}

export function forget(source: Sensed, from: number, to: number): void {
  source.values.fill(0, from, to);
  source.present.fill(false, from, to);
}

export function bearingTo(from: Readonly<Vec3>, to: Readonly<Vec3>): Vec3 {
  const bearing: Vec3 = [0, 0, 0];
  vec3.normalize(bearing, vec3.subtract(bearing, to, from));
  return bearing;
}
