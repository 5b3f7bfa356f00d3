import { quat, vec3 } from 'gl-matrix';
import { METRES_PER_UNIT, type Marker, type TrackerFrame, type Turn } from '../../cave/sensor-schema.ts';
import type { Pose } from '../../cave/tracking.ts';
import { RADIANS_PER_DEGREE, type Vec3 } from '../../contracts/maths.ts';

/** In a tracker's own units and axes, and not yet checked. Some trackers give no rotation. */
export interface RawPose {
  position: Vec3;
  rotation: Pose['rotation'] | null;
}

const SHORTEST_QUATERNION = 0.1;

export function isSound({ position, rotation }: RawPose): boolean {
  const length = rotation ? Math.hypot(...rotation) : 1;
  return [...position, length].every(Number.isFinite) && length > SHORTEST_QUATERNION;
}

function rotationOf({ turnDegrees, tiltDegrees, rollDegrees }: Turn): Pose['rotation'] {
  const rotation: Pose['rotation'] = [0, 0, 0, 1];
  quat.rotateY(rotation, rotation, turnDegrees * RADIANS_PER_DEGREE);
  quat.rotateX(rotation, rotation, tiltDegrees * RADIANS_PER_DEGREE);
  quat.rotateZ(rotation, rotation, rollDegrees * RADIANS_PER_DEGREE);
  return rotation;
}

function unitAlong(axis: string, sign = 1): Vec3 {
  const unit: Vec3 = [0, 0, 0];
  unit['xyz'.indexOf(axis.slice(-1))] = axis.startsWith('-') ? -sign : sign;
  return unit;
}

/** Gives the function that takes a marker's sound pose to that of the nose, or the wand's tip, in the room's frame. */
export function intoRoom(frame: TrackerFrame, marker: Marker): (raw: RawPose) => Pose {
  const rows = [unitAlong(frame.axes.right), unitAlong(frame.axes.up), unitAlong(frame.axes.forward, -1)];
  // A mirror, which left-handed axes are, also reverses the sense of every turn.
  const handedness = vec3.dot(rows[0], vec3.cross([0, 0, 0], rows[1], rows[2]));
  const onOurAxes = ([x, y, z]: readonly number[], scale: number): Vec3 =>
    rows.map((row) => scale * vec3.dot(row, [x, y, z])) as Vec3;
  const [frameTurn, markerTurn] = [rotationOf(frame), rotationOf(marker)];

  return (raw) => {
    const rotation: Pose['rotation'] = [0, 0, 0, 1];
    if (raw.rotation) {
      quat.normalize(rotation, [...onOurAxes(raw.rotation, handedness), raw.rotation[3]]);
      quat.multiply(rotation, frameTurn, rotation);
    }
    quat.multiply(rotation, rotation, markerTurn);
    const position = onOurAxes(raw.position, METRES_PER_UNIT[frame.units]);
    vec3.add(position, vec3.transformQuat(position, position, frameTurn), frame.origin);
    vec3.add(position, position, vec3.transformQuat([0, 0, 0], marker.offset, rotation));
    return { position, rotation };
  };
}
