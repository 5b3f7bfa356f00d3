import { checkFeatureNames, type KnownNames } from '../../cave/check-sensors.ts';
import type { OscIn, Stimulus } from '../../cave/osc-schema.ts';
import type { SourceStatus } from '../../cave/tracking.ts';
import { clamp } from '../../contracts/maths.ts';
import { quantity } from '../../contracts/schema-parts.ts';
import { BUILT_IN_FEATURES } from '../../world/senses-schema.ts';
import type { CaveVisitor } from './cave-visitor.ts';
import { faultsIn } from './known-names.ts';
import { OscControls } from './osc-controls.ts';
import { numberOf, type OscMessage } from './osc-decoder.ts';
import type { OscPort } from './osc-port.ts';
import { scaled } from './scale.ts';
import type { SensedWorld } from './sensed-world.ts';
import { Tally } from './tally.ts';

/** A level meter sends more slowly than the simulation steps, and must not sound like a run of claps. */
const LOUDNESS_SECONDS = 0.1;

/** The port for sensors and show control. */
export class OscInput {
  readonly #settings: OscIn;
  readonly #port: OscPort;
  readonly #world: SensedWorld;
  readonly #visitor: CaveVisitor;
  readonly #controls: OscControls;
  readonly #tally = new Tally();
  /** Each stimulus's last value, for as long as it lasts. */
  readonly #values = new Map<Stimulus, { value: number; untilMs: number }>();
  #unknownNames: string | null = null;

  constructor(settings: OscIn, port: OscPort, world: SensedWorld, visitor: CaveVisitor) {
    this.#settings = settings;
    this.#port = port;
    this.#world = world;
    this.#visitor = visitor;
    this.#controls = new OscControls(settings.allow, world, visitor, (reason) => this.#tally.drop(reason, world.now()));
    port.onMessages((messages) => messages.forEach((message) => this.#take(message)));
  }

  /** A declared feature is a signal of the same name. */
  check(known: KnownNames): void {
    const signals = new Set(known.creatures.flatMap((creature) => known.signalsOf(creature)));
    const declared = [...signals].filter((name) => !name.includes('.') && !BUILT_IN_FEATURES.includes(name));
    this.#unknownNames = faultsIn((report) => checkFeatureNames(this.#settings, declared, report));
  }

  stepped(nowMs: number): void {
    for (const [stimulus, { value, untilMs }] of this.#values) {
      if (nowMs >= untilMs) {
        this.#values.delete(stimulus);
        if (stimulus.feature !== undefined && stimulus.feature !== 'loudness')
          this.#visitor.setFeature(stimulus.feature, 0);
      } else if (stimulus.feature === 'loudness') this.#visitor.hear({ loudness: clamp(value) });
    }
  }

  status(nowMs: number): SourceStatus {
    const figures = this.#tally.figures(nowMs, this.#port.tally);
    const status = { name: 'OSC in', address: `OSC on ${this.#port.address}`, ...figures };
    // A door switch may say nothing for hours.
    const absence = this.#port.absence(nowMs, false);
    if (absence !== null)
      return { ...status, state: 'no-server', lastError: [this.#unknownNames, absence].filter(Boolean).join(' ') };
    if (this.#unknownNames !== null) return { ...status, state: 'no-data', lastError: this.#unknownNames };
    if (figures.delayMs !== null) return { ...status, state: 'tracking' };
    const lastError =
      this.#tally.error?.text ?? `Nothing comes for an address that the file names. ${this.#port.heard}`;
    return { ...status, state: 'no-data', lastError };
  }

  #take(message: OscMessage): void {
    const nowMs = this.#world.now();
    const stimuli = this.#settings.stimuli.filter(({ address }) => address === message.address);
    const taken = stimuli.map((stimulus) => this.#sense(stimulus, message, nowMs));
    if (stimuli.length > 0 ? taken.includes(true) : this.#controls.take(message, nowMs)) this.#tally.good(nowMs);
  }

  #sense(stimulus: Stimulus, { address, values }: OscMessage, nowMs: number): boolean {
    const { argument, scale, feature, deed, seconds } = stimulus;
    const isBang = values.length === 0;
    const raw = isBang ? 1 : numberOf(values[argument - 1]);
    const value = isBang ? (scale?.to[1] ?? 1) : scaled(raw, scale);
    if (!Number.isFinite(raw) || !quantity.safeParse(value).success) {
      this.#tally.drop(`Value ${argument} of ${address} is missing, is not a number, or is beyond a million.`, nowMs);
      return false;
    }
    const before = this.#values.get(stimulus)?.value ?? 0;
    const lasts = seconds ?? (feature === 'loudness' ? LOUDNESS_SECONDS : Infinity);
    this.#values.set(stimulus, { value: isBang && deed ? 0 : value, untilMs: nowMs + 1000 * lasts });
    if (feature === 'loudness') this.#visitor.hear({ loudness: clamp(value) });
    else if (feature !== undefined) this.#visitor.setFeature(feature, value);
    else if (deed && value >= 0.5 && before < 0.5) this.#visitor.act(deed);
    return true;
  }
}
