import { lookUp, suggest, within, type Report } from '../contracts/problems.ts';
import { MAX_SENT_CREATURES, signalsOf, type OscIn, type OscOut, type Scale } from './osc-schema.ts';
import { asList, boundAddress, isLoopback, type Listening } from './sensor-parts.ts';
import {
  MAX_TRACKERS,
  TRACKED_PARTS,
  WAND_ACTIONS,
  type SensorSettings,
  type TrackerSettings,
} from './sensor-schema.ts';

/** Metres. More than these is a mistake of units. */
const FURTHEST_ORIGIN = 100;
const LONGEST_OFFSET = 2;
const IN_METRES = 'Write it in metres, whatever "units" says.';

/** Reports what is wrong between the values of a file whose shape is right. Paths are from the file's root. */
export function checkSensors({ trackers, osc }: SensorSettings, report: Report): void {
  const all = Object.entries(trackers);
  if (all.length > MAX_TRACKERS) report(['trackers'], 'There are too many.', `Give at most ${MAX_TRACKERS}.`);
  for (const [name, tracker] of all) checkTracker(tracker, within(report, 'trackers', name));
  for (const part of TRACKED_PARTS) {
    const [first, ...others] = all.filter(([, tracker]) => tracker[part]).map(([name]) => name);
    for (const name of others)
      report(['trackers', name, part], `"${first}" already has "${part}".`, 'Keep it in one tracker only.');
  }

  const ports: { path: string[]; speaks: string; at: Listening }[] = all.flatMap(([name, tracker]) =>
    tracker.protocol === 'vrpn' ? [] : [{ path: ['trackers', name], speaks: tracker.protocol, at: tracker }],
  );
  if (osc.in) ports.push({ path: ['osc', 'in'], speaks: 'osc', at: osc.in });
  for (const { path, speaks, at } of ports) {
    checkListening(at, within(report, ...path));
    const first = ports.find((other) => other.at.port === at.port);
    if (!first || first.at === at) continue;
    const message = `${first.path.join('.')} has port ${at.port} too.`;
    if (first.speaks !== 'osc' || speaks !== 'osc') report([...path, 'port'], message, 'Give each its own.');
    else if (admitted(first.at) !== admitted(at))
      report([...path, 'from'], message, 'Give both the same "from" and "listen", or give each its own port.');
  }

  if (osc.in) checkStimuli(osc.in, within(report, 'osc', 'in', 'stimuli'));
  osc.out.forEach((desk, i) => checkDesk(desk, within(report, 'osc', 'out', i)));
}

const admitted = (at: Listening): string => [boundAddress(at), ...asList(at.from).toSorted()].join();

function checkListening({ from, listen }: Listening, report: Report): void {
  const senders = asList(from);
  if (senders.length === 0) report(['from'], 'Nobody may send to this port.', 'Name a sender, or leave "from" out.');
  else if (listen !== undefined && !isLoopback(listen) && senders.every(isLoopback))
    report(['listen'], 'No other machine is allowed to send here.', 'Name the sender, as "from": "192.168.0.10".');
}

function checkTracker(tracker: TrackerSettings, report: Report): void {
  if (!TRACKED_PARTS.some((part) => tracker[part]))
    report([], 'This tracker follows nothing.', 'Add "head", "wand" or "buttons".');
  if (new Set(Object.values(tracker.axes).map((axis) => axis.at(-1))).size < 3)
    report(['axes'], 'One axis cannot point two ways.', 'Use each of x, y and z once.');
  if (Math.hypot(...tracker.origin) > FURTHEST_ORIGIN)
    report(['origin'], `This is more than ${FURTHEST_ORIGIN} m from the room.`, IN_METRES);
  for (const part of ['head', 'wand'] as const) {
    if (Math.hypot(...(tracker[part]?.offset ?? [])) > LONGEST_OFFSET)
      report([part, 'offset'], `This is more than ${LONGEST_OFFSET} m from the marker.`, IN_METRES);
  }

  if (tracker.protocol === 'vrpn' && tracker.buttons && (tracker.buttons.device ?? tracker.wand?.device) === undefined)
    report(['buttons'], 'This does not say whose buttons they are.', 'Add "device": "Wand0".');
  if (tracker.protocol === 'dtrack') {
    const { wand, buttons } = tracker;
    if (wand && (wand.flystick === undefined) === (wand.body === undefined))
      report(['wand'], 'A wand is either a Flystick or a body.', 'Give one of "flystick": 0 and "body": 1.');
    if (buttons && (buttons.flystick ?? wand?.flystick) === undefined)
      report(['buttons'], 'This does not say whose buttons they are.', 'Add "flystick": 0.');
  }

  const taken = new Map<number | string, string>();
  for (const action of WAND_ACTIONS) {
    for (const button of asList<number | string>(tracker.buttons?.[action])) {
      const other = taken.get(button) ?? action;
      if (other !== action)
        report(['buttons', action], `Button ${button} is both "${other}" and "${action}".`, 'Give one another, or [].');
      taken.set(button, action);
    }
  }
}

function checkScale(scale: Scale | undefined, report: Report): void {
  if (scale && scale.from[0] === scale.from[1])
    report(['scale', 'from'], 'Both ends are the same.', 'Write the least and the most, such as [0, 1023].');
}

function checkStimuli({ stimuli }: OscIn, report: Report): void {
  stimuli.forEach(({ feature, deed, scale }, i) => {
    if ((feature === undefined) === (deed === undefined))
      report([i], 'A stimulus is either a feature or a deed.', 'Give one of "feature" and "deed".');
    checkScale(scale, within(report, i));
  });
}

function checkDesk(desk: OscOut, report: Report): void {
  if (desk.signals.length + desk.events.length === 0)
    report([], 'Nothing is sent to this desk.', 'Add "signals": ["fear"] or "events": ["reflex"].');
  signalsOf(desk).forEach(({ scale }, i) => checkScale(scale, within(report, 'signals', i)));
}

interface Member {
  id: string;
  species: string;
}

/** The creatures whose signals go to a desk. */
export function creaturesFor<T extends Member>({ creatures: wanted }: OscOut, all: readonly T[]): T[] {
  const chosen = all.filter(({ id, species }) => !wanted || wanted.includes(id) || wanted.includes(species));
  return chosen.slice(0, MAX_SENT_CREATURES);
}

/** A scene's creatures, with the names that their minds know. */
export interface KnownNames {
  creatures: readonly Member[];
  signalsOf(creature: Member): readonly string[];
}

/** Reports the creatures and signals that a desk asks for and the scene lacks. Paths are from the desk. */
export function checkDeskNames(desk: OscOut, known: KnownNames, report: Report): void {
  const names = [...new Set(known.creatures.flatMap(({ id, species }) => [id, species]))];
  desk.creatures?.forEach((name, i) => lookUp(report, ['creatures', i], 'creature or species', name, names));
  const chosen = creaturesFor(desk, known.creatures);
  if (chosen.length === 0) return;
  const signals = [...new Set(chosen.flatMap((creature) => known.signalsOf(creature)))];
  signalsOf(desk).forEach(({ signal }, i) => lookUp(report, ['signals', i], 'signal', signal, signals));
}

/** Reports the features that OSC sets and no creature senses. Paths are from the port's settings. */
export function checkFeatureNames({ stimuli }: OscIn, declared: readonly string[], report: Report): void {
  const known = ['loudness', ...new Set(declared)];
  stimuli.forEach(({ feature }, i) => {
    if (feature === undefined || known.includes(feature)) return;
    const fix = `${suggest(feature, known)} Or declare it under "senses.features" in a creature.json.`;
    report(['stimuli', i, 'feature'], `No creature senses "${feature}".`, fix);
  });
}

/** Reports the names that the file uses and a scene lacks. `features` are those that its minds declare. */
export function checkSensorNames(
  { osc }: SensorSettings,
  known: KnownNames & { features: readonly string[] },
  report: Report,
): void {
  if (osc.in) checkFeatureNames(osc.in, known.features, within(report, 'osc', 'in'));
  osc.out.forEach((desk, i) => checkDeskNames(desk, known, within(report, 'osc', 'out', i)));
}
