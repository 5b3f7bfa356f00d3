import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ContentError, formatProblem } from '../../src/contracts/problems.ts';
import { behaviour, catalogue, INFORM, repertoireOf } from '../support/behaviours.ts';
import { sized } from '../support/sizes.ts';
import { editedSpecies } from '../support/worlds.ts';

const faultsOf = (loading) =>
  loading.then(
    () => [],
    (error) => (error instanceof ContentError ? error.problems : Promise.reject(error)),
  );
const withoutColumns = (value) => JSON.stringify(value, (key, each) => (key === 'column' ? undefined : each));

it.each([
  ['a byte-order mark', (text) => `\uFEFF${text}`],
  ['Windows line ends', (text) => text.replaceAll('\n', '\r\n')],
  ['old Mac line ends', (text) => text.replaceAll('\n', '\r')],
  ['comments', (text) => text.replaceAll('<ato ', '<!-- <ato id="no"/> & --><ato ')],
  ['single quotes and tabs', (text) => text.replaceAll('"', "'").replaceAll('  ', '\t')],
  ['no spaces in its lists', (text) => text.replaceAll(', ', ',')],
  ['flags in capitals', (text) => text.replaceAll('"true"', '"TRUE"')],
  ["an editor's namespace", (text) => text.replace('<catalogue>', '<catalogue xmlns:xsi="urn:x" xsi:type="y">')],
])('reads a catalogue with %s the same, down to its line numbers', async (_, vary) => {
  expect(withoutColumns(await repertoireOf(vary(INFORM)))).toBe(withoutColumns(await repertoireOf(INFORM)));
});

const SOUND = `<catalogue>
<behaviour name="Tell" params="a,b">
  <ato id="walk" animation="walk" args="?a,?b" start="true">
    <event name="close">
      <condition type="distanceInferior" args="?a,?b,2"/>
    </event>
  </ato>
  <ato id="talk" animation="speech"
       args="?a,Hello" end="true"/>
  <link from="walk" to="talk"/>
  <!-- more -->
</behaviour>
</catalogue>`;
const MORE = '<!-- more -->';

it.each([
  ['to="talk"', 'to="tlak"', 10, 'There is no node "tlak". Did you mean "talk"?'],
  [
    MORE,
    '<conditionalLink from="walk" to="talk" event="closer"/>',
    11,
    'raises no event "closer". Did you mean "close"?',
  ],
  [MORE, '<conditionalLink from="talk" to="talk" event="close"/>', 11, 'write source="walk"'],
  ['?a,?b,2', '?a,?c,2', 5, 'There is no parameter "c"'],
  [MORE, '<ato id="walk"/>', 11, 'There is already a node "walk"'],
  [' start="true"', '', 2, 'has no start node'],
  [' end="true"', '', 2, 'has no end node'],
  [MORE, '<ato id="lost"/>', 11, 'No way leads from a start node to "lost"'],
  [MORE, '<link from="talk" to="walk"/>', 11, 'cycle: walk → talk → walk'],
  ['<catalogue>', '\n<!DOCTYPE c [\n<!ENTITY a "b">\n]><catalogue>', 2, 'A DOCTYPE is not allowed'],
  ['"speech"', '"speach"', 8, 'Did you mean "speech"?'],
  ['"distanceInferior"', '"closerThan"', 5, 'There is no type of condition "closerThan"'],
  ['?a,?b,2', '?a,?b,two', 5, '"two" is not a number'],
  ['?a,?b,2', '?a,?b', 5, 'is given no "limit"'],
  ['Hello', 'Hello, you', 8, 'Write a comma within an argument as "\\,"'],
  ['end="true"', 'ned="true"', 9, 'has no attribute "ned". Did you mean "end"?'],
  ['end="true"', 'end="yes"', 9, 'Write "true" or "false"'],
  ['params="a,b"', 'params="a,b,a"', 2, 'given twice'],
  ['params="a,b"', 'params="a,b" timeout="0"', 2, 'is not a time'],
  ['name="close"', 'name="end"', 4, 'already raises "end"'],
  [MORE, '<node id="x"/>', 11, '<node> cannot be inside <behaviour>'],
  [MORE, '<link to="talk"/>', 11, 'has no "from"'],
  [MORE, 'and then', 11, 'loose text'],
  [MORE, '<ato id="again" behaviour="tell" args="?a,?b" start="true"/>', 11, 'would call itself: Tell → Tell'],
  [MORE, '<ato id="other" behaviour="Told" start="true"/>', 11, 'There is no behaviour "Told"'],
  ['</catalogue>', behaviour('TELL', '', '<ato id="x" start="1" end="1"/>') + '</catalogue>', 13, 'already at 0.xml:2'],
  ['Hello', 'Salt & pepper', 9, '&amp;'],
  ['Hello', 'Caf&eacute;', 9, 'Type the letter itself'],
  ['Hello"', 'Hello”', 9, 'ends in a straight quote'],
  ['end="true"', 'end="true" \u00A0', 9, 'a space that was pasted'],
  [/<\/?catalogue>/g, '', 2, 'Put it inside <catalogue>'],
  ['to="talk"', 'to=talk', 10, 'straight quotes'],
  ['to="talk"', 'to="talk" to="walk"', 10, '"to" is given twice'],
  ['</event>', '', 7, 'Close each element'],
  ['</behaviour>\n</catalogue>', '', 11, 'cut short'],
])('with %s changed to %s, names line %i: %s', async (from, to, line, words) => {
  for (const end of ['\n', '\r\n']) {
    const [problem] = await faultsOf(repertoireOf(SOUND.replace(from, to).replaceAll('\n', end)));
    expect(formatProblem(problem)).toContain(words);
    expect(problem.at).toMatchObject({ file: '0.xml', line });
  }
});

it('names the line of a byte that is not UTF-8, and of an empty file', async () => {
  const latin = Buffer.from(SOUND.replace('Hello', 'Adiós'), 'latin1');
  expect(await faultsOf(repertoireOf([latin]))).toMatchObject([
    { at: { line: 9 }, message: 'The file is not UTF-8 text.' },
  ]);
  for (const mark of ['', '\uFEFF'])
    expect(await faultsOf(repertoireOf([Buffer.from(mark + SOUND, 'utf16le')]))).toMatchObject([
      { message: 'The file is not UTF-8 text.' },
    ]);
  expect(await faultsOf(repertoireOf(''))).toMatchObject([{ at: { line: 1 } }]);
});

it('gives every fault a line, wherever a file is cut or damaged', async () => {
  const damage = fc.tuple(
    fc.nat(INFORM.length),
    fc.nat(60),
    fc.constantFrom('', '<', '"', '&', '?', '/>', ',', '<ato>'),
  );
  const property = fc.asyncProperty(damage, async ([at, length, insert]) => {
    for (const problem of await faultsOf(repertoireOf(INFORM.slice(0, at) + insert + INFORM.slice(at + length))))
      expect(problem.at.line).toBeGreaterThan(0);
  });
  await fc.assert(property, { seed: 1, numRuns: sized(150, 5000) });
});

it('refuses templates that call each other in a ring, go too deep or multiply', async () => {
  const caller = (name, ...callees) =>
    behaviour(
      name,
      '',
      [
        ...callees.map((callee, i) => `<ato id="c${i}" behaviour="${callee}" start="1"/>`),
        '<ato id="x" start="1" end="1"/>',
      ].join(''),
    );
  const chain = (count, width) =>
    Array.from({ length: count }, (_, i) => caller(`B${i}`, ...Array(i < count - 1 ? width : 0).fill(`B${i + 1}`)));
  const firstFault = async (text) => (await faultsOf(repertoireOf(text)))[0].message;
  expect(await firstFault(catalogue(caller('A', 'B'), caller('B', 'C'), caller('C', 'A')))).toContain('A → B → C → A');
  for (const order of ['slice', 'toReversed']) {
    expect(await faultsOf(repertoireOf(catalogue(...chain(16, 1)[order]())))).toEqual([]);
    expect(await firstFault(catalogue(...chain(17, 1)[order]()))).toContain('16 deep');
  }
  expect(await firstFault(catalogue(...chain(15, 4)))).toContain('over 2048 nodes');
});

it('maps several story actions to one behaviour, and names the line of a faulty one', async () => {
  const mapping = `<interface>
    <action name="inform" params="who,whom,what" behaviour="inform1" args="?who,?whom,?what"/>
    <action name="encourage" params="whom,who" behaviour="Inform1" args="?who,?whom,Go on\\, then!"/>
  </interface>`;
  expect((await repertoireOf([mapping, INFORM])).actions).toMatchObject([
    { graph: { name: 'Inform1' }, args: [0, 1, 2] },
    { graph: { name: 'Inform1' }, args: [1, 0, 'Go on, then!'] },
  ]);
  expect(await faultsOf(repertoireOf([mapping.replace('\\', ''), INFORM]))).toMatchObject([
    { at: { file: '0.xml', line: 3 }, message: '"Inform1" takes 3 arguments, not 4.' },
  ]);
});

it("checks a species' catalogue against its body and mind, and its skills against the catalogue", async () => {
  const load = (xml, launch) => {
    const skills = { go: { effects: { food: 1 }, do: { behaviour: launch } } };
    return faultsOf(editedSpecies(({ version, body }) => ({ version, body, skills }), 'nahual', { catalogue: xml }));
  };
  const waving = SOUND.replace('"speech"', '"gesture"');
  const launch = { name: 'tell', args: ['?self', 'Kim'] };
  expect(await load(waving.replace('Hello', 'wave'), launch)).toEqual([]);
  expect(await load(waving.replace('Hello', 'Wvae'), launch)).toMatchObject([
    { at: { line: 8 }, fix: 'Did you mean "Wave"?' },
  ]);
  expect(await load(SOUND, { ...launch, name: 'Tel' })).toMatchObject([
    { at: { path: 'skills.go.do.behaviour.name' } },
  ]);
  expect(await load(SOUND, { ...launch, args: ['?self'] })).toMatchObject([
    { message: '"Tell" takes 2 arguments, not 1.' },
  ]);
  expect(await load(SOUND, { ...launch, args: ['?self', '?pal'] })).toMatchObject([
    { message: 'There is no role "pal".' },
  ]);
});
