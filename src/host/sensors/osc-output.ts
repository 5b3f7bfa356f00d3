import { toBuffer, type OscArgInput } from 'osc-min';
import { checkDeskNames, creaturesFor, type KnownNames } from '../../cave/check-sensors.ts';
import { CREATURE, eventsOf, signalsOf, type OscOut, type SentEvent } from '../../cave/osc-schema.ts';
import type { SourceStatus } from '../../cave/tracking.ts';
import { clamp, EPS } from '../../contracts/maths.ts';
import { STEP_SECONDS } from '../../contracts/time.ts';
import type { TraceEvent } from '../../contracts/trace.ts';
import { faultsIn } from './known-names.ts';
import { scaled } from './scale.ts';
import type { SensedWorld } from './sensed-world.ts';
import { UdpLine } from './udp-line.ts';

const LARGEST_INTEGER = 2 ** 31 - 1;

const text = (value: string): OscArgInput => ({ type: 'string', value: value.replaceAll('\0', '') });
const integer = (value: number): OscArgInput => ({
  type: 'integer',
  value: clamp(Math.round(value), -LARGEST_INTEGER, LARGEST_INTEGER),
});
/** A desk that is given 3 in the file wants an integer. */
const literal = (value: string | number): OscArgInput =>
  typeof value === 'string' ? text(value) : Number.isInteger(value) ? integer(value) : value;

function valuesOf(event: TraceEvent): OscArgInput[] {
  if (event.event === 'reflex') return [event.magnitude];
  if (event.event === 'driver') return [text(event.message)];
  if (event.event === 'behaviour') return [text(event.status)];
  if (event.event === 'say') return [text(event.text)];
  return 'target' in event ? [text(event.target ?? '')] : [];
}

/** Sends signals and events to one lighting or sound desk. Each message is a datagram, as not all desks read bundles. */
export class OscOutput {
  readonly #settings: OscOut;
  readonly #world: SensedWorld;
  readonly #line: UdpLine;
  readonly #events: SentEvent[];
  /** Rises to 1 between sendings. */
  #due = 1;
  #isAsking = false;
  #unknownNames: string | null = null;
  #isVisited: boolean | null = null;

  constructor(settings: OscOut, world: SensedWorld) {
    this.#settings = settings;
    this.#world = world;
    this.#line = new UdpLine(settings, () => world.now());
    this.#events = eventsOf(settings);
  }

  get followsEvents(): boolean {
    return this.#events.some(({ event }) => event !== 'visit');
  }

  check(known: KnownNames): void {
    this.#unknownNames = faultsIn((report) => checkDeskNames(this.#settings, known, report));
  }

  tick(nowMs: number): void {
    this.#line.tick(nowMs);
  }

  stepped(events: readonly TraceEvent[], isVisited: boolean): void {
    if (!this.#line.isOpen) return;
    if (isVisited !== this.#isVisited) this.#tellOfVisit((this.#isVisited = isVisited));
    const creatures = creaturesFor(this.#settings, this.#world.description.creatures).map(({ id }) => id);
    if (this.#events.length > 0) for (const event of events) this.#tellOf(event, creatures);

    this.#due += this.#settings.rate * STEP_SECONDS;
    if (this.#due < 1 - EPS) return;
    this.#due = Math.max(0, this.#due - Math.floor(this.#due + EPS));
    // A simulation that is slow to answer is not asked again meanwhile.
    if (this.#settings.signals.length > 0 && !this.#isAsking) void this.#sendSignals(creatures);
  }

  status(nowMs: number): SourceStatus {
    const { host, port } = this.#settings;
    const status = { name: 'OSC out', address: `OSC to ${host}:${port}`, ...this.#line.tally.figures(nowMs) };
    if (this.#unknownNames !== null) return { ...status, state: 'no-data', lastError: this.#unknownNames };
    const absence = this.#line.absence(nowMs);
    return absence === null ? { ...status, state: 'tracking' } : { ...status, state: 'no-server', lastError: absence };
  }

  close(): Promise<void> {
    return this.#line.close();
  }

  #send(address: string, args: OscArgInput[]): void {
    this.#line.send(toBuffer({ address: address.replaceAll('\0', ''), args }));
  }

  #tellOfVisit(isVisited: boolean): void {
    for (const { event, name, address = '/animus/visit', send } of this.#events) {
      if (event === 'visit' && (name === undefined || name === (isVisited ? 'start' : 'end')))
        this.#send(address, send?.map(literal) ?? [integer(Number(isVisited))]);
    }
  }

  #tellOf(event: TraceEvent, creatures: string[]): void {
    const creature = 'creature' in event ? event.creature : undefined;
    if (creature === undefined || !creatures.includes(creature)) return;
    const name = 'name' in event ? event.name : undefined;
    for (const wanted of this.#events) {
      if (wanted.event !== event.event || (wanted.name !== undefined && wanted.name !== name)) continue;
      const address = wanted.address ?? ['/animus', CREATURE, event.event, ...(name ? [name] : [])].join('/');
      this.#send(address.replaceAll(CREATURE, creature), wanted.send?.map(literal) ?? valuesOf(event));
    }
  }

  async #sendSignals(creatures: string[]): Promise<void> {
    this.#isAsking = true;
    // It fails only while the simulation is being started again.
    const minds = await Promise.all(creatures.map((id) => this.#world.inspect(id))).catch(() => []);
    this.#isAsking = false;
    for (const { signal, address = `/animus/${CREATURE}/${signal}`, scale, whole } of signalsOf(this.#settings)) {
      const greatest = new Map<string, number>();
      minds.forEach(({ signals }, i) => {
        const to = address.replaceAll(CREATURE, creatures[i]);
        if (Number.isFinite(signals[signal]))
          greatest.set(to, Math.max(signals[signal], greatest.get(to) ?? -Infinity));
      });
      for (const [to, value] of greatest)
        this.#send(to, [whole ? integer(scaled(value, scale)) : scaled(value, scale)]);
    }
  }
}
