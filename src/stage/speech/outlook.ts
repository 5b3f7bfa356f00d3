import { Vector3, type Camera } from 'three';
import { wrapAngle } from '../../contracts/maths.ts';
import type { Box } from './layout.ts';

/** A place in the viewer's field, and its depth in metres. */
export interface Spot {
  x: number;
  y: number;
  depth: number;
}

/** The viewer's field as a plane on which one unit is about a radian. */
export interface Outlook {
  /** The part in which words are easily read, and the size of their letters. */
  view: Box;
  em: number;
  /** Null for a point behind the viewer. */
  spotOf(point: Vector3): Spot | null;
  /** A point on the flat card that faces the viewer at `card`. */
  pointAt(out: Vector3, card: Spot, across: number, up: number): Vector3;
}

/** The letters' size: at least this many CSS pixels, and this share of the height, which is what counts on a wall. */
const FLAT = { pixels: 17, share: 1 / 40, margin: 0.5 };
/** The band along the top and the bottom that a page's own buttons lie over: in CSS pixels, and at most as a share. */
const BARS = { pixels: 60, share: 0.1 };
/** A bubble's greatest width in ems, which a phone held upright must still have room for. */
const WIDEST = 18;
/** Radians. Letters of 1.6° are sharp in today's headsets, within the middle of their lenses. */
const HEADSET = { em: 0.028, halfWidth: 0.62, halfHeight: 0.46 };
/** Radians beyond the edge of a round view at which a speaker counts as behind the viewer. */
const OUT_OF_VIEW = 1.38;
const _point = new Vector3();

/** Square to the picture. The lens may be off its axis, as a wall's is. `pixels` is the picture's height. */
export function flatOutlook({ projectionMatrix, matrixWorld }: Camera, pixels: number): Outlook {
  const lens = projectionMatrix.elements;
  const [halfWidth, halfHeight] = [1 / lens[0], 1 / lens[5]];
  const em = Math.min(2 * halfHeight * Math.max(FLAT.pixels / pixels, FLAT.share), (2 * halfWidth) / WIDEST);
  const margin = FLAT.margin * em;
  const toCamera = matrixWorld.clone().invert();
  return {
    view: {
      x: lens[8] * halfWidth,
      y: lens[9] * halfHeight,
      halfWidth: halfWidth - margin,
      halfHeight: halfHeight * (1 - 2 * Math.min(BARS.pixels / pixels, BARS.share)),
    },
    em,
    spotOf(point) {
      const { x, y, z } = _point.copy(point).applyMatrix4(toCamera);
      return z < -0.1 ? { x: x / -z, y: y / -z, depth: -z } : null;
    },
    pointAt: (out, { x, y, depth }, across, up) =>
      out
        .set(x + across, y + up, -1)
        .multiplyScalar(depth)
        .applyMatrix4(matrixWorld),
  };
}

/** A direction's bearing, to the right of −z, and its height above the horizon, in radians. */
export const anglesOf = ({ x, y, z }: Vector3): [number, number] => [
  Math.atan2(x, -z),
  Math.atan2(y, Math.hypot(x, z)),
];

export function headsetOutlook({ matrixWorld }: Camera): Outlook {
  const [ahead, pitch] = anglesOf(_point.setFromMatrixColumn(matrixWorld, 2).negate());
  const view = { x: 0, y: pitch, halfWidth: HEADSET.halfWidth, halfHeight: HEADSET.halfHeight };
  return roundOutlook(new Vector3().setFromMatrixPosition(matrixWorld), ahead, view, HEADSET.em);
}

/**
 * Bearings from `ahead`, and heights. Cards are upright however the head is tilted, and as far off as the speaker, so
 * that the eyes need not change their focus.
 */
export function roundOutlook(eye: Vector3, ahead: number, view: Box, em: number): Outlook {
  return {
    view,
    em,
    spotOf(point) {
      const [bearing, y] = anglesOf(_point.subVectors(point, eye));
      const x = wrapAngle(bearing - ahead);
      return Math.abs(x - view.x) < view.halfWidth + OUT_OF_VIEW
        ? { x, y, depth: Math.max(0.5, _point.length()) }
        : null;
    },
    pointAt(out, { x, y, depth }, across, up) {
      const level = Math.cos(y) - up * Math.sin(y);
      const [sine, cosine] = [Math.sin(ahead + x), Math.cos(ahead + x)];
      out.set(level * sine + across * cosine, Math.sin(y) + up * Math.cos(y), across * sine - level * cosine);
      return out.multiplyScalar(depth).add(eye);
    },
  };
}
