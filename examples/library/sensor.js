// A new sensor: the creature feels a visitor's heart rate, and catches their fear.
import { createSimulation, loadScene, receive, step, STEP_SECONDS } from 'animus-xr';
import { editedInstallation } from './edited-installation.js';

const files = editedInstallation((mind) => {
  mind.senses.features.heartRate = { by: 'air', range: 3, resolution: 5 };
  mind.perceptions.racing = { signal: 'focus.heartRate', from: 90, to: 130 };
  mind.agents.empathy = { while: ['racing'], add: { fear: 0.4 } };
});
const simulation = createSimulation(await loadScene(files, 'lab'), { seed: 1 });
receive(simulation, { type: 'body', visitor: 'v1', head: [0, 1.6, 2], left: null, right: null });

for (let seconds = 0; seconds < 10; seconds += STEP_SECONDS) {
  // A real sensor's readings would go in here, whenever they arrive.
  receive(simulation, { type: 'features', visitor: 'v1', features: { heartRate: seconds < 5 ? 70 : 135 } });
  step(simulation);
  for (const { t, event, name } of simulation.events) if (event === 'skill') console.log(`${t.toFixed(1)} s: ${name}`);
}
