import type { Cave } from '../../cave/cave-schema.ts';
import type { Listening } from '../../cave/sensor-parts.ts';
import type { TrackerSettings } from '../../cave/sensor-schema.ts';
import { CaveVisitor } from './cave-visitor.ts';
import { dtrackSource } from './dtrack-source.ts';
import { askNames } from './known-names.ts';
import { OscInput } from './osc-input.ts';
import { OscOutput } from './osc-output.ts';
import { OscPort } from './osc-port.ts';
import { oscSource } from './osc-source.ts';
import type { SensedWorld, Sensors } from './sensed-world.ts';
import type { Sink, Source } from './source.ts';
import { Tracker } from './tracker.ts';
import { UdpPort } from './udp-port.ts';
import { VisitIds } from './visit-ids.ts';
import { vrpnSource } from './vrpn-source.ts';

/** Easing, time-outs and retries go on at this pace, even while the simulation is paused. */
const TICK_MS = 16;

/** Opens the ports and connections that the file names, and no others. One that fails is a status, and is tried again. */
export async function openSensors(cave: Cave, world: SensedWorld): Promise<Sensors> {
  const now = (): number => world.now();
  const ids = await VisitIds.open(world.dataFolder);
  const visitor = new CaveVisitor(cave, world, ids);

  const ports = new Map<number, UdpPort>();
  const kept = <Port extends UdpPort>({ port }: Listening, made: Port): Port => (ports.set(port, made), made);
  const oscPort = (settings: Listening): OscPort => {
    const shared = ports.get(settings.port);
    return shared instanceof OscPort ? shared : kept(settings, new OscPort(settings, now));
  };
  const sourceOf = (settings: TrackerSettings, sink: Sink): Source => {
    if (settings.protocol === 'vrpn') return vrpnSource(settings, sink, now);
    if (settings.protocol === 'osc') return oscSource(settings, oscPort(settings), sink, now);
    return dtrackSource(settings, kept(settings, new UdpPort(settings, now)), sink, now);
  };
  const trackers = Object.entries(cave.trackers).map(
    ([name, settings]) =>
      new Tracker({ name, settings, cave, now, listener: visitor, connect: (sink) => sourceOf(settings, sink) }),
  );
  const input = cave.osc.in && new OscInput(cave.osc.in, oscPort(cave.osc.in), world, visitor);
  const outputs = cave.osc.out.map((settings) => new OscOutput(settings, world));
  await Promise.all([...ports.values()].map((port) => port.open()));

  const watch = (): void => {
    for (const each of [...ports.values(), ...trackers, ...outputs]) each.tick(now());
  };
  const tick = (): void => {
    watch();
    visitor.tick();
  };
  tick();
  const timer = setInterval(tick, TICK_MS).unref();

  // A live edit may rename a signal, and brings a new description.
  let checked: SensedWorld['description'] | null = null;
  const checkNames = (): void => {
    const users = [...(input ? [input] : []), ...outputs];
    if (users.length === 0 || checked === world.description) return;
    checked = world.description;
    askNames(world).then(
      (known) => users.forEach((user) => user.check(known)),
      () => (checked = null),
    );
  };

  let isClosed = false;
  return {
    get visitor() {
      return visitor.id;
    },
    followsEvents: outputs.some(({ followsEvents }) => followsEvents),
    stepped(snapshot, events) {
      if (isClosed) return;
      watch();
      visitor.stepped(snapshot);
      input?.stepped(now());
      // A visit lasts through a short loss of tracking, and an onlooker's clap begins none.
      for (const output of outputs) output.stepped(events, ids.current !== null);
      checkNames();
    },
    hear: (sound) => visitor.hear(sound),
    newVisitor: () => visitor.renew(),
    status: () => [
      ...trackers.flatMap((tracker) => tracker.status(now())),
      ...[...(input ? [input] : []), ...outputs].map((each) => each.status(now())),
    ],
    async close() {
      if (isClosed) return;
      isClosed = true;
      clearInterval(timer);
      // The file may have been edited, and the simulation go on under other sensors.
      if (visitor.id !== null) world.send({ type: 'leave', visitor: visitor.id });
      for (const tracker of trackers) tracker.close();
      await Promise.all([...ports.values(), ...outputs, ids].map((each) => each.close()));
    },
  };
}
