import { Matrix4, Vector3 } from 'three';
import { describe, expect, it, onTestFinished } from 'vitest';
import { sensedRoom, STEP_MS, until } from '../../support/sensed-room.ts';
import { sized } from '../../support/sizes.ts';
import { freePort, udpSender } from '../../support/tracker.ts';

const [USE, CLAP, SHOVE] = [1, 2, 4];
const HIP = [0.25, 1.1, -0.3];
const SEEDS = Array.from({ length: sized(1, 8) }, (_, i) => i + 1);
const apart = (a, b) => Math.hypot(...a.map((value, i) => value - b[i]));

/** A visitor with a Flystick. Both bundled scenes start facing −z, so the room's axes are the scene's. */
async function flystickRoom(options) {
  const port = await freePort();
  const { send, close } = udpSender(port);
  onTestFinished(close);
  const art = { protocol: 'dtrack', port, units: 'm', axes: { right: 'x', up: 'y', forward: '-z' } };
  const room = await sensedRoom(
    { trackers: { art: { ...art, head: { body: 0 }, wand: { flystick: 0 }, buttons: { shove: 2 } } } },
    options,
  );
  const origin = new Vector3(...room.layout.place.position);
  let frame = 0;
  /** For each step: `at` is in the room, and `aim` in the scene. It stops early if `done` holds. */
  const wield = async (seconds, how, done = () => false) => {
    for (let i = 0; i < Math.round(30 * seconds) && !done(); i++) {
      const { at = HIP, aim = [0, 9, 0], buttons = 0 } = how(i / 30);
      const { elements } = new Matrix4().lookAt(
        new Vector3(...at).add(origin),
        new Vector3(...aim),
        new Vector3(0, 1, 0),
      );
      const matrix = elements.filter((_, j) => j < 12 && j % 4 < 3).join(' ');
      const sway = 0.02 * Math.sin(++frame / 20);
      room.ms += STEP_MS;
      await send(
        `fr ${frame}\n6d 1 [0 1][${sway} 1.6 0 0 0 0][1 0 0 0 1 0 0 0 1]\n6df2 1 1 [0 1 6 0][${at.join(' ')}][${matrix}][${buttons}]\n`,
      );
      await until(() => room.status('art wand').delayMs === 0);
      room.step();
    }
  };
  const thing = (id) => room.simulation.things.find((each) => each.id === id);
  const click = async (aim, buttons = USE) => {
    for (const pressed of [0, buttons, 0]) await wield(0.1, () => ({ aim, buttons: pressed }));
  };
  const chest = (index = 0) => room.snapshot.creatures[index].hide.spine[1];
  const felt = (feature) => room.felt.filter((each) => each === feature).length;
  await wield(0.2, () => ({}));
  return { room, wield, thing, click, chest, felt };
}

describe.each(SEEDS)('in the garden, with seed %i', (seed) => {
  it('fruit is taken by the ray, and goes out along it to a creature beyond the walls, which eats it there', async () => {
    const { room, wield, thing, click, chest, felt } = await flystickRoom({ scene: 'garden', seed, creatures: 1 });
    await wield(0.1, () => ({ aim: thing('fruit-1').position }));
    expect(room.tracking.wand.target).toBe('fruit-1');
    await click([...thing('fruit-1').position]);
    const { visitor } = room.sensors;
    expect(thing('fruit-1').holder).toEqual({ visitor, hand: 'right' });

    await wield(
      12,
      () => ({ aim: chest() }),
      () => felt('food') > 0,
    );
    expect(room.tracking.wand.hand[2] - room.layout.place.position[2], 'beyond the front wall').toBeLessThan(-1.5);
    await wield(1, () => ({ aim: chest() }));
    expect(room.events('reflex')).toMatchObject([{ name: 'joy', source: visitor }]);
    expect([thing('fruit-1').size, room.felt]).toEqual([0, ['food']]);
    expect(apart(room.tracking.wand.hand, room.simulation.visitors[0].head.position)).toBeLessThan(0.8);
  });
});

it('throws the ball as fast as it is swung, and drops it when the tracker dies', async () => {
  const { room, wield, thing } = await flystickRoom({ scene: 'garden', creatures: 0 });
  const take = async () => {
    const aim = [...thing('ball').position];
    await wield(0.1, () => ({ aim }));
    await wield(0.6, () => ({ aim, buttons: USE }));
    expect(thing('ball').holder).toMatchObject({ hand: 'right' });
  };
  await take();
  const swing = (t) => ({ at: [0.25, 1.1 + 2 * t, -0.3 - 4 * t], aim: [0, 1, -100], buttons: t < 0.19 ? USE : 0 });
  await wield(7 / 30, swing);
  expect(room.inputs.find(({ type }) => type === 'release').velocity).toEqual(
    [0, 2, -4].map((value) => expect.closeTo(value, 1)),
  );
  await wield(1, () => ({}));
  expect(thing('ball')).toMatchObject({ holder: null, isThrown: true });
  expect(thing('ball').position[2]).toBeLessThan(0.5);

  await wield(4, () => ({}));
  await take();
  room.pass(2100);
  room.step();
  expect([thing('ball').holder, thing('ball').isThrown, room.tracking.wand]).toEqual([null, false, null]);
});

it('rings the far bell with fruit in hand, puts the fruit down at the next click, and puts out the lantern', async () => {
  const { room, wield, thing, click } = await flystickRoom({ scene: 'garden', creatures: 0 });
  await click([...thing('fruit-1').position]);
  await click(thing('bell').position);
  expect([thing('bell').workedAt, thing('fruit-1').holder?.visitor]).toEqual([
    expect.any(Number),
    room.sensors.visitor,
  ]);
  await click([0, 9, 0]);
  await wield(0.5, () => ({}));
  await click(thing('floor-lantern').position);
  expect([thing('fruit-1').holder, thing('floor-lantern').hot]).toEqual([null, false]);
});

it('strokes a creature 3 m off while the button is held, and no jerk of the ray is a shove', async () => {
  const { room, wield, chest, felt } = await flystickRoom();
  const rub = (buttons, hertz, metres) => (t) => {
    const [x, y, z] = chest();
    return { aim: [x + metres * Math.sin(2 * Math.PI * hertz * t), y + 0.1, z], buttons };
  };
  await wield(1, rub(0, 1, 0.1));
  expect([felt('touch'), apart(room.tracking.wand.rayEnd, chest()) < 0.6]).toEqual([0, true]);
  await wield(3, rub(USE, 1, 0.1));
  expect(felt('touch')).toBeGreaterThan(45);
  expect(room.events('state').at(-1).regard[room.sensors.visitor][0]).toBeGreaterThan(0.1);
  await wield(2, rub(USE, 3, 1.2));
  await wield(0.3, rub(0, 1, 0.1));
  expect([felt('push'), room.events('reflex', 'startle'), room.simulation.contacts]).toEqual([0, [], []]);
});

it('reaches what lies just beside a creature, and not what lies behind it', async () => {
  const { room, wield, thing } = await flystickRoom({ scene: 'garden', creatures: 1 });
  const targetFrom = async (metresAbove) => {
    const { place } = room.layout;
    await wield(0.1, () => {
      const [aim, { radius, spine }] = [thing('bell').position, room.snapshot.creatures[0].hide];
      const past = spine
        .reduce((a, b) => (b[1] > a[1] ? b : a))
        .map((value, i) => value + (i === 1 ? radius + metresAbove : 0));
      return { aim, at: past.map((value, i) => value + 0.4 * (value - aim[i]) - place.position[i]) };
    });
    return room.tracking.wand.target;
  };
  expect([await targetFrom(-0.1), await targetFrom(0.1)]).toEqual([null, 'bell']);
});

it('waves, claps and shoves', async () => {
  const { room, wield, click, chest, felt } = await flystickRoom();
  await wield(1.5, (t) => ({ at: [0.3 + 0.15 * Math.sin(4 * Math.PI * t), 1.6, -0.3] }));
  await click([0, 9, 0], CLAP);
  expect([felt('greeting'), room.events('reflex', 'startle').length]).toEqual([1, 1]);
  await click([0, 9, 0], SHOVE);
  expect(felt('push')).toBe(0);
  await click(chest(), SHOVE);
  expect(felt('push')).toBe(1);
});

it('shows no ray once it has been put down, until a button wakes it', async () => {
  const { room, wield, click } = await flystickRoom({ creatures: 0 });
  await wield(31, () => ({}));
  expect([room.tracking.visitor, room.tracking.wand]).toEqual([expect.any(String), null]);
  await click([0, 9, 0]);
  expect(room.tracking.wand).not.toBeNull();
});
