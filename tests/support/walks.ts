import { footMeter } from './motion-meter.ts';
import { box, editedSpecies, FLOOR, ONE_SKILL, puppet, run, sceneOf } from './worlds.ts';

/** A bundled body with all its small movements, and a mind that only does what `update` says. */
export async function walker(name, update = () => undefined) {
  const species = await editedSpecies(
    ({ version, body, life, voice }) => ({ version, body, life, voice, ...ONE_SKILL }),
    name,
  );
  return puppet(species, update);
}

const ramp = box([-4, -0.2, 0], [4, 0, 7], 20).map((value, i) => (i % 3 === 2 ? value + 1.5 : value));
const onRamp = (x, z) => [x, (z - 1.5) * Math.tan(Math.PI / 9), z];
const tiles = Array.from({ length: 400 }, (_, i) => [(i % 20) / 2 - 5, Math.floor(i / 20) / 2 - 2]).map(([x, z]) =>
  box([x, -0.2, z], [x + 0.5, 0, z + 0.5]),
);

export const COURSES = {
  'turns on the flat': {
    solids: [FLOOR],
    goals: [
      [0, 0, 3],
      [3, 0, 3],
      [1, 0, 1],
      [1.5, 0, 4],
    ],
  },
  'a 15 cm step': {
    solids: [FLOOR, box([-5, 0, 2], [5, 0.15, 7])],
    goals: [
      [0, 0.15, 4],
      [0, 0, 0],
      [3, 0.15, 3],
      [-2, 0, 1],
      [2, 0.15, 2.05],
    ],
  },
  'a 20° slope': { solids: [FLOOR, ramp], goals: [onRamp(0, 5.5), [0, 0, 0], onRamp(2, 4), onRamp(-2, 4)] },
  'tiles, under another floor': {
    solids: [...tiles, box([-5, 2.2, -2], [5, 2.3, 8]), box([-5, -2.4, -2], [5, -2.3, 8])],
    goals: [
      [0, 0, 5],
      [2, 0, 5],
    ],
  },
};

/** Sends one creature to each goal in turn, and meters its feet. */
export async function walkCourse(species, { solids, goals }, speed, watchMotion = undefined) {
  let reached = 0;
  puppet(species, (intent, { self }) => {
    const to = goals[reached];
    if (
      to &&
      Math.hypot(to[0] - self.position[0], to[2] - self.position[2]) < 0.3 &&
      Math.abs(to[1] - self.position[1]) < 0.2
    )
      reached++;
    if (reached < goals.length) intent.travel = { to: goals[reached], short: 0, speed, backwards: false };
  });
  const scene = sceneOf(species, { solids });
  const meter = footMeter(species.rig, scene.solids);
  const watch = ({ creatures: [{ body }] }, t) => {
    meter.watch(body.motion, t);
    watchMotion?.(body.motion);
  };
  const length = goals.reduce(
    (sum, goal, i) => sum + Math.hypot(...goal.map((value, axis) => value - (goals[i - 1]?.[axis] ?? 0))),
    0,
  );
  await run(scene, { seconds: length / speed + 2.5 * goals.length, watch });
  return { meter, reached };
}
