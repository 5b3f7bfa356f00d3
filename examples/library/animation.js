// A new animation and a new condition: a Nahual marches east until it has passed a line, and then speaks.
import { command, createSimulation, defineAnimation, defineCondition, loadScene, step } from 'animus-xr';
import { BUNDLED_INSTALLATION, diskFiles } from 'animus-xr/node';

const march = defineAnimation({
  takes: [{ name: 'speed', kind: 'amount', fallback: '0.7' }],
  play(intent, _memory, { actor, args }) {
    const [x, y, z] = actor.self.position;
    intent.travel = { to: [x + 2, y, z], short: 0, speed: Number(args.speed), backwards: false };
    return 'playing';
  },
});

const eastOf = defineCondition({
  takes: [
    { name: 'who', kind: 'actor' },
    { name: 'x', kind: 'number' },
  ],
  holds: ({ args, actorNamed }) => actorNamed(args.who)?.self.position[0] > Number(args.x),
});

const catalogue = `<catalogue>
  <behaviour name="Cross" params="who">
    <ato id="go" animation="march" args="?who" start="true">
      <event name="over"><condition type="eastOf" args="?who, 0"/></event>
    </ato>
    <conditionalLink from="go" event="over" to="say"/>
    <ato id="say" animation="speech" args="?who, Made it!" end="true"/>
  </behaviour>
</catalogue>`;

// It stands in for one of the scene's own files.
const bundled = diskFiles(BUNDLED_INSTALLATION);
const read = async (path, most) =>
  path === 'scenes/checkpoint-actions.xml' ? new TextEncoder().encode(catalogue) : bundled.read(path, most);
const scene = await loadScene({ ...bundled, read }, 'checkpoint', { animations: { march }, conditions: { eastOf } });

const simulation = createSimulation(scene, { seed: 1 });
command(simulation, { type: 'launch', id: '1', name: 'Cross', args: ['Kim'] });
while (simulation.step < 6 * 30) {
  step(simulation);
  for (const { run, status, node } of simulation.events) if (run === '1') console.log(status ?? node);
}
