import { Vector3 } from 'three';
import { SHOVING_SPEED } from '../contracts/touch.ts';
import type { Surroundings } from './surroundings.ts';

/** Metres a second on or beside a creature. Frames and steps beat against each other, so it is well short of a shove. */
const GENTLE = SHOVING_SPEED / 2;
/** Beyond this gap from the nearest hide, each metre allows so many more metres a second. */
const CAREFUL_GAP = 0.3;
const HASTE = 5;
/** Metres a second for each metre of the gap, past the first. A thing that closes much faster makes a creature flinch. */
const CLOSING = 1.2;

/**
 * Moves a flat screen's hand. A pointer crosses the picture far faster than an arm could, which a creature would take
 * for a blow, so the hand follows it at an arm's speed and slows as it nears one.
 */
export class FlatArm {
  /** World space, or null while it is lowered. */
  position: Vector3 | null = null;
  readonly #surroundings: Surroundings;
  readonly #head = new Vector3();

  constructor(surroundings: Surroundings) {
    this.#surroundings = surroundings;
  }

  /** A lowered hand appears where it is wanted, and so arrives with no speed. `fastest` is beside the head's own. */
  follow(wanted: Vector3, head: Vector3, fastest: number, dt: number): Vector3 {
    const from = this.position;
    if (from) {
      const carried = new Vector3().subVectors(head, this.#head);
      const reach = new Vector3().subVectors(wanted, from).sub(carried);
      const move = carried.add(reach.clampLength(0, fastest * dt));
      const gap = this.#surroundings.gapAt(from);
      const room = Math.max(0, gap - CAREFUL_GAP);
      // However long the frame, it does not cross the room that is left at more than a gentle speed.
      move.clampLength(0, GENTLE * dt + room * Math.min(1, HASTE * dt));
      const closed = gap - this.#surroundings.gapAt(from.clone().add(move));
      const allowed = CLOSING * Math.max(1, gap) * dt;
      this.position = move.multiplyScalar(closed > allowed ? allowed / closed : 1).add(from);
    } else this.position = wanted.clone();
    this.#head.copy(head);
    return this.position;
  }
}
