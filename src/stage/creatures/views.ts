import { ArrayCamera, Frustum, Matrix4, Vector3, type Box3, type Camera } from 'three';

/** Assumed for a camera that does not say how tall its picture is, as a headset's eyes do. */
const USUAL_PIXELS_HIGH = 1440;
/** Half a pixel is then one minute of arc, which is about what an eye resolves. */
const WALL_PIXELS_PER_RADIAN = 1720;

/** The views that one window draws of a CAVE. Detail follows the head alone, so that all windows choose alike. */
export class WallViews extends ArrayCamera {
  /** In the scene. */
  readonly head = new Vector3();
}

interface View {
  frustum: Frustum;
  eye: Vector3;
  /** At a distance of one metre, or at any distance if `flat`. */
  pixelsPerMetre: number;
  flat: boolean;
}

/** What a camera sees: one view, or one for each eye. */
export interface Views {
  count: number;
  list: View[];
  /** That of `WallViews`. */
  head?: Vector3;
}

const worldToClip = new Matrix4();

export function lookThrough(out: Views, camera: Camera): void {
  const eyes = camera instanceof ArrayCamera && camera.cameras.length > 0 ? camera.cameras : null;
  // A headset's eyes have no parent: their world matrices are set for them, and must not be worked out again.
  if (!eyes) camera.updateWorldMatrix(true, false);
  out.count = eyes?.length ?? 1;
  out.head = camera instanceof WallViews ? camera.head : undefined;
  for (let i = 0; i < out.count; i++) {
    const { matrixWorld, projectionMatrix, viewport } = eyes?.[i] ?? camera;
    const view = (out.list[i] ??= { frustum: new Frustum(), eye: new Vector3(), pixelsPerMetre: 0, flat: false });
    view.frustum.setFromProjectionMatrix(worldToClip.copy(matrixWorld).invert().premultiply(projectionMatrix));
    view.eye.setFromMatrixPosition(matrixWorld);
    view.pixelsPerMetre = (Math.abs(projectionMatrix.elements[5]) * (viewport?.w || USUAL_PIXELS_HIGH)) / 2;
    view.flat = projectionMatrix.elements[11] === 0;
  }
}

/** Pixels for each metre at the nearest point of a box, in the view that shows it largest; 0 if none shows it. */
export function magnification({ count, list, head }: Views, box: Box3): number {
  let largest = 0;
  for (let i = 0; i < count; i++) {
    const { frustum, eye, pixelsPerMetre, flat } = list[i];
    if (frustum.intersectsBox(box)) largest = Math.max(largest, pixelsPerMetre / (flat ? 1 : box.distanceToPoint(eye)));
  }
  return head && largest > 0 ? WALL_PIXELS_PER_RADIAN / box.distanceToPoint(head) : largest;
}
