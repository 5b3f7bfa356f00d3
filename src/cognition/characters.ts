import { vec3 } from 'gl-matrix';
import { floorDistance, headingTo, RADIANS_PER_DEGREE, wrapAngle, type Vec3 } from '../contracts/maths.ts';
import { earOf, KINDS, whereabouts, type Kind, type Percept } from '../contracts/percepts.ts';
import type { Self } from '../contracts/requests.ts';

/** One creature's private view of a visitor, another creature or a thing. */
export interface Character {
  id: string;
  kind: Kind;
  seen: boolean;
  /** Seconds since it was last seen, heard or felt. */
  lostFor: number;
  /** Where its head and the middle of its body were last known, or guessed, to be. */
  position: Vec3;
  centre: Vec3;
  /** The part of it that draws the eye. */
  lookAt: Vec3;
  /** From 0, new, to 1, studied enough for now. */
  familiarity: number;
  /** Peaks since the last cycle. */
  salience: number;
  features: number[];
  /** For each reflex, the fading magnitude with which it set that off. */
  provoked: number[];
}

export const MAX_CHARACTERS = 32;
/** Seconds. */
const FORGETS = { familiarity: 70, provocation: 12 };
/** A sound within this angle of where someone was last known to be is taken to come from there. */
const SAME_PLACE = Math.cos(15 * RADIANS_PER_DEGREE);
const NEVER_SEEN = 1e6;

/** Takes in one step's percepts. A source enters the dictionary once it can be placed. */
export function notice(characters: Character[], percepts: readonly Percept[], reflexCount: number, self: Self): void {
  for (const percept of percepts) {
    let character = characters.find(({ id }) => id === percept.id);
    if (percept.seen || percept.bearing) {
      character ??= meet(characters, percept, reflexCount);
      locate(character, percept, self);
    }
    if (!character) continue;
    character.salience = Math.max(character.salience, percept.salience);
    const { features } = character;
    percept.values.forEach((value, i) => void (Math.abs(value) > Math.abs(features[i]) && (features[i] = value)));
  }
}

function meet(characters: Character[], { id, kind, values }: Percept, reflexCount: number): Character {
  if (characters.length === MAX_CHARACTERS)
    characters.splice(characters.indexOf(characters.reduce((a, b) => (b.lostFor > a.lostFor ? b : a))), 1);
  const character: Character = {
    id,
    kind,
    seen: false,
    lostFor: NEVER_SEEN,
    position: [0, 0, 0],
    centre: [0, 0, 0],
    lookAt: [0, 0, 0],
    familiarity: 0,
    salience: 0,
    features: values.map(() => 0),
    provoked: Array<number>(reflexCount).fill(0),
  };
  characters.push(character);
  return character;
}

function locate(character: Character, percept: Percept, self: Self): void {
  const { position, centre, lookAt } = character;
  if (percept.seen) {
    vec3.copy(position, percept.position);
    vec3.copy(centre, percept.centre);
    vec3.copy(lookAt, (percept.handStandsOut && percept.hand) || position);
  } else if (percept.bearing) {
    const known = vec3.normalize([0, 0, 0], vec3.subtract([0, 0, 0], position, earOf(self)));
    if (character.lostFor >= NEVER_SEEN || vec3.dot(known, percept.bearing) < SAME_PLACE) {
      for (const point of [position, centre, lookAt]) vec3.copy(point, whereabouts(percept, self) as Vec3);
    }
  }
  character.seen = percept.seen;
  character.lostFor = 0;
}

/** Lets a cycle's time pass, and starts its peaks afresh. */
export function age(characters: Character[], dt: number): void {
  const [familiar, provoked] = [Math.exp(-dt / FORGETS.familiarity), Math.exp(-dt / FORGETS.provocation)];
  for (const character of characters) {
    character.lostFor += dt;
    character.familiarity *= familiar;
    character.provoked.forEach((magnitude, i, all) => (all[i] = magnitude < 1e-4 ? 0 : magnitude * provoked));
    character.seen = false;
    character.salience = 0;
    character.features.fill(0);
  }
}

const PLAIN_MEASURES = [...KINDS, 'seen', 'lostFor', 'distance', 'angleDegrees', 'familiarity', 'salience'];

/** The numbers by which a role filters and scores characters, in the order in which `measure` writes them. */
export function measuresOf(features: readonly string[], reflexes: readonly string[]): string[] {
  return [...PLAIN_MEASURES, ...features, ...reflexes.map((name) => `reflex.${name}`)];
}

export function measure(out: number[], character: Character, self: Self): number[] {
  const { kind, seen, lostFor, centre, familiarity, salience, features, provoked } = character;
  const angle = Math.abs(wrapAngle(headingTo(self.position, centre) - self.heading)) / RADIANS_PER_DEGREE;
  out.length = 0;
  for (const each of KINDS) out.push(Number(kind === each));
  out.push(
    Number(seen),
    lostFor,
    floorDistance(self.position, centre),
    angle,
    familiarity,
    salience,
    ...features,
    ...provoked,
  );
  return out;
}
