import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import { callOn, PASSPORT } from '../support/caller.ts';
import { animus, scratch } from '../support/command.ts';

const eventsIn = (trace, wanted) => trace.filter(({ event }) => event === wanted);

it("plays the paper's launch string from a socket, and a line from the console, in real time", async () => {
  const child = spawn(process.execPath, ['bin/animus.js', 'simulate', '--scene', 'checkpoint', '--control', '0']);
  onTestFinished(() => void child.kill());
  const output = text(child.stdout);
  const [notice] = await once(createInterface({ input: child.stderr }), 'line');
  const port = Number(notice.split(':').at(-1));

  const { say, hear } = await callOn(port);
  await say(`${PASSPORT}\n`);
  const typing = promisify(execFile)(process.execPath, ['bin/animus.js', 'console', `${port}`]);
  typing.child.stdin.end('SayWith::Ana::wave::Hi\n#launch::x::Inform1::Ana::Nobody::Hi\n');
  expect(await hear()).toEqual(['#end::1234']);
  const typed = (await typing).stdout.trim().split('\n');
  expect(typed).toEqual([
    expect.stringMatching(/^#launch::\d+-1::SayWith::Ana::wave::Hi$/),
    expect.stringContaining('#reason::x::There is nobody and nothing called "Nobody".'),
    '#failure::x',
    expect.stringMatching(/^#end::\d+-1$/),
  ]);

  await say('#launch::2::SayWith::Ana::wave::This is cut short by the end of the show\n#launch::3::None\n');
  expect(await hear()).toEqual(['#failure::3']);
  child.kill();
  expect(await hear()).toEqual(['#failure::2']);
  const trace = (await output)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const own = eventsIn(trace, 'animation').filter(({ run }) => run === '1234');
  expect(own.map(({ node }) => node)).toEqual(['walk', 'greeting', 'face', 'info']);
  expect(eventsIn(trace, 'say').map((said) => said.text)).toEqual(
    expect.arrayContaining(['Good morning madam', 'May I see your passport?']),
  );
  expect(animus('console', port)).toMatchObject({ status: 1, stderr: expect.stringContaining('Nothing is listening') });
});

it('launches from a visit file, and names the line of a launch that cannot be', () => {
  const { visit } = scratch();
  const simulate = (launch) =>
    animus(
      'simulate',
      '--scene',
      'checkpoint',
      '--seconds',
      4,
      '--visit',
      visit([{ at: 0.5, launch, args: ['Ana', 'wave', 'Hi'] }]),
    );
  expect(eventsIn(simulate('saywith').trace(), 'behaviour').filter(({ creature }) => creature === 'Ana')).toMatchObject(
    [
      { name: 'SayWith', status: 'start' },
      { name: 'SayWith', status: 'end' },
    ],
  );
  expect(simulate('SayWit')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/visit.json:5:.*Did you mean "SayWith"/),
  });
});
