import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { Switchboard } from '../behaviour/switchboard.ts';
import { reportSchema, type Command } from '../contracts/commands.ts';
import { EventStream } from './event-stream.ts';

const MAX_REPORT_BYTES = 2 ** 16;

/**
 * Carries commands to a simulation that runs in a page, and its reports back. The page keeps a stream of its own open,
 * so that its closing is known at once. Launches go to the page that came last.
 */
export class PageLine {
  readonly switchboard: Switchboard;
  readonly #pages: EventStream[] = [];
  /** By run. */
  readonly #players = new Map<string, EventStream>();

  constructor(onFailure?: (id: string, reason: string) => void) {
    this.switchboard = new Switchboard((command) => this.#forward(command), onFailure);
  }

  get isOpen(): boolean {
    return this.#pages.length > 0;
  }

  /** For a request that has been seen to come from this site. */
  async respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.method === 'GET') return this.#add(response);
    if (!(Number(request.headers['content-length']) <= MAX_REPORT_BYTES)) return void response.writeHead(413).end();
    const report = reportSchema.parse(await json(request));
    if (report.status === 'end' || report.status === 'failure') this.#players.delete(report.run);
    this.switchboard.report(report);
    response.writeHead(204).end();
  }

  #add(response: ServerResponse): void {
    const page = new EventStream();
    page.add(response);
    this.#pages.push(page);
    response.on('close', () => {
      this.#pages.splice(this.#pages.indexOf(page), 1);
      for (const [run, player] of this.#players) {
        if (player !== page) continue;
        this.#players.delete(run);
        this.switchboard.report({ run, status: 'failure', reason: 'The page was closed, or another took its place.' });
      }
    });
  }

  #forward(command: Command): string | null {
    const page = this.#players.get(command.id) ?? this.#pages.at(-1);
    if (!page) return 'No page is open, and the creatures live in the page. Open its address in a browser.';
    this.#players.set(command.id, page);
    page.tell({ type: 'command', command });
    return null;
  }
}
