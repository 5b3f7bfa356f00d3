import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus, xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import { lerp } from './maths.ts';

/** A seeded stream, as plain data. */
export interface Random {
  state: readonly number[];
}

/** Each call of the result starts a stream that never overlaps the others. */
export function splitStreams(seed: number): () => Random {
  const generator = xoroshiro128plus(seed);
  return () => {
    generator.jump();
    return { state: generator.getState() };
  };
}

/** A stream that depends on a name alone, and so is the same in every run. */
export function streamNamed(name: string): Random {
  return splitStreams(
    [...name].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 16777619), 2166136261),
  )();
}

/** A number in [low, high). */
export function draw(random: Random, low = 0, high = 1): number {
  const generator = xoroshiro128plusFromState(random.state);
  const u = uniformFloat64(generator);
  random.state = generator.getState();
  return lerp(low, high, u);
}
