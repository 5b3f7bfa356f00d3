import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { fitMotions, residualOf } from '../../src/authoring/demeanour-fit.ts';
import { fitPosture } from '../../src/authoring/demeanour-posture.ts';
import { solveEdits } from '../../src/authoring/demeanour-solve.ts';
import { addEdit, parametersOf, removeEdit } from '../../src/authoring/demeanour-teach.ts';
import { contextValues, evaluate } from '../../src/expression/demeanour-network.ts';
import { restMotion } from '../../src/expression/motion.ts';
import { createPosedBody, poseBody } from '../../src/expression/pose-body.ts';
import { exampleText, pupilOf, solver, textOf } from '../support/demeanours.ts';
import { sized } from '../support/sizes.ts';
import { editedSpecies } from '../support/worlds.ts';

const tenths = (least, most) => fc.integer({ min: least, max: most }).map((n) => n / 10);
const runs = (short) => ({ seed: 1, numRuns: sized(short, 40 * short) });

describe.each(['school', 'gestures'])('solving the %s network', (name) => {
  const { network } = pupilOf(exampleText(name));
  const edit = fc.record({
    context: fc.dictionary(fc.constantFrom(...network.context), fc.oneof(fc.constant(1), tenths(0, 10))),
    weights: fc.record(
      Object.fromEntries(network.outputs.map((o) => [o.name, o.isDiscrete ? fc.constantFrom(0, 1) : tenths(0, 10)])),
      { requiredKeys: [] },
    ),
  });

  it('misses each demand by just what it owns up to, and no edit yields to an older one', () => {
    const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 30, size: 'max' }), (edits) => {
      const { parameters, relaxed } = solveEdits(solver, network, edits);
      edits.forEach(({ context, weights }, i) => {
        const slots = evaluate([], network, contextValues(network, context), parameters);
        for (const { name: output, slot, isDiscrete } of network.outputs.filter((o) => o.name in weights)) {
          const [value, weight] = [slots[slot], weights[output]];
          const miss = isDiscrete ? Math.max(0, weight ? 0.55 - value : value - 0.45) : Math.abs(value - weight);
          expect(miss).toBeCloseTo(relaxed.find((r) => r.edit === i && r.output === output)?.slack ?? 0, 5);
        }
      });
      const brief = (list, shift) => list.map((r) => [r.edit + shift, r.output, expect.closeTo(r.slack, 5)]);
      const ofNewer = relaxed.filter((r) => r.edit > 0).map((r) => [r.edit, r.output, r.slack]);
      expect(ofNewer).toEqual(brief(solveEdits(solver, network, edits.slice(1)).relaxed, 1));
      network.parameters.forEach(({ signed }, i) => signed || expect(parameters[i]).toBeGreaterThan(-1e-7));
    });
    fc.assert(property, runs(10));
  });
});

it('weighs outputs that share a parameter against each other, and copes with one that no parameter reaches', () => {
  const demeanour = {
    context: ['near'],
    parameters: ['a', 'b'].map((name) => ({ name, specificity: 0 })),
    variables: {
      x: { sum: [['a']] },
      y: { sum: [['b']] },
      both: { sum: [['x'], ['y']] },
      close: { sum: [['near', 'a']] },
    },
    outputs: { x: 'continuous', y: 'continuous', both: 'continuous', close: 'continuous' },
    motions: {},
    edits: [{ weights: { x: 0.5, close: 0.25 } }, { weights: { y: 0.5 } }, { weights: { both: 0.75 } }],
  };
  const pupil = pupilOf(JSON.stringify({ demeanour }));
  expect(parametersOf(pupil)).toEqual({ a: 0.25, b: 0.5 });
  expect(pupil.solution.relaxed).toEqual(['x', 'close'].map((output) => ({ edit: 0, output, slack: 0.25 })));
});

it('refuses numbers that are beyond the solver, and says where', () => {
  const { demeanour } = parse(exampleText('school'));
  demeanour.variables.shy.sum.push(['generalShy', ...Array(7).fill(1000)]);
  demeanour.edits = [{ weights: { shy: 1 } }];
  expect(() => pupilOf(JSON.stringify({ demeanour }))).toThrow(/\(demeanour\.edits\).*too far apart/);
});

describe('fitting a posture', () => {
  it('does as well as a slow search, even with motions that repeat or move nothing', () => {
    const vector = fc.array(tenths(-10, 10), { minLength: 9, maxLength: 9 });
    const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
    const property = fc.property(fc.array(vector, { minLength: 1, maxLength: 5 }), vector, (some, large) => {
      const target = large.map((value) => value / 4);
      const slow = some.map(() => 0);
      for (let sweep = 0; sweep < 400; sweep++) {
        some.forEach((motion, m) => {
          const pull =
            dot(motion, target) -
            dot(
              slow,
              some.map((other) => dot(motion, other)),
            );
          slow[m] = Math.max(0, slow[m] + pull / (dot(motion, motion) || 1));
        });
      }
      const { weights, residual } = fitMotions([...some, some[0], Array(9).fill(0)], target);
      expect(weights.every((weight) => weight === 0 || (weight >= 0.01 && weight <= 1))).toBe(true);
      fc.pre(slow.every((weight) => weight === 0 || (weight > 0.02 && weight < 0.9)));
      expect(residual).toBeCloseTo(residualOf(some, slow, target), 4);
    });
    fc.assert(property, runs(40));
  });

  it('finds the weights with which the Nahual was posed, whichever clip it showed', async () => {
    const { rig, manner } = await editedSpecies(undefined, 'nahual');
    const { motions } = manner.demeanour;
    for (const clip of [0, 1, 2]) {
      const weights = { shy: 0.3, close: 0.1 * clip, distant: 0.6, hostile: 1 };
      const motion = restMotion(rig);
      for (const { output, clips } of motions) {
        for (const { node, offset } of clips[clip % clips.length].poses)
          motion.additives.find((additive) => additive.node === node).weight += offset * (weights[output.name] ?? 0);
      }
      const body = createPosedBody(rig);
      poseBody(body, rig, motion);
      const fit = fitPosture(rig, motions, body.pose);
      expect(Object.keys(fit.weights)).toEqual(Object.keys(weights));
      for (const name in weights) expect(fit.weights[name], `${name} with clip ${clip}`).toBeCloseTo(weights[name], 2);
      expect(fit.residual).toBeLessThan(0.01);
    }
  });
});

describe('the file', () => {
  const plain = exampleText('school');
  const withEdits = (edits) => plain.replace('"outputs"', `"edits": ${edits},\n    "outputs"`);
  const first = '{ "context": { "teacher": 1 }, "weights": { "shy": 0.8 } }';
  const second = { note: 'a "good" friend, ñ', context: { friend: 1 }, weights: { shy: 0, close: 0.7, distant: 0 } };
  const commented = withEdits(`[\n      // Above, ]\n      ${first} /* before */ , // After\n    ]`);
  const commentsIn = (text) => text.match(/\/\/[^\r\n]*|\/\*.*?\*\//g);

  it.each([
    ['no list of edits', plain],
    ['an empty list', withEdits('[ /* none yet */ ]')],
    ['a list on one line', withEdits(`[${first}]`)],
    ['a comment at the end of the list', withEdits(`[${first} // Last\n]`)],
    ['comments and a trailing comma', commented],
    [
      'a byte-order mark, tabs and Windows line ends',
      `\uFEFF${commented.replace(/\n/g, '\r\n').replace(/ {2}/g, '\t')}`,
    ],
    ['old Mac line ends', commented.replace(/\n/g, '\r')],
    ['no spaces at all', JSON.stringify(parse(commented))],
  ])('with %s keeps its comments and form as edits come and go', (_, text) => {
    let pupil = pupilOf(text);
    const before = pupil.definition.edits;
    const expectEdits = (edits) => {
      const now = textOf(pupil);
      const reopened = pupilOf(now);
      expect(reopened.definition.edits).toEqual(edits);
      expect(textOf(reopened), 'it is solved as it stands').toBe(now);
      expect(commentsIn(now)).toEqual(commentsIn(text));
      expect(now.slice(0, 200)).toBe(text.slice(0, 200));
      expect(new Set(now.match(/\r\n|\r|\n/g)).size).toBe(1);
    };
    pupil = addEdit(addEdit(pupil, second), second);
    expectEdits([...before, second, second]);
    expect(parse(textOf(pupil).replace('\uFEFF', '')).demeanour.solved.parameters).toEqual(parametersOf(pupil));
    pupil = removeEdit(pupil, before.length + 1);
    expectEdits([...before, second]);
    while (pupil.definition.edits.length > 0) pupil = removeEdit(pupil, 0);
    expectEdits([]);
    expect(parametersOf(pupil)).toEqual({});
  });

  it('takes no edit past its limit', () => {
    const full = pupilOf(withEdits(`[${Array(256).fill(first).join()}]`));
    expect(() => addEdit(full, second)).toThrow('256 edits already');
  });
});

it("nothing that the visitor's page can load holds the solver", () => {
  const marks = /highs\.wasm|Highs_run/;
  expect(readFileSync('node_modules/highs/build/highs.mjs', 'utf8')).toMatch(marks);
  const unreached = new Set(readdirSync('dist/pages/code'));
  const reached = [readFileSync('dist/pages/index.html', 'latin1')];
  for (const text of reached) {
    for (const name of unreached)
      if (text.includes(name) && unreached.delete(name))
        reached.push(readFileSync(`dist/pages/code/${name}`, 'latin1'));
  }
  expect(
    reached.some((text) => text.includes('animus teach')),
    'it does load the demeanour',
  ).toBe(true);
  expect(reached.filter((text) => marks.test(text)).length).toBe(0);
});
