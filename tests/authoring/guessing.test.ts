import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { guessBody } from '../../src/authoring/guessing/guess-body.ts';
import { wrapAngle } from '../../src/contracts/maths.ts';
import { boneLabels } from '../../src/expression/bones.ts';
import { sized } from '../support/sizes.ts';
import { buildRig, BUILDS, cycle, exported } from '../support/toy-rigs.ts';

const NEEDS = new Map(['Eat', 'Sit', 'Threaten'].map((name) => [name, false]).concat([['TailSwing', true]]));
async function guess(bones, options) {
  const { model } = await exported('toy.glb', buildRig(bones, options));
  return guessBody({ path: 'toy.glb', model, library: null, needs: NEEDS });
}

const SPELLINGS = {
  plain: (name) => name,
  prefixed: (name) => `mixamorig:${{ L: 'Left', R: 'Right' }[name.split('.')[1]] ?? ''}${name.split('.')[0]}`,
  numbered: (name, i) => `Bone.${String(i).padStart(3, '0')}`,
  repeated: () => 'Bone',
  nameless: () => '',
};
const EXPECTED = {
  dog: { legs: 4, tail: ['Tail1', 'Tail2', 'Tail3'], neck: ['Neck1', 'Neck2'] },
  person: { legs: 2, neck: ['Neck'], arms: ['Arm.L', 'Arm.R'] },
  beetle: { legs: 6, tail: ['Abdomen'] },
  worm: { legs: 0, tail: ['Tail1', 'Tail2', 'Tail3', 'Tail4'] },
  bird: { legs: 0, tail: ['Tail1', 'Tail2'], wings: ['Wing.L', 'Wing.R'], hovers: true },
};

describe.each(Object.keys(BUILDS))('a bare %s', (build) => {
  it('is read the same in any units, place, facing, bone axes and spelling', async () => {
    const bones = BUILDS[build];
    const ways = fc.record({
      facingDegrees: fc.constantFrom(0, 90, 180, -90, 40),
      unit: fc.constantFrom(0.01, 1, 2.54, 100),
      offset: fc.constantFrom([0, 0, 0], [3, -1, 2]),
      roll: fc.constantFrom(0, 0.7, 2),
      spelling: fc.constantFrom(...Object.keys(SPELLINGS)),
    });
    const property = fc.asyncProperty(ways, async (way) => {
      const rename = SPELLINGS[way.spelling];
      const body = await guess(bones, { ...way, rename });
      const namesIn = async (options) =>
        boneLabels((await exported('toy.glb', buildRig(bones, options))).model.skeleton);
      const [plain, spelt] = [await namesIn(way), await namesIn({ ...way, rename })];
      const nameOf = (name) => plain[spelt.indexOf(name)];

      const { legs, hovers = false, ...parts } = EXPECTED[build];
      expect(Math.abs(wrapAngle(((body.facingDegrees - way.facingDegrees) * Math.PI) / 180))).toBeLessThan(0.06);
      expect(nameOf(body.head)).toBe('Head');
      expect(Object.keys(body.legs)).toHaveLength(legs);
      for (const [part, names] of Object.entries(parts)) expect(body.parts[part]?.map(nameOf), part).toEqual(names);
      expect(body.hover > 0).toBe(hovers);
      const along = (axis) => bones.map(([, , , end]) => end[axis]);
      const metres =
        body.scale *
        way.unit *
        Math.max(...[0, 1, 2].map((axis) => Math.max(...along(axis)) - Math.min(...along(axis))));
      expect(metres).toBeGreaterThan(0.9);
      expect(metres).toBeLessThan(2.3);
    });
    await fc.assert(property, { seed: 5, numRuns: sized(8, 120) });
  });
});

it('hangs IK feet from their shins', async () => {
  const loose = ['Paw.L', 'Paw.R', 'Foot.L', 'Foot.R'];
  const body = await guess(BUILDS.dog, { loose });
  expect(body.attach).toEqual({ 'Paw.L': 'Forearm.L', 'Paw.R': 'Forearm.R', 'Foot.L': 'Shin.L', 'Foot.R': 'Shin.R' });
  expect(body.legs.hindLeft).toEqual(['Thigh.L', 'Shin.L', 'Foot.L']);
});

it('does not take long arms for legs', async () => {
  const hanging = ([name, parent, ...rest]) => {
    const drop = ([x, y, z]) =>
      Math.abs(x) > 0.2 ? [Math.sign(x) * 0.3, y - 2.05 * (Math.abs(x) - 0.18), z] : [x, y, z];
    return [name, parent, drop(rest[0]), drop(rest[1]), rest[2]];
  };
  const body = await guess(BUILDS.person.map(hanging));
  expect([Object.keys(body.legs), body.parts.arms]).toEqual([
    ['legLeft', 'legRight'],
    ['Arm.L', 'Arm.R'],
  ]);
});

describe('clips', () => {
  const sine = (phase) => Math.sin(2 * Math.PI * phase);
  const nod = (degrees) => cycle(1, (phase) => ({ Head: [degrees * sine(phase), 0, 0] }));
  const stride = (phase) => ({
    'Thigh.L': [25 * sine(phase), 0, 0],
    'Shin.L': [45 * Math.max(0, -sine(phase + 0.25)), 0, 0],
    'Thigh.R': [-25 * sine(phase), 0, 0],
    'Shin.R': [45 * Math.max(0, sine(phase + 0.25)), 0, 0],
  });

  it('are matched by their names, and those left over become mannerisms', async () => {
    const grazing = cycle(2, (phase) => ({ Hips: [20 * sine(phase / 2), 0, 0], Neck1: [80 * sine(phase / 2), 0, 0] }));
    const names = ['Rig|Dog_Idle', 'Idle_To_Sit', 'HitReact', 'Death', 'Howl', 'Growling at it', 'Walk'];
    const clips = { ...Object.fromEntries(names.map((name, i) => [name, nod(10 + i)])), Grazing: grazing };
    const { motions, mannerisms } = await guess(BUILDS.dog, { clips });
    expect(motions).toMatchObject({
      Stance: { clip: 'Dog_Idle', at: 0 },
      Idle: 'Dog_Idle',
      Eat: { clip: 'Grazing', at: 1 },
      Startle: { clip: 'HitReact' },
      Threaten: 'Growling at it',
      Sit: 'made',
      // No foot moves in the clip of that name.
      Walk: 'made',
    });
    expect(mannerisms).toEqual(['Howl']);
  });

  it.each([0, 1.4])('a walk with a name that says nothing is known by its feet, if it travels %f m', async (metres) => {
    const walk = cycle(1, (phase) => ({ ...stride(phase), shift: [0, 0, metres * phase] }));
    const { motions, gaits, mannerisms } = await guess(BUILDS.person, { clips: { 'mixamo.com': walk } });
    expect([motions.Walk, gaits.length, mannerisms]).toEqual(['mixamo.com', 1, []]);
  });

  it("a flier's only loop is its wingbeat", async () => {
    const beat = cycle(1, (phase) => ({ 'Wing.L': [0, 0, 30 * sine(phase)], 'Wing.R': [0, 0, -30 * sine(phase)] }));
    const { motions, gaits } = await guess(BUILDS.bird, { clips: { 'Take 001': beat } });
    expect([motions.Idle, gaits[0].node]).toEqual(['Take 001', 'Idle']);
  });
});

it('refuses a file with no mesh, and says how to export one', async () => {
  await expect(guess(BUILDS.dog, { mesh: false })).rejects.toThrow(/toy.glb: It has no mesh.*Selected Objects/);
});
