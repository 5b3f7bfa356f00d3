import { clamp, floorDistance, headingTo, lerp, RADIANS_PER_DEGREE, wrapAngle } from '../../contracts/maths.ts';
import type { Vec3 } from '../../contracts/maths.ts';

/** Where a room is listened from and where its speakers stand, in one frame. */
export interface SpeakerPlan {
  ear: Vec3;
  speakers: Vec3[];
}

const TURN = 2 * Math.PI;
/** Speakers whose bearings differ by less than this stand one over another. */
const SAME_BEARING = 3 * RADIANS_PER_DEGREE;
/** Nearer the ear than this, over the floor, a sound spreads to all speakers, so that it never flips across the room. */
const MIDDLE_METRES = 0.6;

interface Column {
  bearing: number;
  /** From the lowest up. */
  speakers: { channel: number; elevation: number }[];
}

const elevationTo = (from: Readonly<Vec3>, to: Readonly<Vec3>): number =>
  Math.atan2(to[1] - from[1], floorDistance(from, to));
/** The second of two neighbours' share of the power, this far from the first to it. */
const powerAt = (u: number): number => Math.sin((clamp(u) * Math.PI) / 2) ** 2;

/** Gives each speaker's gain for a place: constant power between the neighbours on either side of it. */
export function speakerGains({ ear, speakers }: SpeakerPlan): (position: Readonly<Vec3>) => number[] {
  const columns: Column[] = [];
  speakers.forEach((speaker, channel) => {
    const bearing = headingTo(ear, speaker);
    let column = columns.find((other) => Math.abs(wrapAngle(other.bearing - bearing)) < SAME_BEARING);
    if (!column) columns.push((column = { bearing, speakers: [] }));
    column.speakers.push({ channel, elevation: elevationTo(ear, speaker) });
    column.speakers.sort((a, b) => a.elevation - b.elevation);
  });
  columns.sort((a, b) => a.bearing - b.bearing);

  return (position) => {
    const powers = speakers.map(() => 0);
    const bearing = headingTo(ear, position);
    const before = columns.findLast((column) => column.bearing <= bearing) ?? columns[columns.length - 1];
    const after = columns[(columns.indexOf(before) + 1) % columns.length];
    const beyond = (angle: number): number => (angle - before.bearing + TURN) % TURN;
    const share = powerAt(beyond(bearing) / (beyond(after.bearing) || TURN));
    fill(powers, before, 1 - share, elevationTo(ear, position));
    fill(powers, after, share, elevationTo(ear, position));
    const focus = clamp(floorDistance(ear, position) / MIDDLE_METRES);
    return powers.map((power) => Math.sqrt(lerp(1 / speakers.length, power, focus)));
  };
}

function fill(powers: number[], { speakers }: Column, power: number, elevation: number): void {
  const below = speakers.findLast((speaker) => speaker.elevation <= elevation) ?? speakers[0];
  const above = speakers[speakers.indexOf(below) + 1] ?? below;
  const share = powerAt((elevation - below.elevation) / (above.elevation - below.elevation || 1));
  powers[below.channel] += power * (1 - share);
  powers[above.channel] += power * share;
}
