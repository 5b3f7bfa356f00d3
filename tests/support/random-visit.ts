import { draw, splitStreams } from '../../src/contracts/random.ts';

/** Two visitors who walk, run, crouch, wave, clap, feed, shove, teleport and leave, within `half` metres of the origin. */
export function randomVisit(seed, seconds, half = 5) {
  const random = splitStreams(seed)();
  const between = (low, high) => draw(random, low, high);
  const steps = [];
  for (const visitor of ['v1', 'v2']) {
    let head = [0, 1.6, 3];
    const somewhere = () => (head = [between(-half, half), between(0.8, 1.9), between(-half, half)]);
    const acts = [
      () => ({ head: somewhere(), over: between(2, 8) }),
      () => ({ head: somewhere(), over: between(0.8, 2) }),
      () => ({ head: somewhere() }),
      () => ({ rightHand: head.map((value) => value + between(-0.6, 0.6)), over: between(0.2, 0.6) }),
      () => ({ loudness: between(0.3, 1) }),
      () => ({ do: ['feed', 'pet', 'greet', 'shove'][Math.floor(between(0, 4))] }),
    ];
    for (let at = between(0, 3); at < seconds; at += between(0.3, 7)) {
      steps.push({ at, visitor, ...acts[Math.floor(between(0, acts.length))]() });
      if (between(0, 1) < 0.06) steps.push({ at: at + 1, visitor, leave: true });
      if (steps.at(-1).leave) at += between(20, 90);
    }
  }
  return steps;
}
