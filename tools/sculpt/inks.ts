import { encode } from 'fast-png';
import { pure, unmix } from './brush.ts';
import { add, between, range, type V3 } from './vectors.ts';

/** One of at most sixteen colours: a fixed colour plus shares of the three paints that individuals swap. */
export interface Ink {
  fixed: V3;
  paints: V3;
}

export function linear(hex: string): V3 {
  const channel = (at: number): number => {
    const value = parseInt(hex.slice(at, at + 2), 16) / 255;
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  };
  return [channel(1), channel(3), channel(5)];
}

const toByte = (value: number): number => Math.round(255 * Math.min(value, 1) + 1e-6);
const toSrgb = (value: number): number =>
  toByte(value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055);

/** The colour texture and its mask. They share one index image, so the mask matches the colours texel for texel. */
export function encodeTextures(
  mixtures: Uint16Array,
  inks: Ink[],
  paints: string[],
): { colour: Uint8Array; mask: Uint8Array } {
  const counts = new Uint32Array(1024);
  for (const mixture of mixtures) counts[mixture]++;
  inks.forEach((_, ink) => (counts[pure(ink)] += mixtures.length));
  const kept = range(1024)
    .filter((mixture) => counts[mixture] > 0)
    .sort((a, b) => counts[b] - counts[a])
    .slice(0, 256);
  // A mixture too rare for the palette becomes its stronger ink.
  const indexOf = range(1024).map((mixture) => {
    const [first, second, share] = unmix(mixture);
    return kept.indexOf(kept.includes(mixture) ? mixture : pure(share > 0.5 ? second : first));
  });
  const size = Math.sqrt(mixtures.length);
  const data = new Uint8Array(mixtures.length).map((_, texel) => indexOf[mixtures[texel]]);
  const image = (value: (ink: Ink) => V3, byte: (value: number) => number): Uint8Array => {
    const palette = kept.map(unmix).map(([a, b, share]) => between(value(inks[a]), value(inks[b]), share).map(byte));
    return encode({ width: size, height: size, data, depth: 8, channels: 1, palette }, { zlib: { level: 7 } });
  };
  const colourOf = (ink: Ink): V3 =>
    paints.reduce((sum, paint, i) => add(sum, linear(paint), ink.paints[i]), ink.fixed);
  return { colour: image(colourOf, toSrgb), mask: image((ink) => ink.paints, toByte) };
}
