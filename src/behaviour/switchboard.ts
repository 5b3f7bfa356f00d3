import type { Command, Report } from '../contracts/commands.ts';
import { MAX_LINE_BYTES, type Line } from './lines.ts';
import { joinFields, readLine, type Reading } from './protocol.ts';

export const MAX_OPEN_RUNS = 256;

/** One party that sends lines and hears replies: a socket, or a console. */
export interface Caller {
  reply(line: string): void;
  /** Whether it has asked for the reasons of failures. */
  wantsReasons?: boolean;
}

/**
 * Joins any number of callers to one simulation, wherever that runs. Each launch is answered to its own caller, with
 * exactly one of `#end` and `#failure`.
 */
export class Switchboard {
  readonly #callers = new Map<string, Caller>();
  readonly #forward: (command: Command) => string | null;
  readonly #onFailure: (id: string, reason: string) => void;

  /** `forward` hands a command to the simulation, and gives null, or else the reason why it cannot. */
  constructor(
    forward: (command: Command) => string | null,
    onFailure: (id: string, reason: string) => void = () => {},
  ) {
    this.#forward = forward;
    this.#onFailure = onFailure;
  }

  hear(caller: Caller, { text, fault }: Line): void {
    const reading = fault ? refuse(readLine(text), fault) : readLine(text);
    if (reading.type === 'explain') caller.wantsReasons = true;
    else if (reading.type === 'malformed') this.#fail(caller, reading.id, reading.reason);
    else if (reading.type === 'cancel') {
      if (this.#callers.has(reading.id)) this.#forward(reading);
      else this.#fail(caller, null, `There is no run "${reading.id}" to cancel.`);
    } else if (this.#callers.has(reading.id)) this.#fail(caller, reading.id, 'Its id is in use.');
    else if (this.#callers.size >= MAX_OPEN_RUNS) this.#fail(caller, reading.id, `${MAX_OPEN_RUNS} runs are open.`);
    else {
      this.#callers.set(reading.id, caller);
      const reason = this.#forward(reading);
      if (reason !== null) this.report({ run: reading.id, status: 'failure', reason });
    }
  }

  /** Takes what the simulation says of a run. One that no caller launched is passed over. */
  report({ run, status, reason = '' }: Report): void {
    const caller = this.#callers.get(run);
    if (!caller || status === 'start') return;
    if (status !== 'success') this.#callers.delete(run);
    if (status === 'failure') this.#fail(caller, run, reason);
    else caller.reply(joinFields([`#${status}`, run]));
  }

  /** Fails every open run, for when the simulation has gone. */
  abandon(reason: string): void {
    for (const run of [...this.#callers.keys()]) this.report({ run, status: 'failure', reason });
  }

  isAwaitedBy(caller: Caller): boolean {
    return [...this.#callers.values()].includes(caller);
  }

  #fail(caller: Caller, id: string | null, reason: string): void {
    if (id === null) return caller.reply(joinFields(['#error', reason]));
    this.#onFailure(id, reason);
    if (caller.wantsReasons) caller.reply(joinFields(['#reason', id, reason]));
    caller.reply(joinFields(['#failure', id]));
  }
}

function refuse(reading: Reading, fault: NonNullable<Line['fault']>): Reading {
  const reason = fault === 'overlong' ? `A line may have ${MAX_LINE_BYTES} bytes.` : 'The line is not UTF-8 text.';
  const isLaunch = reading.type === 'launch' || reading.type === 'malformed';
  return { type: 'malformed', id: isLaunch ? reading.id : null, reason };
}
