import { quat } from 'gl-matrix';
import type { Pose } from '../../cave/tracking.ts';
import type { Vec3 } from '../../contracts/maths.ts';

const SECONDS_PER_DAY = 86_400;
const BUTTONS_PER_WORD = 32;
const MAX_CONTROLS = 256;
/** How far the axes of a matrix with six decimals may be from unit length. */
const ROUNDING = 0.05;

/** In DTrack's own axes and millimetres. Its numbers may be NaN. */
export interface DtrackBody extends Pose {
  id: number;
  tracked: boolean;
}

export interface Flystick extends DtrackBody {
  buttons: boolean[];
  axes: number[];
}

export interface DtrackFrame {
  frame: number;
  /** Since midnight. */
  seconds: number | null;
  bodies: DtrackBody[];
  flysticks: Flystick[];
}

function numbersIn(text: string): number[] {
  return text.split(/\s+/).filter(Boolean).map(Number);
}

/** The counts that open a line, and the numbers in each pair of brackets after them. Null if one is left open. */
function groupsIn(text: string): { counts: number[]; groups: number[][] } | null {
  const [counts, ...groups] = text.split('[').map((part) => part.trim());
  if (!groups.every((group) => group.endsWith(']'))) return null;
  return { counts: numbersIn(counts), groups: groups.map((group) => numbersIn(group.slice(0, -1))) };
}

/** Of a matrix that is given column by column. What is no rotation gives zero, which no tracker's pose may have. */
function rotationOf(matrix: number[]): Pose['rotation'] {
  const rotation: Pose['rotation'] = [0, 0, 0, 0];
  if ([0, 3, 6].every((start) => Math.abs(Math.hypot(...matrix.slice(start, start + 3)) - 1) < ROUNDING))
    quat.normalize(rotation, quat.fromMat3(rotation, matrix));
  return rotation;
}

function bodyOf([[id, quality], place, matrix]: number[][]): DtrackBody | null {
  if (!Number.isInteger(id) || place.length < 3 || matrix.length !== 9) return null;
  return { id, tracked: quality >= 0, position: place.slice(0, 3) as Vec3, rotation: rotationOf(matrix) };
}

function flystickOf(groups: number[][]): Flystick | null {
  const [body, [, , buttonCount, axisCount], controls] = [bodyOf(groups), groups[0], groups[3]];
  const words = Math.ceil(buttonCount / BUTTONS_PER_WORD);
  if (!body || !(buttonCount >= 0 && buttonCount <= MAX_CONTROLS) || controls.length !== words + axisCount) return null;
  const isDown = (i: number): boolean =>
    ((controls[Math.floor(i / BUTTONS_PER_WORD)] >>> (i % BUTTONS_PER_WORD)) & 1) === 1;
  return { ...body, buttons: Array.from({ length: buttonCount }, (_, i) => isDown(i)), axes: controls.slice(words) };
}

/** The items of a line, each made of `size` groups. Null unless all that it counts are there and whole. */
function itemsIn<T>(text: string, size: number, read: (groups: number[][]) => T | null): T[] | null {
  const line = groupsIn(text);
  if (!line || line.groups.length !== size * (line.counts.at(-1) ?? NaN)) return null;
  const items = Array.from({ length: line.groups.length / size }, (_, i) =>
    read(line.groups.slice(size * i, size * (i + 1))),
  );
  return items.every((item) => item !== null) ? items : null;
}

/** Reads one datagram. Null if it is cut short or is not DTrack's. It never throws. */
export function decodeDtrack(datagram: Uint8Array): DtrackFrame | null {
  const lines = new Map<string, string>();
  for (const line of Buffer.from(datagram)
    .toString('latin1')
    .split(/[\r\n\0]+/)) {
    const [label] = line.split(/\s/, 1);
    lines.set(label, line.slice(label.length));
  }
  const [frame] = numbersIn(lines.get('fr') ?? '');
  const bodies = itemsIn(lines.get('6d') ?? '0', 3, bodyOf);
  const flysticks = itemsIn(lines.get('6df2') ?? '0', 4, flystickOf);
  if (!Number.isInteger(frame) || !bodies || !flysticks) return null;

  const [unixSeconds, microseconds] = numbersIn(lines.get('ts2') ?? '');
  const seconds = numbersIn(lines.get('ts') ?? '').at(0) ?? (unixSeconds % SECONDS_PER_DAY) + microseconds / 1e6;
  return { frame, seconds: Number.isFinite(seconds) ? seconds : null, bodies, flysticks };
}
