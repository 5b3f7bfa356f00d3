import { Vector3 } from 'three';

/** Long enough to smooth a tracker's tremble, and short enough to keep the snap at the end of a throw. */
const WINDOW_SECONDS = 0.08;

/** Where a hand or a pointer has just been. */
export class Trail {
  #samples: { point: Vector3; seconds: number }[] = [];

  add(point: Vector3, seconds: number): void {
    this.#samples.push({ point: point.clone(), seconds });
    // One sample from before the window stays, so that slow frames still give a velocity.
    while (this.#samples.length > 2 && seconds - this.#samples[1].seconds >= WINDOW_SECONDS) this.#samples.shift();
  }

  clear(): void {
    this.#samples = [];
  }

  get velocity(): Vector3 {
    const [first, last] = [this.#samples.at(0), this.#samples.at(-1)];
    if (!first || !last || last.seconds <= first.seconds) return new Vector3();
    return new Vector3().subVectors(last.point, first.point).divideScalar(last.seconds - first.seconds);
  }
}
