import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ContentError } from '../../src/contracts/problems.ts';
import { readWav } from '../../src/formats/read-wav.ts';
import { chunk, wavOf } from '../support/wav.ts';

const WAVE = [0, 0.5, -0.5, 0.25, -1, 0.125];
const read = (bytes) => [...readWav(bytes, 'a.wav').samples];

it.each(
  [{ bits: 8 }, { bits: 16 }, { bits: 24 }, { bits: 32 }, { bits: 32, float: true }, { bits: 64, float: true }].flatMap(
    (format) => [format, { ...format, extensible: true }],
  ),
)('reads samples saved as %j', (format) => {
  const { samples, sampleRate } = readWav(wavOf(WAVE, { ...format, rate: 22_050 }), 'a.wav');
  expect([...samples]).toEqual(WAVE);
  expect(sampleRate).toBe(22_050);
});

it('mixes channels to mono', () => {
  expect(read(wavOf(WAVE, { channels: 2, bits: 24 }))).toEqual([0.25, -0.125, -0.4375]);
});

it('passes over other chunks, of odd length too', () => {
  const notes = chunk('LIST', Buffer.from('INFOdata!'));
  expect(read(wavOf(WAVE, { before: [notes, chunk('JUNK', Buffer.alloc(0))], after: [notes] }))).toEqual(WAVE);
});

it('reads to the end of a file that was written to a pipe, with no true length', () => {
  expect(read(wavOf(WAVE, { statedSize: 0xffffffff }))).toEqual(WAVE);
});

it('says that a file is cut short, and where, wherever it is cut', () => {
  const whole = wavOf(WAVE);
  for (let length = 0; length < whole.length; length++)
    expect(() => read(whole.subarray(0, length))).toThrow(
      new RegExp(`^a.wav \\(byte ${length}\\): .*cut short.*again`),
    );
});

it.each([
  ['another kind of file', Buffer.from('OggS and so on, for some time'), /\(byte 0\): This is not a WAV/],
  ['compressed sound', wavOf(WAVE, { encoding: 2 }), /\(byte 20\): The sound is compressed/],
  ['no channels', wavOf(WAVE, { channels: 0 }), /\(byte 22\): The sound has no channels/],
  ['an absurd rate', wavOf(WAVE, { rate: 44 }), /\(byte 24\): The sample rate, 44 Hz/],
  ['an unknown sample size', wavOf(WAVE, { bits: 48 }), /\(byte 34\): Samples of 48 bits/],
  ['no samples', wavOf([]), /\(byte 44\): The file holds no sound/],
])('refuses %s with the place and a fix', (_, bytes, message) => {
  expect(() => read(bytes)).toThrow(message);
  expect(() => read(bytes)).toThrow(/Export the sound again/);
});

it('either reads or explains a file with damaged bytes', () => {
  const damage = fc.array(fc.tuple(fc.nat(79), fc.nat(255)), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(damage, (changes) => {
      const bytes = wavOf(WAVE, { extensible: true });
      for (const [byte, value] of changes) bytes[byte] = value;
      try {
        return read(bytes).length > 0;
      } catch (error) {
        return error instanceof ContentError;
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
});
