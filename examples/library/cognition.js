// A whole cognition layer: three rules in place of drivers and skills. Senses, reflexes and the body are as before.
import { createSimulation, inspectCreature, loadScene, receive, step } from 'animus-xr';
import { BUNDLED_INSTALLATION, diskFiles } from 'animus-xr/node';

const sentry = {
  create: () => ({ startles: 0 }),
  decide(intent, state, { percepts, reflexes }) {
    state.startles += reflexes.filter(({ name }) => name === 'startle').length;
    const visitor = percepts.find(({ kind, seen }) => kind === 'visitor' && seen);
    intent.look = visitor ? [...visitor.position] : null;
    intent.face = true;
    const node = state.startles > 0 ? 'Lie' : 'Sit';
    intent.poses = [{ owner: node, node, weight: 0, seconds: 0.8, swing: 0, swingSeconds: 1 }];
  },
};

const scene = await loadScene(diskFiles(BUNDLED_INSTALLATION), 'lab', { deciders: { alebrije: sentry } });
const simulation = createSimulation(scene, { seed: 1 });
receive(simulation, { type: 'body', visitor: 'v1', head: [1, 1.6, 2], left: null, right: null });

for (let second = 1; second <= 6; second++) {
  if (second === 3) receive(simulation, { type: 'sound', visitor: 'v1', loudness: 0.9 });
  for (let i = 0; i < 30; i++) step(simulation);
  console.log(`${second} s: ${inspectCreature(simulation, 'alebrije').chains.body}`);
}
