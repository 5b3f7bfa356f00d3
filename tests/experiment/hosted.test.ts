// The built host, with real sockets and files. One host serves all of these. They mostly wait for its clock, so all but
// the last, which kills it, run side by side.
import { appendFileSync, cpSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { othersThan } from '../../src/experiment/game/commands.ts';
import { openExperimenterLink } from '../../src/link/study/experimenter-link.ts';
import { openParticipantLink } from '../../src/link/study/participant-link.ts';
import { animus } from '../support/command.ts';
import { latest, startHost, until } from '../support/host.ts';
import { cableTo } from '../support/raw-page.ts';
import { sized } from '../support/sizes.ts';
import { experimenterAt, linesIn, rowsIn, studyFile } from '../support/study.ts';
import { tellsIn } from '../support/tells.ts';

const folder = mkdtempSync(join(tmpdir(), 'animus study ñ-'));
const write = (name, text) => (writeFileSync(join(folder, name), text), join(folder, name));
const withActor = (actor, options) => JSON.stringify(studyFile({ conditions: { own: { actor, options } } }));
let [host, lab] = [];
const logOf = (study, id, kind = '') => linesIn(host.data, 'studies', study, `${id}${kind}.jsonl`);
const stepsOn = (person, count, from = person.view()?.step ?? 0) => until(() => person.view()?.step >= from + count);

beforeAll(async () => {
  cpSync('examples/study/tit-for-tat.js', join(folder, 'tit-for-tat.js'));
  write(
    'late.js',
    'export default () => ({ step({ step }) {\n if (step > 5) throw new Error("Out of ideas"); return []; } });',
  );
  write('broken.js', 'export default () => ({ step: () => [{ type: "fly" }] });');
  const studies = [
    ...['trial', 'locked', 'mishaps', 'windows', 'crowd'].map((name) =>
      write(`${name}.json`, JSON.stringify(studyFile())),
    ),
    write('own ñ.json', withActor('tit-for-tat.js', { forgiveness: 0 })),
    write('late.json', withActor('late.js')),
    write('broken.json', withActor('broken.js')),
  ];
  host = await startHost({ shared: true, paused: true, args: studies.flatMap((path) => ['--study', path]) });
  lab = await experimenterAt(host);
});

afterAll(async () => {
  lab?.closeAll();
  await host?.close();
  rmSync(folder, { recursive: true });
});

it.concurrent('lets nobody in without a link or the key, and serves no study file or log', async () => {
  expect(host.stdout).toContain(`Experimenter: ${host.address}experimenter#key=${host.key}`);
  const id = await lab.order({ type: 'create', study: 'locked' });
  const [{ link }] = lab.summary(id).participants;
  expect(link).toMatch(/\/study#p=[0-9a-f]{32}$/);
  const token = link.slice(-32);

  const stranger = lab.participant(link.replace(/.$/, 'x'));
  const impostor = openExperimenterLink({ folder: host.address, key: token });
  const [overview, connection] = [latest(impostor.onOverview), latest(impostor.onConnection)];
  await until(() => stranger.connection().state === 'refused' && connection().state === 'refused');
  expect([stranger.status(), overview()]).toEqual([undefined, undefined]);
  await expect(impostor.download('locked', 'data')).rejects.toThrow('This needs the key');
  for (const path of [
    'locked.json',
    `studies/locked/${id}.jsonl`,
    `rooms/study/locked/${id}.jsonl`,
    'rooms/study/locked/report.html',
  ])
    expect((await fetch(host.address + path)).status, path).toBeGreaterThanOrEqual(403);

  const person = lab.participant(link);
  await person.reach('consent');
  person.reply({ type: 'order', id: 1, order: { type: 'end', session: id } });
  await new Promise((resolve) => person.onConnection(({ state }) => state === 'lost' && resolve()));
  expect(lab.summary(id).state).toBe('waiting');
  await lab.order({ type: 'end', session: id });
  await person.reach('ended');
});

it.concurrent(
  'takes a pair from their links, through a dropout and a pause, to the report',
  async ({ onTestFinished }) => {
    const cable = await cableTo(host, onTestFinished);
    const { id, pair } = await lab.begin('trial', [cable.address]);
    const [remote, local] = pair;
    const [received, scenes] = [[], []];
    let samples = [];
    local.onStatus((status) => received.push({ type: 'status', status }));
    local.onView((view) => received.push({ type: 'view', view }));
    lab.onScene((session, scene) => session === id && scenes.push(scene));
    lab.onAppraisals((session, all) => session === id && (samples = all));
    lab.watch([id]);

    const [{ you }, machine] = [remote.status(), await until(() => lab.summary(id).machine)];
    remote.send({ type: 'walk', heading: 1 });
    remote.onView(() => remote.send({ type: 'greet', target: machine }));
    await until(() => samples.some(({ appraisals }) => appraisals[`${you}>${machine}`][0] > 0.1));
    await until(() => scenes.some(({ deeds }) => deeds.some(({ by }) => by === you)));

    cable.cut();
    await until(() => received.some(({ status }) => status?.stage === 'paused') && local.status().stage === 'playing');
    await stepsOn(remote, 3);
    expect(remote.view().you).toBe(you);
    const [gap, back] = await until(() => {
      const found = logOf('trial', id).filter(({ type }) => type === 'gap' || type === 'back');
      const own = found.filter(({ subject }) => subject === remote.status().code);
      const since = own.slice(own.findLastIndex(({ cause }) => cause === 'closed'));
      return since.length >= 2 && since;
    });
    expect(gap).toMatchObject({ type: 'gap', subject: remote.status().code, cause: 'closed' });
    expect(back.seconds).toBeGreaterThan(0);
    expect(
      tellsIn(received, {
        machine,
        person: you,
        secrets: ['frozen', 'feeling', 'ebica', 'control', 918273645, id, remote.status().code],
      }),
    ).toEqual([]);

    await lab.order({ type: 'pause', session: id });
    await local.reach('paused');
    expect(lab.summary(id)).toMatchObject({ state: 'paused', isHeld: true });
    await lab.order({ type: 'resume', session: id });

    const reasons = ['=1+1', '<b>x</b>'];
    for (const part of [1, 2]) {
      if (part === 2) await lab.ready(pair);
      for (const person of pair) person.reply({ type: 'name', label: othersThan(person.status().you)[0] });
      for (const [i, person] of pair.entries())
        await person.reach('questions').then(() => person.reply({ type: 'answer', reason: reasons[i], guess: null }));
    }
    await until(() => lab.summary(id).state === 'finished' && lab.summary(id).participants[1].delayMs);
    await local.reach('finished');
    expect(local.status().texts.debrief).toEqual(['The debriefing.']);

    const report = await (await lab.download('trial', 'report')).text();
    expect(report).toContain('2 participants in 1 pair, from 1 session.');
    const zip = unzipSync(new Uint8Array(await (await lab.download('trial', 'data')).arrayBuffer()));
    const judgments = rowsIn(Buffer.from(zip['judgments.csv']).toString());
    expect(judgments.map(({ reason }) => reason)).toEqual(["'=1+1", '<b>x</b>', "'=1+1", '<b>x</b>']);
    expect(strFromU8(zip['gaps.csv'])).toContain('closed');

    const kept = readdirSync(join(host.data, 'studies', 'trial')).map((name) =>
      readFileSync(join(host.data, 'studies', 'trial', name), 'utf8'),
    );
    for (const secret of [
      '127.0.0.1',
      'localhost',
      host.key,
      ...lab.summary(id).participants.map(({ link }) => link.slice(-32)),
    ])
      expect(kept.join()).not.toContain(secret);
  },
);

it.concurrent("runs a researcher's actor, and one that fails stops only its own session", async () => {
  await expect(lab.order({ type: 'create', study: 'broken' })).rejects.toThrow(
    /broken\.js: .*step gave \[{"type":"fly"}\]\. Give a list/,
  );
  const sound = lab.begin('own ñ');
  const id = await lab.order({ type: 'create', study: 'late' });
  const pair = lab.summary(id).participants.map(({ link }) => lab.participant(link));
  for (const person of pair)
    await person.reach('consent').then(() => ['agree', 'ready'].forEach((type) => person.reply({ type })));
  await until(() => lab.summary(id).isHeld);
  expect(lab.summary(id).note).toMatch(/^late\.js:2:\d+: The actor failed in round 1: Error: Out of ideas\./);
  await pair[0].reach('paused');

  write('late.js', 'export default () => ({ step: () => [] });');
  await lab.order({ type: 'resume', session: id });
  await stepsOn(pair[0], 10);

  const {
    id: own,
    pair: [person],
  } = await sound;
  const machine = await until(() => lab.summary(own).machine);
  await until(() => person.view()?.avatars[machine].isWalking || person.view()?.avatars[machine].gesture);

  const again = lab.participant(lab.summary(own).participants[0].link);
  await until(() => person.connection().state === 'replaced' && again.view());
  expect(again.view().you).toBe(person.view().you);
  for (const session of [id, own]) await lab.order({ type: 'end', session });
});

it.concurrent('leaves the seat with the newer window when an older one comes back online', async (context) => {
  const cable = await cableTo(host, context.onTestFinished);
  const { id, pair } = await lab.begin('windows', [cable.address]);
  const [older] = pair;
  cable.fallSilent();
  const newer = lab.participant(lab.summary(id).participants[0].link);
  await until(newer.view);
  cable.cut();
  await until(() => [older, newer].some((person) => person.connection().state === 'replaced'));
  expect([older, newer].map((person) => person.connection().state)).toEqual(['replaced', 'connected']);
  await stepsOn(newer, 3);
  await lab.order({ type: 'end', session: id });
});

it.concurrent('waits for a page that is loading, and for a log that cannot be written', async () => {
  const { id, pair } = await lab.begin('mishaps');
  const [first, partner] = pair;
  const token = lab.summary(id).participants[0].link.slice(-32);
  const reloaded = openParticipantLink({ folder: host.address, token });
  const status = latest(reloaded.onStatus);
  // The host has taken many steps by the time that it has timed a second heartbeat.
  await until(() => reloaded.delayMs !== null && first.connection().state === 'replaced');
  expect([status().stage, partner.status().stage]).toEqual(['paused', 'paused']);
  await until(latest(reloaded.onView));

  const log = join(host.data, 'studies', 'mishaps', `${id}.jsonl`);
  await lab.order({ type: 'pause', session: id });
  await until(() => logOf('mishaps', id).some(({ type }) => type === 'hold'));
  renameSync(log, `${log}.aside`);
  symlinkSync(join(folder, 'no such folder', 'log'), log);
  await lab.order({ type: 'resume', session: id });
  await until(() => lab.summary(id).isHeld && lab.summary(id).note.includes('cannot be written'));
  partner.reply({ type: 'withdraw' });
  await partner.reach('withdrawn');
  await expect(lab.download('mishaps', 'data')).rejects.toThrow('cannot be written');
  renameSync(`${log}.aside`, log);
  await until(() => logOf('mishaps', id).at(-1).type === 'end');
  const marks = logOf('mishaps', id).filter(({ type, cause }) => cause === 'disk' || type === 'withdrawal');
  expect(marks.map(({ type }) => type)).toEqual(['hold', 'withdrawal']);
  reloaded.close();
});

it('runs twenty sessions at once; killed, it loses under a second of each, and started again it carries them on', async () => {
  const sessions = await Promise.all(Array.from({ length: 20 }, () => lab.begin('crowd')));
  const people = sessions.flatMap(({ pair }) => pair);
  // Walking in circles, so that every step has a position.
  for (const person of people) person.onView(({ step }) => person.send({ type: 'walk', heading: step / 10 }));
  const lastWalks = [];
  for (const [i, { pair }] of sessions.entries())
    pair[0].onView(({ step, avatars, you }) => avatars[you].isWalking && (lastWalks[i] = step));
  await Promise.all(people.map((person) => stepsOn(person, sized(45, 900), 0)));
  await until(() => sessions.every(({ id }, i) => lab.summary(id).order.length > 0 && lastWalks[i]));
  expect(sessions.filter(({ id }) => lab.summary(id).order[0] === 'frozen')).toHaveLength(10);
  const [namer] = people;
  namer.reply({ type: 'name', label: lab.summary(sessions[0].id).machine });
  const countOf = (wanted) => logOf('crowd', sessions[0].id).filter(({ type }) => type === wanted).length;
  // A page that has fallen silent is in a gap of its own, and the host's end opens no other.
  const bothAreThere = () => countOf('gap') === countOf('back');
  await until(() => countOf('named') > 0 && bothAreThere());

  await host.stop('SIGKILL');
  await until(() => people.every((person) => person.connection().state === 'lost'));
  const before = people.map((person) => person.view());
  for (const [i, { id }] of sessions.entries())
    expect(lastWalks[i] / 30 - logOf('crowd', id, '.positions').at(-1).t, id).toBeLessThan(1);
  const data = join(host.data, 'studies', 'crowd');
  appendFileSync(join(data, `${sessions[0].id}.jsonl`), '{"type":"action","part":1,"t":3');
  cpSync(data, join(folder, 'cut'), { recursive: true });
  const starting = host.start();
  const { status, stdout, stderr } = animus('experiment', 'report', join(folder, 'cut'));
  expect([status, stderr]).toEqual([0, expect.stringContaining('This line is cut off or damaged.')]);
  expect(stdout).toContain('40 participants in 20 pairs');
  expect(stdout).toContain('1 of 1 who named an avatar found the machine');

  await starting;
  await Promise.all(people.map((person, i) => until(() => person.view().round > before[i].round)));
  expect(people.map((person) => person.view().you)).toEqual(before.map(({ you }) => you));
  expect(namer.status().named).not.toBeNull();
  await until(bothAreThere);
  expect(await host.stop()).toBe(0);
  const marks = logOf('crowd', sessions[0].id).filter(({ type, cause }) => type === 'restart' || cause === 'host');
  expect(marks.map(({ type }) => type)).toEqual(['gap', 'gap', 'restart', 'gap', 'gap']);
});
