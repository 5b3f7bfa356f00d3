import type { Vec3 } from './maths.ts';

/** In a term, stands for the skeleton's rest pose. */
export const REST_NODE = -1;

/** One step of a chain's fold: `pose = mix(pose, node at weight, share)`, starting from rest. */
export interface Term {
  /** Rises along a chain's list, and lets a display match terms between snapshots. */
  serial: number;
  node: number;
  weight: number;
  share: number;
}

/** A node's difference from rest, laid on top of whatever the chains play. */
export interface Additive {
  node: number;
  weight: number;
  /** One for each chain. */
  gains: number[];
}

/** All that a body's pose depends on. */
export interface Motion {
  /** The point on the ground under the body, in world space. */
  position: Vec3;
  /** Radians about +y; 0 faces +z. */
  heading: number;
  /** This individual's size; 1 is the species' own. */
  size: number;
  chains: Term[][];
  /** The same nodes in the same order for a creature's whole life. */
  additives: Additive[];
}
