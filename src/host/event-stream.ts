import type { ServerResponse } from 'node:http';
import type { HostEvent } from '../link/contents.ts';

const MAX_LISTENERS = 256;
/** A page that is this far behind is cut off. It connects again, and asks for the contents afresh. */
const MAX_UNSENT_BYTES = 2 ** 20;
const RETRY_MS = 1000;

/** Server-sent events, from the host to every open page. */
export class EventStream {
  readonly #listeners = new Set<ServerResponse>();

  add(response: ServerResponse): void {
    if (this.#listeners.size >= MAX_LISTENERS) return void response.writeHead(503).end();
    response.writeHead(200, { 'Content-Type': 'text/event-stream', 'Cache-Control': 'no-store' });
    response.write(`retry: ${RETRY_MS}\n\n`);
    this.#listeners.add(response);
    response.on('close', () => this.#listeners.delete(response));
  }

  tell(event: HostEvent): void {
    for (const response of this.#listeners) {
      if (response.writableLength > MAX_UNSENT_BYTES) response.destroy();
      else response.write(`data: ${JSON.stringify(event)}\n\n`);
    }
  }
}
