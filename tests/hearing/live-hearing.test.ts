import { describe, expect, it } from 'vitest';
import { STARTLING, signalsAt } from '../support/signals.ts';
import { sized } from '../support/sizes.ts';

const { noise, tone, clap, mix, throughRoom, hearLive } = signalsAt(16_000);

describe('a microphone', () => {
  it('opens quietly in a noisy room, after digital silence and with an offset', () => {
    const room = noise(4, -30).map((sample) => sample + 0.1);
    expect(hearLive(mix(5, [room, 1]))()).toBe(0);
  });

  it('does not take the end of a stall for a shout', () => {
    expect(hearLive(mix(5, [noise(2, -30)], [noise(2, -30), 3]))()).toBe(0);
  });

  it('hears a clap as it opens', () => {
    expect(hearLive(mix(2, [noise(2, -65)], [clap()]))()).toBeGreaterThan(0.9);
  });

  it('hears a clap at once through a device that gates a quiet room to zeros', () => {
    expect(hearLive(mix(4, [clap(), 3]))(3, 3.03)).toBeGreaterThan(0.9);
  });
});

describe("the page's own sound", () => {
  const starts = [1, 3, 5, 7];
  const played = mix(9, ...starts.map((start, n) => [tone(0.6, -18, 620 + 50 * n), start]));
  const hiss = noise(9, -62);
  const leak = (db, delay) => throughRoom(played, { db, delay });

  it.each(
    sized([-25, 12], [-25, -10, 0, 12]).flatMap((db) => sized([0, 0.3], [0, 0.15, 0.3]).map((delay) => [db, delay])),
  )('is not heard when it leaks at %i dB, %f s late', (db, delay) => {
    const microphone = mix(9, [hiss], [leak(db, delay)]);
    expect(hearLive(microphone)(), 'when not told what was played').toBeGreaterThan(STARTLING);
    expect(hearLive(microphone, played)()).toBe(0);
  });

  it('is not heard when its channels cancel each other', () => {
    const inverted = played.map((sample) => -sample);
    expect(hearLive(mix(9, [hiss], [leak(0, 0.1)]), played, inverted)()).toBe(0);
  });

  it('is not heard after it began while the microphone was still starting', () => {
    const microphone = mix(9, [hiss], [leak(0, 0.1)]).fill(0, 0, 1.95 * 16_000);
    expect(hearLive(microphone, played)(2.9)).toBe(0);
  });

  it('lets a clap through, during the very first call too', () => {
    const heard = hearLive(mix(9, [hiss], [leak(-6, 0.1)], [clap(), 1.3], [clap(), 7.3]), played);
    expect(heard(1.3, 1.35)).toBeGreaterThan(0.7);
    expect(heard(7.3, 7.35)).toBeGreaterThan(0.7);
  });

  it('costs a headset nothing after the first call, even on the same note', () => {
    const microphone = mix(9, [hiss], [tone(0.2, -30, 670), 3.2]);
    expect(hearLive(microphone, played)(3, 4)).toBeCloseTo(hearLive(microphone)(3, 4), 1);
  });

  it('is heard for one call when the speakers are turned far up, and then no more', () => {
    const microphone = mix(9, [hiss], [leak(-30, 0.1).fill(0, 4.9 * 16_000)], [leak(0, 0.1).fill(0, 0, 4.9 * 16_000)]);
    const heard = hearLive(microphone, played);
    expect(heard(5, 6)).toBeGreaterThan(STARTLING);
    expect(heard(6.5)).toBe(0);
  });
});

describe("a room's speakers", () => {
  const callsAt = (...starts) => mix(9, ...starts.map((start) => [tone(0.6, -18, 620), start]));
  const silent = new Float32Array(9 * 16_000);
  const [far, near] = [callsAt(1, 3, 7), callsAt(5)];

  it.each([0.05, 0.6])('are not heard %f s late, though the microphone is far nearer one, and a clap is', (delay) => {
    const echoes = [throughRoom(far, { db: -25, delay }), throughRoom(near, { db: 0, delay })];
    const microphone = mix(9, [noise(9, -62)], ...echoes.map((echo) => [echo]), [clap(), 7.7]);
    expect(hearLive(microphone)(0, 7.6), 'when not told what was played').toBeGreaterThan(STARTLING);
    const heard = hearLive(microphone, silent, silent, [far, silent, silent, near]);
    expect(heard(0, 7.6)).toBe(0);
    expect(heard(7.7, 7.75)).toBeGreaterThan(0.7);
  });

  it.each([
    ['calls', callsAt(1, 3.5, 7), 0],
    ['only the breeze', mix(9, [callsAt(1, 7)], [noise(9, -45, 3)]), 2.5],
  ])('are not heard when they come back after %s went unplayed, and a clap is', (_, played, offAt) => {
    const echo = throughRoom(played, { db: 0, delay: 0.1 }).fill(0, offAt * 16_000, 7 * 16_000);
    const heard = hearLive(mix(9, [noise(9, -62)], [echo], [clap(), 7.9]), silent, silent, [played]);
    expect(heard(7, 7.8)).toBe(0);
    expect(heard(7.9, 7.95)).toBeGreaterThan(0.7);
  });
});
