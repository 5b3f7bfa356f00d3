// A snapshot as it travels: MessagePack with single floats, and lists in place of the keys that would repeat.
// Each one stands alone, so that any may be skipped.
import { Decoder, Encoder } from '@msgpack/msgpack';
import type { Vec3 } from '../contracts/maths.ts';
import type { Motion } from '../contracts/motion.ts';
import type { CreatureSnapshot, PropSnapshot } from '../contracts/snapshot.ts';
import type { EditionSnapshot } from '../simulation/messages.ts';

const encoder = new Encoder({ forceFloat32: true, ignoreUndefined: true });
const decoder = new Decoder();

type Cast = Pick<EditionSnapshot, 'creatures' | 'props'>;
type Packed<T, Keys extends keyof T> = Omit<T, Keys>;

type PackedMotion = [
  position: Vec3,
  lift: number,
  heading: number,
  pitch: number,
  roll: number,
  size: number,
  chains: [serial: number, node: number, weight: number, share: number][][],
  /** Many additives have the same gains, which are sent once. */
  gains: number[][],
  additives: [node: number, weight: number, gains: number][],
  feet: [position: Vec3, normal: Vec3, heading: number, air: number, grip: number][],
];
type PackedCreature = [
  id: string,
  motion: PackedMotion,
  head: Vec3,
  spine: CreatureSnapshot['hide']['spine'],
  radius: number,
  rest: Packed<CreatureSnapshot, 'id' | 'motion' | 'head' | 'hide'>,
];
type PropKeys = ['id', 'position', 'rotation', 'size', 'holder', 'hot', 'workedAt'];
type ValuesOf<Keys extends (keyof PropSnapshot)[]> = { [I in keyof Keys]: PropSnapshot[Keys[I]] };
type PackedProp = [...ValuesOf<PropKeys>, rest: Packed<PropSnapshot, PropKeys[number]>];
type PackedCast = [creatures: PackedCreature[], props: PackedProp[]];
type PackedSnapshot = [
  rest: Packed<EditionSnapshot, 'creatures' | 'props' | 'former'>,
  cast: PackedCast,
  former: [edition: number, cast: PackedCast] | null,
];

export function packSnapshot({ creatures, props, former, ...rest }: EditionSnapshot): Uint8Array {
  const cast = packCast({ creatures, props });
  return encoder.encode([rest, cast, former ? [former.edition, packCast(former)] : null] satisfies PackedSnapshot);
}

export function unpackSnapshot(bytes: Uint8Array): EditionSnapshot {
  const [rest, cast, former] = decoder.decode(bytes) as PackedSnapshot;
  return { ...rest, ...unpackCast(cast), ...(former && { former: { edition: former[0], ...unpackCast(former[1]) } }) };
}

function packCast({ creatures, props }: Cast): PackedCast {
  return [
    creatures.map(({ id, motion, head, hide, ...rest }) => [
      id,
      packMotion(motion),
      head,
      hide.spine,
      hide.radius,
      rest,
    ]),
    props.map(({ id, position, rotation, size, holder, hot, workedAt, ...rest }) => {
      return [id, position, rotation, size, holder, hot, workedAt, rest];
    }),
  ];
}

function unpackCast([creatures, props]: PackedCast): Cast {
  return {
    creatures: creatures.map(([id, motion, head, spine, radius, rest]) => {
      return { id, motion: unpackMotion(motion), head, hide: { spine, radius }, ...rest };
    }),
    props: props.map(([id, position, rotation, size, holder, hot, workedAt, rest]) => {
      return { id, position, rotation, size, holder, hot, workedAt, ...rest };
    }),
  };
}

function packMotion({ position, lift, heading, pitch, roll, size, chains, additives, feet }: Motion): PackedMotion {
  const distinct: number[][] = [];
  const indexOf = (gains: number[]): number => {
    const index = distinct.findIndex((known) => known.every((gain, chain) => gain === gains[chain]));
    return index < 0 ? distinct.push(gains) - 1 : index;
  };
  return [
    position,
    lift,
    heading,
    pitch,
    roll,
    size,
    chains.map((terms) => terms.map(({ serial, node, weight, share }) => [serial, node, weight, share])),
    distinct,
    additives.map(({ node, weight, gains }) => [node, weight, indexOf(gains)]),
    feet.map((foot) => [foot.position, foot.normal, foot.heading, foot.air, foot.grip]),
  ];
}

function unpackMotion(packed: PackedMotion): Motion {
  const [position, lift, heading, pitch, roll, size, chains, distinct, additives, feet] = packed;
  return {
    position,
    lift,
    heading,
    pitch,
    roll,
    size,
    chains: chains.map((terms) => terms.map(([serial, node, weight, share]) => ({ serial, node, weight, share }))),
    additives: additives.map(([node, weight, gains]) => ({ node, weight, gains: [...distinct[gains]] })),
    feet: feet.map(([position, normal, heading, air, grip]) => ({ position, normal, heading, air, grip })),
  };
}
