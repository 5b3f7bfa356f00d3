import { PerspectiveCamera } from 'three';
import { eyeDistance, eyeInFront, eyeMatrix, offAxisFrustum, projectionMatrix } from '../../cave/projection.ts';
import type { WallFrame } from '../../cave/projection.ts';
import type { Vec3 } from '../../contracts/maths.ts';

const NEAR = 0.05;
/** Far beyond any scenery, since each wall's far plane would cut it somewhere else. */
const FAR = 5000;

/** Looks through one wall from one eye. It has no parent, and its matrices are set for it. */
export class WallCamera extends PerspectiveCamera {
  override matrixAutoUpdate = false;

  /** Both are in the scene. */
  aim(wall: WallFrame, from: Readonly<Vec3>): this {
    const eye = eyeInFront(wall, from);
    [this.near, this.far] = [Math.min(NEAR, eyeDistance(wall, eye) / 2), FAR];
    const frustum = offAxisFrustum(wall, eye, this.near, this.far);
    if (!frustum) return this;
    this.projectionMatrixInverse.copy(this.projectionMatrix.fromArray(projectionMatrix(frustum))).invert();
    this.matrix.fromArray(eyeMatrix(wall, eye));
    this.updateMatrixWorld(true);
    return this;
  }
}
