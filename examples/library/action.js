// A new action: the creature walks in a circle round its target.
import { createSimulation, defineAction, loadScene, receive, step, z } from 'animus-xr';
import { editedInstallation } from './edited-installation.js';

const circle = defineAction(z.strictObject({ radius: z.number().positive() }), ({ radius }) => ({
  claims: ['travel'],
  needsTarget: true,
  update(intent, _memory, { target, self }) {
    const [x, , z] = target.centre;
    const ahead = Math.atan2(self.position[0] - x, self.position[2] - z) + 0.7;
    const to = [x + radius * Math.sin(ahead), self.position[1], z + radius * Math.cos(ahead)];
    intent.travel = { to, short: 0, speed: 1, backwards: false };
  },
}));

const files = editedInstallation((mind) => {
  mind.skills.prowl = { role: 'focus', effects: { acquainted: 1 }, do: { circle: { radius: 1.6 } } };
  mind.training.tricks = { sit: 0.001, 'show-wings': 0.001 };
});
const scene = await loadScene(files, 'garden', { actions: { circle } });
const simulation = createSimulation(scene, { seed: 1, creatures: 1 });
receive(simulation, { type: 'body', visitor: 'v1', head: [0, 1.6, 3.5], left: null, right: null });

while (simulation.step < 15 * 30) {
  step(simulation);
  for (const { event, position } of simulation.events) {
    if (event === 'state') console.log(position.map((metres) => metres.toFixed(1)).join(' '));
  }
}
