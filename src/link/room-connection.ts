import { decode } from '@msgpack/msgpack';
import { takeSeat, type Line } from './colyseus-line.ts';
import { errorIn, type Fault } from './faults.ts';
import { HostClock } from './host-clock.ts';
import { WrongKeyError, type Joining } from './room-link.ts';
import { JOIN_PATH, ROOMS_PATH, SHOWN_OUT, type FromRoom, type Seat, type ToRoom } from './room-wire.ts';

const TICK_MS = 250;
/**
 * The host speaks four times a second. Silence is counted in ticks, so that a page that was busy or hidden, and has
 * not yet read what came, does not take the host for dead.
 */
const SILENT_TICKS = 12;
/** With Redis, a host takes a few seconds to find out that a room's process has died. */
const JOINING_TICKS = 20;
const RETRY_MS = { lost: 500, refused: 3000 };
/** Round trips before the clock is first trusted. */
const FIRST_TRIPS = 8;
/** A wall that is less sure of the time than this follows each beat with further trips, while both ends are awake. */
const UNSURE = { ms: 1, trips: 4 };

export type RoomMessage = Exclude<FromRoom, { type: 'beat' | 'pong' | 'turnedAway' }>;

export interface ConnectionListener {
  /** The clock is set, and the room will now say how it stands. */
  greeted(): void;
  receive(message: RoomMessage): void;
  lost(): void;
  /** Unless it is closed, the connection tries again all the same. */
  refused(error: Error): void;
}

export function randomToken(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** Keeps a page connected to its room, and its clock set by the host's, until it is closed. */
export class RoomConnection {
  /** The address under which the room gives the parts of its bodies. */
  partsAt = '';

  readonly #folder: string;
  /** `tab` tells this page, coming back, from another of the same browser. `was` is the id that it had. */
  readonly #asking: Omit<Joining, 'folder'> & { tab: string; was?: string };
  readonly #listener: ConnectionListener;
  readonly #clock = new HostClock();
  readonly #watchdog = setInterval(() => this.#tick(), TICK_MS);
  #attempt: AbortController | null = null;
  #line: Line | null = null;
  #retry: ReturnType<typeof setTimeout> | undefined;
  #patience = 0;
  #tripsLeft = 0;
  #isGreeted = false;

  constructor({ folder, secret = randomToken(), ...asking }: Joining, listener: ConnectionListener) {
    this.#folder = folder;
    this.#asking = { ...asking, secret, tab: randomToken() };
    this.#listener = listener;
    void this.#connect();
  }

  hostMs(): number {
    return this.#clock.read(performance.now());
  }

  /** Gives false if there is no connection. */
  send(message: ToRoom): boolean {
    if (this.#isGreeted) this.#post(message);
    return this.#isGreeted;
  }

  close(): void {
    clearInterval(this.#watchdog);
    this.#hangUp();
  }

  async #connect(): Promise<void> {
    const { signal } = (this.#attempt = new AbortController());
    this.#patience = JOINING_TICKS;
    try {
      const response = await fetch(this.#folder + JOIN_PATH, {
        method: 'POST',
        headers: { 'Content-Type': 'application/json' },
        body: JSON.stringify(this.#asking),
        signal,
      });
      const answer: unknown = await response.json();
      if (signal.aborted) return;
      if (response.ok) this.#sit(answer as Seat);
      else if (response.status >= 500 || response.status === 429) this.#lose();
      else this.#refuse(response.status === 403 ? new WrongKeyError() : errorIn(answer as Fault));
    } catch {
      if (!signal.aborted) this.#lose();
    }
  }

  #sit(seat: Seat): void {
    this.partsAt = `${this.#folder}${ROOMS_PATH}/${seat.room.processId}/${seat.room.roomId}/`;
    this.#patience = SILENT_TICKS;
    this.#clock.forget();
    this.#tripsLeft = FIRST_TRIPS;
    this.#line = takeSeat(this.#folder, seat, {
      open: () => this.#ping(),
      receive: (bytes) => this.#receive(bytes),
      closed: (code) => this.#lose(code === SHOWN_OUT ? RETRY_MS.refused : RETRY_MS.lost),
    });
  }

  #receive(bytes: Uint8Array): void {
    const backMs = performance.now();
    const message = decode(bytes) as FromRoom;
    this.#patience = SILENT_TICKS;
    if (message.type === 'beat') return this.#answerBeat(message.beat);
    if (message.type === 'turnedAway') return this.#refuse(errorIn(message));
    if (message.type === 'admitted') this.#asking.was = message.visitor;
    if (message.type !== 'pong') return this.#listener.receive(message);

    this.#clock.note({ sentMs: message.pageMs, hostMs: message.hostMs, backMs }, this.#isGreeted);
    if (--this.#tripsLeft > 0) return this.#ping();
    if (this.#isGreeted) return;
    this.#isGreeted = true;
    this.#listener.greeted();
    this.#post({ type: 'hello' });
  }

  #answerBeat(beat: number): void {
    const isUnsure = this.#asking.role === 'wall' && this.#clock.doubtMs > UNSURE.ms;
    if (isUnsure && this.#tripsLeft <= 0) this.#tripsLeft = UNSURE.trips;
    this.#ping(beat);
  }

  #ping(beat?: number): void {
    this.#post({ type: 'ping', pageMs: performance.now(), beat });
  }

  #post(message: ToRoom): void {
    this.#line?.send(new TextEncoder().encode(JSON.stringify(message)));
  }

  #tick(): void {
    if (this.#attempt && --this.#patience <= 0) this.#lose();
  }

  #refuse(error: Error): void {
    this.#lose(RETRY_MS.refused);
    this.#listener.refused(error);
  }

  #lose(retryMs = RETRY_MS.lost): void {
    this.#hangUp();
    // By chance, so that a room's pages do not all come back in one instant.
    this.#retry = setTimeout(() => void this.#connect(), retryMs * (0.5 + Math.random()));
    this.#listener.lost();
  }

  #hangUp(): void {
    clearTimeout(this.#retry);
    this.#attempt?.abort();
    this.#line?.close();
    this.#attempt = this.#line = null;
    this.#isGreeted = false;
  }
}
