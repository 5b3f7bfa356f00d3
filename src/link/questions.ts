import type { Problem } from '../contracts/problems.ts';
import { errorIn, faultIn } from './faults.ts';

export type Reply =
  | { type: 'answer'; id: number; answer: unknown }
  | { type: 'refusal'; id: number; reason: string; problems?: readonly Problem[] };

/** The reply to question `id`, whether `work` gives an answer or throws. */
export async function replyTo(id: number, work: () => unknown): Promise<Reply> {
  try {
    return { type: 'answer', id, answer: await work() };
  } catch (error) {
    return { type: 'refusal', id, ...faultIn(error) };
  }
}

/** Numbered questions to another thread or machine, until each has its reply. */
export class Questions {
  readonly #waiting = new Map<number, { resolve(answer: unknown): void; reject(error: Error): void }>();
  #lastId = 0;

  get areOpen(): boolean {
    return this.#waiting.size > 0;
  }

  ask<T>(send: (id: number) => void): Promise<T> {
    return new Promise((resolve, reject) => {
      this.#waiting.set(++this.#lastId, { resolve, reject });
      send(this.#lastId);
    });
  }

  settle(reply: Reply): void {
    const question = this.#waiting.get(reply.id);
    this.#waiting.delete(reply.id);
    if (reply.type === 'answer') question?.resolve(reply.answer);
    else question?.reject(errorIn(reply));
  }

  abandon(error: Error): void {
    for (const question of this.#waiting.values()) question.reject(error);
    this.#waiting.clear();
  }
}
