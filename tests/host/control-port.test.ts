import { setTimeout } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { MAX_OPEN_RUNS, Switchboard } from '../../src/behaviour/switchboard.ts';
import { MAX_CONNECTIONS, openControlPort } from '../../src/host/control-port.ts';
import { command, createSimulation, step } from '../../src/simulation/index.ts';
import { callOn, PASSPORT } from '../support/caller.ts';
import { bundledScene } from '../support/worlds.ts';

const checkpoint = await bundledScene('checkpoint');
const ERROR = expect.stringMatching(/^#error::/);

/** A port on a simulation whose time moves only when it is told to. */
async function openStage() {
  const simulation = createSimulation(checkpoint, { seed: 1 });
  const orders = [];
  const switchboard = new Switchboard((order) => (orders.push(order), command(simulation, order), null));
  const { port, close } = await openControlPort(0, switchboard);
  onTestFinished(close);
  async function play(seconds, onceOrders) {
    await expect.poll(() => orders.length, { timeout: 10_000 }).toBe(onceOrders);
    for (let i = 0; i < 30 * seconds; i++) {
      step(simulation);
      for (const event of simulation.events) if (event.event === 'behaviour') switchboard.report(event);
    }
  }
  return { port, orders, play };
}

it('takes lines that are split, joined or ended the Windows way', async () => {
  const { port, orders, play } = await openStage();
  const { say, hear } = await callOn(port);
  const bytes = Buffer.from('#launch::a::SayWith::Ana::wave::¡Olé!\r\n');
  for (const cut of [[0, 8], [8, 33], [33, -1], [-1]]) await say(bytes.subarray(...cut)).then(() => setTimeout(15));
  await say(`${PASSPORT}\r\n#launch::b::Nothing\n`);
  await play(9, 3);
  expect(orders.map(({ args }) => args.at(-1))).toEqual(['¡Olé!', 'May I see your passport?', undefined]);
  expect(await hear(3)).toEqual(['#failure::b', '#end::a', '#end::1234']);
});

it('answers each malformed line, refuses an overlong one before its end, and goes on', async () => {
  const { port, orders, play } = await openStage();
  const { say, hear } = await callOn(port);
  await say('hello\n#launch\n#launch::::Inform1\n#launch::1\n#launch::2@high::Inform1\n#cancel::9\n');
  expect(await hear(6)).toEqual([ERROR, ERROR, ERROR, '#failure::1', '#failure::2', ERROR]);
  await say(Buffer.from('#launch::3::SayWith::Ana::wave::Adiós\n', 'latin1'));
  await say(`#launch::4::SayWith::Ana::wave::${'x'.repeat(100_000)}`);
  expect(await hear(2)).toEqual(['#failure::3', '#failure::4']);
  await say('#launch::5::SayWith::Ana::wave::still the long line\n#explain\n#launch::6::Inform1::Bill\n');
  await play(0.1, 1);
  expect(orders).toMatchObject([{ id: '6' }]);
  expect(await hear(2)).toEqual([
    '#reason::6::"Inform1" takes 3 arguments, not 1: actor, addressee, text.',
    '#failure::6',
  ]);
});

it('answers each caller about its own runs: ids in use, priorities, cancels, actions and early success', async () => {
  const { port, play } = await openStage();
  const [one, other] = [await callOn(port), await callOn(port)];
  await one.say('#launch::1@5::perform::Bill::Kim\n');
  await play(9, 1);
  expect(await one.hear()).toEqual(['#success::1']);
  await other.say(
    '#launch::1::inform::Ana::Kim::Psst\n#launch::2@4::inform::Ana::Kim::Psst\n#launch::3@5::inform::Ana::Kim::Psst\n',
  );
  await play(1, 3);
  expect(await one.hear()).toEqual(['#failure::1']);
  await other.say('#cancel::3\n');
  await play(0.1, 4);
  expect(await other.hear(3)).toEqual(['#failure::1', '#failure::2', '#failure::3']);
});

it('still answers a caller that has stopped sending, even without a line end, and then hangs up', async () => {
  const { port, play } = await openStage();
  const { socket, hear } = await callOn(port);
  socket.end('#launch::1::SayWith::Ana::wave::Bye');
  await play(3, 1);
  expect(await hear(2)).toEqual(['#end::1']);
});

it.each([
  ['a short address', '/'],
  ['an address longer than a line', `/${'x'.repeat(20_000)}`],
])("launches nothing from a web page's request with %s", async (_, path) => {
  const { port, orders } = await openStage();
  const { say, hear } = await callOn(port);
  await say(`POST ${path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: text/plain\r\n\r\n\n${PASSPORT}\n`);
  expect(await hear(9)).toEqual([ERROR]);
  expect(orders).toEqual([]);
});

it('has a limit to its callers and to their open runs', async () => {
  const { port } = await openStage();
  const callers = [];
  while (callers.length <= MAX_CONNECTIONS) callers.push(await callOn(port));
  expect(await callers.at(-1).hear(2)).toEqual([ERROR]);
  await callers[0].say(Array.from({ length: MAX_OPEN_RUNS + 1 }, (_, id) => `#launch::${id}::x\n`).join(''));
  expect(await callers[0].hear()).toEqual([`#failure::${MAX_OPEN_RUNS}`]);
});
