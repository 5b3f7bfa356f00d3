import { connect, type Socket } from 'node:net';
import { Tally } from './tally.ts';
import { VRPN_COOKIE, VrpnDecoder, type VrpnEvent } from './vrpn-decoder.ts';

const GREETING_MS = 3000;
/** A pulled cable does not close a socket, so a connection that is this quiet is made again. */
const SILENCE_MS = 5000;
const RETRY_MS = { first: 250, longest: 4000 };

const REFUSALS: Partial<Record<string, string>> = {
  ECONNREFUSED: 'No server is running there.',
  ENOTFOUND: 'No machine has that name.',
  EAI_AGAIN: "That machine's name cannot be looked up.",
};

/** Keeps a connection to a VRPN server, for ever. Its timing comes from `tick`. */
export class VrpnClient {
  readonly tally = new Tally();
  /** Why there is no connection, or null while there is one. Renewing a quiet one does not count, unless it fails. */
  absence: string | null = 'Connecting.';
  heardMs = -Infinity;
  decoder = new VrpnDecoder();

  readonly #server: { host: string; port: number };
  readonly #now: () => number;
  readonly #onEvents: (events: VrpnEvent[]) => void;
  #socket: Socket | null = null;
  /** When to give up on the socket or, with none, to make the next. */
  #dueMs = -Infinity;
  #retryMs = RETRY_MS.first;

  constructor(
    { host, port }: { host: string; port: number },
    now: () => number,
    onEvents: (events: VrpnEvent[]) => void,
  ) {
    this.#server = { host, port };
    this.#now = now;
    this.#onEvents = onEvents;
  }

  tick(nowMs: number): void {
    if (nowMs < this.#dueMs) return;
    if (this.#socket && !this.decoder.isGreeted) this.#fail('Nothing answers there.');
    else this.#connect();
  }

  close(): void {
    this.#socket?.destroy();
    this.#socket = null;
  }

  #connect(): void {
    this.close();
    const socket = (this.#socket = connect({ ...this.#server, noDelay: true }));
    const fail = (reason: string): void => void (socket === this.#socket && this.#fail(reason));
    this.decoder = new VrpnDecoder();
    this.#dueMs = this.#now() + GREETING_MS;
    socket.write(VRPN_COOKIE);
    socket.on('data', (piece: Buffer) => this.#receive(piece));
    socket.on('error', ({ code = 'unknown' }: NodeJS.ErrnoException) =>
      fail(REFUSALS[code] ?? `The connection failed (${code}).`),
    );
    socket.on('close', () => fail('The server closed the connection.'));
  }

  #receive(piece: Buffer): void {
    const [nowMs, events] = [this.#now(), this.decoder.read(piece)];
    if (this.decoder.isGreeted) [this.absence, this.heardMs, this.#dueMs] = [null, nowMs, nowMs + SILENCE_MS];
    // Only data shows that the server is well: one that greets and hangs up is tried ever more slowly.
    if (events.some((event) => 'device' in event)) this.#retryMs = RETRY_MS.first;
    this.#onEvents(events);
    for (const event of events) {
      if (event.kind === 'bad') this.tally.drop(event.reason, nowMs);
      else if (event.kind === 'end') this.#fail(event.reason);
    }
  }

  #fail(reason: string): void {
    this.close();
    this.absence = reason;
    this.#dueMs = this.#now() + this.#retryMs;
    this.#retryMs = Math.min(2 * this.#retryMs, RETRY_MS.longest);
  }
}
