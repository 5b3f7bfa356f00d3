import fc from 'fast-check';
import { expect, it } from 'vitest';
import { recollector } from '../support/recollections.ts';
import { sized } from '../support/sizes.ts';

const when = { who: 'focus', concept: 'happy', atLeast: 0.5 };
const speed = { who: 'toy', concept: 'speed' };
const facts = ['position', 'speed', 'present'];
const WINDOW = 2;
const recollections = {
  frameAt: { query: 'frameAt', ...speed, secondsAgo: 7.5 },
  presentAt: { query: 'presentAt', secondsAgo: 650 },
  history: { query: 'history', ...speed, seconds: 40, secondsAgo: 580 },
  mean: { query: 'mean', ...speed, when },
  interpolate: { query: 'interpolate', ...speed, secondsAgo: 3.25 },
  extrapolate: { query: 'extrapolate', ...speed, secondsAhead: 1 },
  common: { query: 'common', when, about: 'toy', facts, agreement: 0.3 },
  required: { query: 'required', when, about: 'toy', facts, window: WINDOW, agreement: 0.5, lacking: false },
  always: { query: 'required', when, about: 'toy', facts, window: WINDOW, lacking: false },
  after: { query: 'after', when, who: 'toy', facts, window: WINDOW },
  outcomes: { query: 'outcomes', doing: 'beg', about: 'toy', facts, window: WINDOW },
};

const sum = (values) => values.reduce((a, b) => a + b, 0);
const average = (values) => (values.length > 0 ? sum(values) / values.length : undefined);
const isHappy = ({ ann }) => ann?.happy >= 0.5;

/** The value of each query, straight from its definition. */
function slowValues(frames, now) {
  const samples = frames
    .filter(({ ball }) => ball?.speed !== undefined)
    .map((frame) => ({ ...frame, v: frame.ball.speed }));
  const at = (t) => frames.findLast(({ time }) => time <= t);
  const [a, b] = [samples.findLast(({ time }) => time < now - 3.25), samples.find(({ time }) => time > now - 3.25)];
  const last = samples.slice(-5).map(({ time, v }) => [time - now - 1, v]);
  const [t, v, tt, tv] = [([x]) => x, ([, y]) => y, ([x]) => x * x, ([x, y]) => x * y].map((f) => sum(last.map(f)));
  return {
    frameAt: at(now - 7.5)?.ball?.speed,
    presentAt: at(now - 650) && [at(now - 650).ann, at(now - 650).ball].filter(Boolean).length,
    history: average(samples.filter(({ time }) => time >= now - 620 && time <= now - 580).map((s) => s.v)),
    mean: average(samples.filter(isHappy).map((s) => s.v)),
    interpolate: a && b && a.v + ((b.v - a.v) * (now - 3.25 - a.time)) / (b.time - a.time),
    extrapolate: last.length > 1 && last.at(-1)[0] >= -2 ? (v * tt - t * tv) / (last.length * tt - t * t) : undefined,
  };
}

/** The share of each query's best fact. A fact gives undefined for a frame with no data. */
function slowShares(frames, now) {
  const all = [
    ({ ball }) => ball !== undefined,
    ...[0, 1, 2].flatMap((n) => [({ ball }) => ball && ball.x === n, ({ ball }) => ball && ball.speed === n]),
  ].filter((fact) => frames.some((frame) => fact(frame) === false));
  const latest = (fact, before) =>
    frames
      .filter(({ time }) => time < before)
      .map(fact)
      .findLast((is) => is !== undefined);
  const onsets = (holds) =>
    frames.filter((frame, i) => i > 0 && holds(frame) && !holds(frames[i - 1])).map(({ time }) => time);
  const between = (from, to) => frames.filter(({ time }) => time >= from && time <= to);
  const best = (candidates, occasions, agreement, counts = () => true) =>
    candidates
      .map((fact) => {
        const telling = occasions.filter((occasion) => occasion.some((frame) => fact(frame) !== undefined));
        const support = telling.filter((occasion) => occasion.some(fact) && counts(fact, occasion)).length;
        return { support, share: support / telling.length };
      })
      .filter(({ support, share }) => support > 0 && share >= agreement)
      .sort((p, q) => q.support - p.support || q.share - p.share)[0]?.share;
  const following = (holds) => {
    const occasions = onsets(holds).flatMap((t) => (t + WINDOW <= now ? [between(t, t + WINDOW)] : []));
    return best(all, occasions, 0, (fact, [{ time }]) => !latest(fact, time));
  };
  const beforeHappy = onsets(isHappy).map((t) => between(t - WINDOW, t - 1));
  return {
    common: best(
      all.filter((fact) => !latest(fact, Infinity)),
      frames.filter(isHappy).map((frame) => [frame]),
      0.3,
    ),
    required: best(all, beforeHappy, 0.5),
    always: best(all, beforeHappy, 1),
    after: following(isHappy),
    outcomes: following(({ begs }) => begs),
  };
}

it('answers as a plain log of the last 600 frames and 600 events does, before and after the rings wrap', () => {
  const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 4 });
  const level = fc.nat(2);
  const scene = fc.record({
    ann: maybe(fc.record({ happy: maybe(fc.nat(1)) })),
    ball: maybe(fc.record({ x: level, speed: maybe(level) })),
    begs: fc.boolean(),
    isEvent: fc.boolean(),
    lasts: fc.integer({ min: 1, max: 4 }),
  });
  const length = fc.oneof(fc.integer({ min: 1, max: 40 }), fc.constantFrom(599, 600, 601, 700, 1500));
  const everKnown = new Set();

  const property = fc.property(
    fc.array(scene, { minLength: 1, maxLength: 23, size: 'max' }),
    length,
    (scenes, count) => {
      const loop = scenes.flatMap((each) => Array(each.lasts).fill(each));
      const log = Array.from({ length: count }, (_, time) => ({ ...loop[time % loop.length], time }));
      const creature = recollector({ recollections });
      for (const { time, ann, ball, begs, isEvent } of log)
        creature.record(
          time,
          { ...(ann && { ann }), ...(ball && { ball }) },
          { isEvent, running: begs ? ['beg'] : [] },
        );
      creature.recall();

      const kept = new Set([...log.slice(-600), ...log.filter(({ isEvent }) => isEvent).slice(-600)]);
      const frames = log.filter((frame) => kept.has(frame));
      for (const [part, slow] of Object.entries({ value: slowValues, share: slowShares }))
        for (const [name, expected] of Object.entries(slow(frames, count - 1))) {
          if (expected !== undefined) everKnown.add(name);
          expect(creature.answer(name)?.[part], name).toEqual(
            expected === undefined ? undefined : expect.closeTo(expected, 6),
          );
        }
    },
  );
  fc.assert(property, { seed: 1, numRuns: sized(80, 2000) });
  expect(everKnown).toEqual(new Set(Object.keys(recollections)));
});
