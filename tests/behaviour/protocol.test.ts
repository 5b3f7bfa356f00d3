import fc from 'fast-check';
import { expect, it } from 'vitest';
import { LineReader } from '../../src/behaviour/lines.ts';
import { joinFields, readLine, splitFields } from '../../src/behaviour/protocol.ts';
import { breakable, lettersIn, openingOf } from '../../src/contracts/words.ts';

it("reads the paper's launch string, a priority, and escaped colons", () => {
  expect(readLine('#launch::1234::inform_NPC::Bill::Kim::Good morning madam::May I see your passport?')).toEqual({
    type: 'launch',
    id: '1234',
    priority: 0,
    name: 'inform_NPC',
    args: ['Bill', 'Kim', 'Good morning madam', 'May I see your passport?'],
  });
  expect(readLine(String.raw`#launch::7@5::say::At 10:30\:::a\:\:b::c\\::C:\x`)).toMatchObject({
    id: '7',
    priority: 5,
    args: ['At 10:30:', 'a::b', 'c\\', 'C:\\x'],
  });
});

it.each(['hello', '#launch', '#launch::1'])('explains %s in words that a reply need not escape', (line) => {
  const { reason } = readLine(line);
  expect(joinFields([reason])).toBe(reason);
});

it('gets back any fields that it has joined', () => {
  const field = fc.string({ unit: fc.constantFrom(':', '\\', 'a', ' ', 'ñ') });
  const property = fc.property(fc.array(field, { minLength: 1 }), (fields) => {
    expect(splitFields(joinFields(fields))).toEqual(fields);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

it('finds the same lines wherever a stream is cut, even within a character or between CR and LF', () => {
  const bytes = Buffer.from(`\uFEFFuno\r\n\r\n¿dos?\r三\n${'x'.repeat(9000)}\nlast`);
  const property = fc.property(fc.array(fc.oneof(fc.nat(30), fc.nat(bytes.length))), (cuts) => {
    const reader = new LineReader();
    const ends = [0, ...cuts.sort((a, b) => a - b), bytes.length];
    const lines = [...ends.slice(1).flatMap((end, i) => reader.read(bytes.subarray(ends[i], end))), ...reader.finish()];
    expect(lines.map(({ text, fault }) => fault ?? text)).toEqual(['uno', '¿dos?', '三', 'overlong', 'last']);
  });
  fc.assert(property, { seed: 1 });
});

it('cuts speech at the end of a sentence, keeps punctuation with its word, and loses nothing in any script', () => {
  expect(openingOf('Good morning, madam. May I see your passport?', 28)).toBe('Good morning, madam. ');
  expect(breakable('¿Qué tal? (Muy "bien".)', () => true)).toEqual(['¿Qué ', 'tal? ', '(Muy ', '"bien".)']);
  const property = fc.property(fc.string({ unit: 'grapheme', minLength: 1, size: 'large' }), (text) => {
    const opening = openingOf(text, 28);
    expect(opening.length > 0 && text.startsWith(opening)).toBe(true);
    expect(lettersIn(opening.trimEnd())).toBeLessThanOrEqual(28);
  });
  fc.assert(property, { seed: 1 });
});
