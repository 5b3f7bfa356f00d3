import { OSC_CONTROLS, type OscIn } from '../../cave/osc-schema.ts';
import { suggest } from '../../contracts/problems.ts';
import type { Order } from '../../link/room-messages.ts';
import type { CaveVisitor } from './cave-visitor.ts';
import { isOn, type OscMessage } from './osc-decoder.ts';
import type { SensedWorld } from './sensed-world.ts';
import { shown } from './tally.ts';

const PREFIX = '/animus/';
/** Stands for the model's own poses. */
const OWN_POSES = 'own';
/** Some programs send every value in every frame. The same message within this time is not a new order. */
const REPEAT_MS = 1000;
/** The host only compares it with the names that it has. */
const WORD = /^\P{C}{1,200}$/u;
const MOST_WAITING = 64;

/** What a show's desk may operate over OSC. */
export class OscControls {
  readonly #allowed: OscIn['allow'];
  readonly #world: SensedWorld;
  readonly #visitor: CaveVisitor;
  readonly #refuse: (reason: string) => void;
  /** By what they set: the last thing said, and the orders that wait their turn, of which only the newest counts. */
  readonly #said = new Map<string, { text: string; ms: number }>();
  readonly #waiting = new Map<string, Order>();
  #isChoosing = false;

  constructor(allowed: OscIn['allow'], world: SensedWorld, visitor: CaveVisitor, refuse: (reason: string) => void) {
    this.#allowed = allowed;
    this.#world = world;
    this.#visitor = visitor;
    this.#refuse = refuse;
  }

  /** Whether the message was for a control that is allowed. */
  take(message: OscMessage, nowMs: number): boolean {
    if (!message.address.startsWith(PREFIX)) return false;
    const [word, ...rest] = message.address.slice(PREFIX.length).split('/');
    const control = OSC_CONTROLS.find((each) => each === word);
    if (!control || !this.#allowed.includes(control)) {
      const fix = control ? `Add "${control}" to "allow".` : suggest(word, OSC_CONTROLS);
      this.#refuse(`${shown(message.address)} is not ${control ? 'allowed' : 'a control'}. ${fix}`);
      return false;
    }
    if (control === 'library') return this.#chooseLibrary(rest, message, nowMs);
    const on = isOn(message);
    // A message with no value is a press of its own, however soon after the last.
    if (message.values.length > 0 && this.#isRepeat(control, String(on), nowMs)) return true;
    if (control !== 'new-visitor')
      void this.#order({ type: 'set', settings: control === 'mute' ? { muted: on } : { blackout: on } });
    else if (on) this.#visitor.renew();
    return true;
  }

  /** The words are in the values or, for a desk whose buttons send only 1 and 0, at the end of the address. */
  #chooseLibrary(inAddress: string[], message: OscMessage, nowMs: number): boolean {
    const words = [...inAddress, ...message.values.filter((value) => typeof value === 'string')];
    const isRelease = typeof message.values[0] !== 'string' && !isOn(message);
    if (isRelease && inAddress.length > 0) return true;
    const [chosen = '', of] = words.toReversed() as (string | undefined)[];
    const library = chosen === OWN_POSES ? null : chosen;
    if (words.length > 2 || words.length === 0 || !words.every((word) => WORD.test(word))) {
      this.#refuse(
        `Send ${PREFIX}library a library's name or "${OWN_POSES}", after a creature or species if you like.`,
      );
      return false;
    }
    if (this.#waiting.size >= MOST_WAITING) {
      this.#refuse(`More than ${MOST_WAITING} changes of library are waiting.`);
      return false;
    }
    const key = `library ${of ?? ''}`;
    if (this.#isRepeat(key, String(library), nowMs)) return true;
    this.#waiting.delete(key);
    this.#waiting.set(key, { type: 'library', ...(of !== undefined && { of }), library });
    if (!this.#isChoosing) void this.#chooseInTurn();
    return true;
  }

  async #chooseInTurn(): Promise<void> {
    this.#isChoosing = true;
    for (const [key, order] of this.#waiting) {
      this.#waiting.delete(key);
      await this.#order(order);
    }
    this.#isChoosing = false;
  }

  async #order(order: Order): Promise<void> {
    await this.#world
      .order(order)
      .catch((error: unknown) => this.#refuse(error instanceof Error ? error.message : String(error)));
  }

  #isRepeat(key: string, text: string, nowMs: number): boolean {
    for (const [other, { ms }] of this.#said) if (nowMs - ms >= REPEAT_MS) this.#said.delete(other);
    const isRepeat = this.#said.get(key)?.text === text;
    this.#said.set(key, { text, ms: nowMs });
    return isRepeat;
  }
}
