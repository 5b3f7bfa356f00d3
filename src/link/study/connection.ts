import { decode } from '@msgpack/msgpack';
import { Lifeline } from '../lifeline.ts';
import { Latest } from '../listeners.ts';
import { randomToken } from '../random-token.ts';
import { BEAT_MS, OPEN_ELSEWHERE, REPLACED, STUDY_PATH, WAS_REPLACED, type Beat, type Credentials } from './wire.ts';

const PATIENCE = { tickMs: BEAT_MS, joining: 12, silent: 12 };

export type ConnectionState =
  /** It goes on trying. */
  | { state: 'connecting' | 'connected' | 'lost' }
  /** It has stopped. `reason` is for the person: the link or key is wrong, or the link is open in another page. */
  | { state: 'refused' | 'replaced'; reason: string };

/** Keeps one of the study's pages connected, until it is closed or refused. */
export class StudyConnection<Heard extends { type: string }, Said> {
  readonly states = new Latest<[ConnectionState]>();
  delayMs: number | null = null;

  readonly #receive: (message: Heard) => void;
  readonly #line: Lifeline;
  #isOpen = false;

  constructor(folder: string, credentials: Credentials, receive: (message: Heard) => void) {
    this.#receive = receive;
    this.states.tell({ state: 'connecting' });
    const asking = { ...credentials, tab: randomToken(), isBack: false };
    this.#line = new Lifeline({
      folder,
      path: STUDY_PATH,
      asking: () => asking,
      patience: PATIENCE,
      seated: () => (asking.isBack = true),
      receive: (bytes) => this.#hear(decode(bytes) as Heard | Beat),
      refused: ({ reason }, status) => this.#stop({ state: status === WAS_REPLACED ? 'replaced' : 'refused', reason }),
      broken: (code) => (code === REPLACED ? this.#stop({ state: 'replaced', reason: OPEN_ELSEWHERE }) : this.#lose()),
    });
  }

  /** Gives false if there is no connection. */
  send(message: Said | Beat): boolean {
    if (this.#isOpen) this.#line.send(message);
    return this.#isOpen;
  }

  close(): void {
    this.#isOpen = false;
    this.#line.close();
  }

  #hear(message: Heard | Beat): void {
    if (!this.#isOpen) {
      this.#isOpen = true;
      this.states.tell({ state: 'connected' });
    }
    if (message.type !== 'beat') return this.#receive(message as Heard);
    this.delayMs = (message as Beat).delayMs;
    this.send(message as Beat);
  }

  #stop(state: ConnectionState): void {
    this.close();
    this.states.tell(state);
  }

  #lose(): void {
    const wasOpen = this.#isOpen;
    this.#isOpen = false;
    this.#line.tryAgain();
    if (wasOpen) this.states.tell({ state: 'lost' });
  }
}
