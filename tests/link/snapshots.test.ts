// `takeSnapshot` and `mixMotion`, which work on plain objects at full precision, are the oracles here.
import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { clap, MOST_BITS_PER_SECOND, visitHerd, walkRound, worstSecond } from '../../bench/herd-visit.ts';
import { floorDistance } from '../../src/contracts/maths.ts';
import { MAX_COORDINATE } from '../../src/contracts/schema-parts.ts';
import { readMotion } from '../../src/contracts/motion-record.ts';
import { copyMotion } from '../../src/expression/motion.ts';
import { createPosedBody, poseBody } from '../../src/expression/pose-body.ts';
import { BitReader, BitWriter, HIGHEST_ORDER } from '../../src/link/packing/bits.ts';
import { KEPT_SAMPLES } from '../../src/link/packing/unpacker.ts';
import { SnapshotPacker, SnapshotUnpacker } from '../../src/link/snapshot-bytes.ts';
import { createSimulation, receive, step, takeSnapshot } from '../../src/simulation/index.ts';
import { speciesOf } from '../../src/simulation/scene.ts';
import { createSpan, headOf, mixSpan, placeOf, spanOf } from '../../src/stage/spans.ts';
import { mixMotion } from '../support/plain/mixing.ts';
import { sized } from '../support/sizes.ts';
import { bundledScene } from '../support/worlds.ts';

/**
 * As docs/reference/snapshots.md states them: of any number that is sent, and of a posed bone's place in metres. In a leg that is
 * all but straight, a knee moves up to eleven times as far as its hip does.
 */
const ERRORS = {
  near: { number: 2 ** -13, bone: 0.001, knee: 0.004 },
  far: { number: 2 ** -11, bone: 0.004, knee: 0.016 },
};
const runs = { seed: 7, numRuns: sized(40, 2000) };

const asPlain = (value) => JSON.parse(JSON.stringify(value));

/** The largest difference between two numbers in the same place; infinite if anything else differs. */
function gapBetween(a, b) {
  if (typeof a === 'number' && typeof b === 'number') return Math.abs(a - b);
  if (!a || !b || typeof a !== 'object') return a === b ? 0 : Infinity;
  let gap = Object.keys(a).length === Object.keys(b).length ? 0 : Infinity;
  for (const key in a) gap = Math.max(gap, gapBetween(a[key], b[key]));
  return gap;
}

it('reads back any whole numbers that were written, at any order', () => {
  const numbers = fc.array(fc.tuple(fc.oneof(fc.integer(), fc.integer({ min: -9, max: 9 })), fc.nat(HIGHEST_ORDER)));
  const writer = new BitWriter();
  fc.assert(
    fc.property(numbers, (all) => {
      for (const [value, order] of all) writer.number(value, order);
      const reader = new BitReader(writer.finish());
      expect(all.map(([, order]) => [reader.number(order), order])).toEqual(all);
    }),
    {
      ...runs,
      examples: [[Array.from({ length: 2000 }, (_, i) => [((1 << (i % 32)) - (i & 32 ? 1 : 0)) | 0, i % 21])]],
    },
  );
});

it('carries any motion, at any size and place and after years of walking, and blends two as plain objects are blended', () => {
  const within = (min, max) => fc.double({ min, max, noNaN: true });
  const listOf = (each, length) => fc.array(each, { minLength: length, maxLength: length });
  const weight = fc.oneof(within(-2, 2), within(-1e7, 1e7));
  const term = fc.record({ serial: fc.nat(12), node: fc.constant(0), weight, share: within(0, 1) });
  const terms = fc
    .uniqueArray(term, { selector: ({ serial }) => serial, maxLength: 9 })
    .map((all) => all.toSorted((a, b) => a.serial - b.serial).map((each) => ({ ...each, node: each.serial - 1 })));
  const gains = fc.oneof(fc.constant([1, 1, 1]), fc.constant([0.3, 0.3, 1]), listOf(within(0, 1), 3));
  const [place, angle, share] = [listOf(within(-MAX_COORDINATE, MAX_COORDINATE), 3), within(-1.5, 1.5), within(0, 1)];
  const foot = fc.record({
    position: place,
    normal: fc.constant([0, 0.8, 0.6]),
    heading: angle,
    air: share,
    grip: share,
  });
  const motion = fc.record({
    ...{ position: place, lift: share, heading: angle, pitch: angle, roll: angle, size: within(0.05, 20) },
    chains: fc.tuple(terms, terms, fc.boolean()).map(([first, last, isAlike]) => [first, isAlike ? first : last, last]),
    additives: listOf(fc.record({ weight: fc.oneof(within(-90, 90), weight), gains }), 4).map((all) =>
      all.map((each, node) => ({ node, ...each })),
    ),
    feet: listOf(foot, 2),
  });
  fc.assert(
    fc.property(
      listOf(motion, 4),
      fc.nat(16).map((n) => n / 16),
      (motions, u) => {
        const body = { motion: null, head: [0, 1, 0], locomotion: { footprint: { ahead: 1, behind: 1, radius: 1 } } };
        const creatures = [{ id: 'any', body, detail: { isFar: false, steps: 0 } }];
        const [packer, unpacker] = [new SnapshotPacker(), new SnapshotUnpacker()];
        const [from, to] = motions
          .map((each, at) => {
            body.motion = each;
            const simulation = {
              step: 2 ** 32 - 2 + at,
              creatures,
              things: [],
              visitors: [],
              contacts: [],
              sounds: [],
            };
            const snapshot = unpacker.unpack(packer.pack(simulation));
            expect(gapBetween(snapshot.creatures[0].motion, each)).toBeLessThanOrEqual(ERRORS.near.number);
            return snapshot;
          })
          .slice(-2);
        const mixed = readMotion(mixSpan(spanOf(createSpan(), { from, to, u, step: from.step + u }, 0)), 0);
        const plain = mixMotion(copyMotion(motions[2]), motions[2], motions[3], u);
        expect(gapBetween(mixed, plain)).toBeLessThan(2 * ERRORS.near.number);
      },
    ),
    runs,
  );
});

it('sends all that a snapshot has', async () => {
  const simulation = createSimulation(await bundledScene('garden'), { seed: 1 });
  const [packer, unpacker] = [new SnapshotPacker(), new SnapshotUnpacker()];
  for (let i = 0; i < sized(56, 3000); i++) {
    receive(simulation, walkRound('v', [0, 0, 0], i));
    if (i % 200 === 40) receive(simulation, clap('v'));
    if (i === 20) simulation.creatures[1].bubble = { text: 'Hola', line: 'Hola', silentFor: 0 };
    if (i === 30) simulation.things[0].holder = { creature: simulation.creatures[0].id };
    step(simulation);
    const former = i === 50 ? { simulation, edition: 1 } : undefined;
    const { lags, ...arrived } = unpacker.unpack(packer.pack(simulation, { edition: i < 50 ? 1 : 2, former }));
    const { creatures, props, ...rest } = takeSnapshot(simulation);
    const plain = { ...rest, creatures, props, edition: i < 50 ? 1 : 2 };
    if (former) plain.former = { edition: 1, creatures, props, lags };
    // A hide is worked out from several numbers.
    expect(gapBetween(asPlain(arrived), asPlain(plain)), `step ${i}`).toBeLessThan(3 * ERRORS.near.number);
    expect(lags.every((lag) => lag === 0)).toBe(true);
  }
});

describe('a herd with eight visitors spread through it, which starts as one', () => {
  const [CLAP, LAST] = sized([18, 50], [300, 900]);
  const JOINS = CLAP + 5;
  const bytes = [];
  const seen = { startled: 0, planted: 0, footsteps: 0, unsent: 0, changes: 0, loadLag: 0 };
  const worst = { near: { number: 0, bone: 0, knee: 0 }, far: { number: 0, bone: 0, knee: 0 }, load: 0 };
  const faults = { slid: [], late: [], jumped: [], held: [], disagreed: [], lostSounds: [] };
  const shares = { near: { sent: 0, steps: 0 }, far: { sent: 0, steps: 0 } };
  let old;

  beforeAll(async () => {
    const simulation = createSimulation(await bundledScene('herd'), { seed: 1 });
    const { creatures } = simulation;
    const { rig } = speciesOf(simulation.scene, creatures[0]);
    const stepVisit = visitHerd(simulation, CLAP);
    const [packer, early, late] = [new SnapshotPacker(), new SnapshotUnpacker(), new SnapshotUnpacker()];
    const [here, there, span] = [createPosedBody(rig), createPosedBody(rig), createSpan()];
    const known = creatures.map(() => ({ drawn: null, feet: [], isFar: false }));
    let [last, lastLate, carrier] = [];

    /** Where visitors start counts as one. */
    const metresToVisitors = ({ body }) =>
      Math.min(
        ...[simulation.scene.visitor, ...simulation.visitors.map(({ head }) => head)].map(({ position }) =>
          floorDistance(position, body.head),
        ),
      );

    function noteErrors({ body, detail }, sample) {
      const errors = worst[detail.isFar ? 'far' : 'near'];
      errors.number = Math.max(errors.number, gapBetween(sample.motion, copyMotion(body.motion)));
      poseBody(here, rig, body.motion);
      poseBody(there, rig, sample.motion);
      here.matrices.forEach((matrix, bone) => {
        const metres = Math.hypot(...[12, 13, 14].map((at) => matrix[at] - there.matrices[bone][at]));
        const what = rig.legs.some(({ lower }) => lower === bone) ? 'knee' : 'bone';
        errors[what] = Math.max(errors[what], metres);
      });
    }

    function noteFeet({ id, body }, sample, { feet }) {
      body.motion.feet.forEach(({ position }, leg) => {
        const now = { truly: [...position], sent: sample.motion.feet[leg].position };
        const isPlanted = feet[leg] && gapBetween(feet[leg].truly, now.truly) === 0;
        seen.planted += Number(isPlanted ?? 0);
        if (isPlanted && gapBetween(feet[leg].sent, now.sent) > 0) faults.slid.push(id);
        feet[leg] = now;
      });
    }

    /** The instant of a body's life that is drawn, through one step. */
    function noteTime({ id, body }, index, from, to) {
      const [start, middle, end] = [0, 0.5, 1].map((u) => {
        spanOf(span, { from, to, u, step: from.step + u }, index);
        return span.fromStamp + span.u * (span.toStamp - span.fromStamp);
      });
      const { drawn } = known[index];
      known[index].drawn = end;
      const where = `${id} at step ${to.step}`;
      if (body.reaction && body.reaction.elapsed < 0.2) return void (end === to.step || faults.late.push(where));
      const halves = [middle - start, end - middle];
      if (Math.abs(start - (drawn ?? start)) > 1e-9 || Math.max(...halves) > 0.625 + 1e-9) faults.jumped.push(where);
      // Those that are far from the first step have had no time to fall behind.
      if (to.step > 8 && Math.min(...halves) < 0.375 - 1e-9) faults.held.push(where);
    }

    function compareWalls(index, blends) {
      const [a, b] = blends.map((blend) => {
        spanOf(span, { ...blend, u: 0.3, step: blend.from.step + 0.3 }, index);
        const record = mixSpan(span);
        return [
          ...record.subarray(0, record[0]),
          ...placeOf(new Float64Array(5), span),
          ...headOf(new Float64Array(4), span),
        ];
      });
      if (gapBetween(a, b) > 0) faults.disagreed.push(index);
    }

    while (simulation.step < LAST) {
      stepVisit();
      // Nothing lies about so far off, so one is handed its load.
      carrier ??= creatures.reduce((a, b) => (metresToVisitors(b) > metresToVisitors(a) ? b : a));
      if (simulation.step === 1) simulation.things[0].holder = { creature: carrier.id };
      const packed = packer.pack(simulation);
      if (last) bytes.push(packed.length);
      const now = early.unpack(packed);
      const nowLate = now.step >= JOINS && late.unpack(now.step === JOINS ? early.whole() : packed);
      creatures.forEach((creature, i) => {
        const [sample, { detail, body }] = [now.creatures[i], creature];
        const isSent = sample !== last?.creatures[i];
        const share = shares[detail.isFar ? 'far' : 'near'];
        if (!body.reaction) Object.assign(share, { sent: share.sent + Number(isSent), steps: share.steps + 1 });
        if (isSent && i % sized(5, 1) === 0)
          for (const note of [noteErrors, noteFeet]) note(creature, sample, known[i]);
        if (last) noteTime(creature, i, last, now);
        if (last && detail.isFar !== known[i].isFar) seen.changes++;
        known[i].isFar = detail.isFar;
        if (lastLate && (now.step < JOINS + 4 || now.step === LAST))
          compareWalls(i, [
            { from: last, to: now },
            { from: lastLate, to: nowLate },
          ]);
      });
      seen.startled = Math.max(seen.startled, creatures.filter(({ body }) => body.reaction).length);
      const audible = simulation.sounds.filter(
        (cue) => cue.type !== 'footstep' || !creatures[cue.creature].detail.isFar,
      );
      if (gapBetween(audible, now.sounds) > 1e-4) faults.lostSounds.push(now.step);
      if (now.step > 8 && now.step < CLAP && carrier.detail.isFar) {
        const drawn = headOf(
          new Float64Array(4),
          spanOf(span, { from: now, to: now, u: 0, step: now.step }, creatures.indexOf(carrier)),
        );
        const { head, mouth } = carrier.body;
        const gaps = now.props[0].position.map((value, axis) => value - drawn[axis] - (mouth[axis] - head[axis]));
        worst.load = Math.max(worst.load, Math.hypot(...gaps));
        seen.loadLag = Math.max(seen.loadLag, now.lags[creatures.indexOf(carrier)]);
      }
      seen.footsteps += now.sounds.filter(({ type }) => type === 'footstep').length;
      seen.unsent += simulation.sounds.length - now.sounds.length;
      if (now.step === LAST - KEPT_SAMPLES + 2) old = { snapshot: now, was: now.creatures.map((each) => each.step) };
      [last, lastLate] = [now, nowLate];
    }
  }, 600_000);

  it('takes under 5 Mbit/s in its worst second', () => {
    expect(seen.startled).toBeGreaterThan(250);
    expect(worstSecond(bytes)).toBeLessThan(MOST_BITS_PER_SECOND);
  });

  it('is posed within the stated errors, and no planted foot moves at all', () => {
    for (const range of ['near', 'far'])
      for (const what of ['number', 'bone', 'knee']) {
        expect(worst[range][what], `${range} ${what}`).toBeLessThanOrEqual(ERRORS[range][what]);
        expect(worst[range][what]).toBeGreaterThan(0);
      }
    expect(seen.planted).toBeGreaterThan(1000);
    expect(faults.slid).toEqual([]);
  });

  it('has its far creatures sent a third as often, and every sound but their footsteps', () => {
    expect(shares.far.sent / shares.far.steps).toBeLessThan(0.36);
    expect(shares.near.sent / shares.near.steps).toBeGreaterThan(0.85);
    expect(Math.min(seen.footsteps, seen.unsent)).toBeGreaterThan(0);
    expect(faults.lostSounds).toEqual([]);
  });

  it('moves within a quarter of its true speed between near and far, and shows each startle on time', () => {
    expect(seen.changes).toBeGreaterThan(20);
    expect({ jumped: faults.jumped, held: faults.held, late: faults.late }).toEqual({ jumped: [], held: [], late: [] });
  });

  it('has what a far one carries in its mouth as that is drawn', () => {
    expect(seen.loadLag).toBeGreaterThan(0);
    expect(worst.load).toBeLessThan(1e-4);
  });

  it('is the same to the last bit on a wall that joins in the middle of the startle', () => {
    expect(faults.disagreed).toEqual([]);
  });

  it('stays readable for as long as a display keeps a snapshot', () => {
    expect(old.snapshot.creatures.map((each) => each.step)).toEqual(old.was);
  });
});
