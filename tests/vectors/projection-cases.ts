import { mat4, vec4 } from 'gl-matrix';
import { eyeDistance, eyeMatrix, eyePosition, offAxisFrustum } from '../../src/cave/projection.ts';
import { projectionMatrix, wallFrame } from '../../src/cave/projection.ts';

/** Through the same two matrices that a wall's camera is given. */
function seenFrom(eye, { wall: corners, near, far, points }) {
  const wall = wallFrame(corners);
  const frustum = offAxisFrustum(wall, eye, near, far);
  const result = { eyeDistance: eyeDistance(wall, eye), valid: frustum !== null };
  if (!frustum) return result;
  const toClip = mat4.multiply([], projectionMatrix(frustum), mat4.invert([], eyeMatrix(wall, eye)));
  const ndc = points.map((point) => {
    const [x, y, z, w] = vec4.transformMat4([], [...point, 1], toClip);
    return w > 0 ? [x / w, y / w, z / w] : null;
  });
  return { ...result, frustumLRBT: [frustum.left, frustum.right, frustum.bottom, frustum.top], ndc };
}

export function project(input) {
  if (!input.head) return [seenFrom(input.eye, input)];
  const head = { position: input.head.position, rotation: input.head.quaternion };
  const [left, right] = ['left', 'right'].map((side) => eyePosition(head, side, input.eyeSeparation));
  return [{ left: { eye: left, ...seenFrom(left, input) }, right: { eye: right, ...seenFrom(right, input) } }];
}

/** The projection file, in the shape of the models' files. Its other lists are corners that the importers must give. */
export function asCases({ mono, stereo }) {
  const cases = [...mono, ...stereo].map(({ name, expected, ...input }) => ({ name, input, expected }));
  return { model: 'projection', tolerance: 1e-6, cases };
}
