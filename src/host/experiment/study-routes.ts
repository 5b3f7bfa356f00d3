// Joining a study, and the experimenter's downloads.
import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { z } from 'zod';
import { faultIn } from '../../link/faults.ts';
import { DOWNLOADS, OPEN_ELSEWHERE, STUDY_PATH, WAS_REPLACED } from '../../link/study/wire.ts';
import { answer } from '../listener.ts';
import type { Lobby } from '../rooms/colyseus/lobby.ts';
import { Allowance } from '../allowance.ts';
import { LIMITS } from '../rooms/limits.ts';
import { isSame } from '../secrets.ts';
import { startThread } from '../threads.ts';
import type { Studies } from './studies.ts';

const credentialsSchema = z.union([
  z.object({ token: z.string(), tab: z.string().optional(), isBack: z.boolean().optional() }),
  z.object({ key: z.string() }),
]);
const MEDIA_TYPES = { [DOWNLOADS.report]: 'text/html; charset=utf-8', [DOWNLOADS.data]: 'application/zip' };
const WRONG_LINK = 'This link is not one of this study. Check that you have all of it, or ask for a new one.';
const WRONG_KEY = 'This needs the key. Open the address that the host printed for the experimenter.';

export const isStudyPath = ({ pathname }: URL): boolean => `${pathname}/`.startsWith(`/${STUDY_PATH}/`);

function reply(response: ServerResponse, status: number, body: unknown): void {
  const text = JSON.stringify(status === 200 ? body : faultIn(body));
  answer(response, status, text, { 'Content-Type': 'application/json', 'Cache-Control': 'no-store' });
}

/** Takes only requests whose Host and Origin have been checked. It never looks at where one comes from. */
export class StudyRoutes {
  readonly #studies: Studies;
  readonly #lobby: Lobby;
  readonly #key: string;
  /** By link, so that nobody can use up another's. */
  readonly #joins = new Map<string, Allowance>();
  /** By link: the page that opened it last. An older one that finds its connection again must not oust it. */
  readonly #newestTabs = new Map<string, string | undefined>();
  #exporting: Promise<unknown> = Promise.resolve();

  constructor(studies: Studies, lobby: Lobby, key: string) {
    this.#studies = studies;
    this.#lobby = lobby;
    this.#key = key;
  }

  async respond(request: IncomingMessage, response: ServerResponse, url: URL): Promise<void> {
    const [study, file, ...more] = url.pathname.slice(STUDY_PATH.length + 2).split('/');
    try {
      if (this.#studies.areElsewhere) return reply(response, 409, 'The studies run in another host.');
      if (study === '') return await this.#join(request, response);
      if (!isSame(String(request.headers['animus-key']), this.#key)) return reply(response, 403, WRONG_KEY);
      if (more.length > 0 || !Object.hasOwn(MEDIA_TYPES, file)) return reply(response, 404, 'There is no such file.');
      await this.#download(decodeURIComponent(study), file as keyof typeof MEDIA_TYPES, response);
    } catch (error) {
      reply(response, 503, error);
    }
  }

  async #join(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.method !== 'POST') return reply(response, 405, 'A page joins by POST.');
    if (!(Number(request.headers['content-length']) <= LIMITS.joinBytes))
      return reply(response, 413, `A request to join may have ${LIMITS.joinBytes} bytes.`);
    const { data } = credentialsSchema.safeParse(await json(request).catch(() => null));
    if (!data) return reply(response, 400, 'A request to join has a "token" or a "key".');
    if ('key' in data && !isSame(data.key, this.#key)) return reply(response, 403, WRONG_KEY);
    const secret = 'key' in data ? data.key : data.token;
    const entrance = 'key' in data ? this.#studies.experimentersEntrance : this.#studies.entranceFor(secret);
    if (!entrance) return reply(response, 404, WRONG_LINK);
    const allowance = this.#joins.get(secret) ?? new Allowance(LIMITS.joins);
    this.#joins.set(secret, allowance);
    if (!allowance.take()) return reply(response, 429, 'This link is being opened too often.');
    if ('token' in data) {
      const newest = this.#newestTabs.get(secret) ?? data.tab;
      if (data.isBack && newest !== data.tab) return reply(response, WAS_REPLACED, OPEN_ELSEWHERE);
      this.#newestTabs.set(secret, data.tab);
    }
    reply(response, 200, await this.#lobby.seatInStudy(entrance));
  }

  /** In a thread, and one at a time, so that no game that is being played stutters. */
  async #download(study: string, file: keyof typeof MEDIA_TYPES, response: ServerResponse): Promise<void> {
    const sessions = this.#studies.sessionsOf(study);
    if (sessions.length === 0) return reply(response, 404, 'That study has no sessions yet.');
    const making = this.#exporting.then(async () => {
      await Promise.all(sessions.map((hosted) => hosted.flush()));
      // What is not on disk may be a withdrawal.
      const failure = sessions.find((hosted) => hosted.failure)?.failure;
      if (failure) throw new Error(`${failure} Mend that first, or the data would lack its last lines.`);
      const thread = startThread('experiment/export.worker', { folder: this.#studies.folderOf(study), file });
      return ((await once(thread, 'message')) as [Uint8Array])[0];
    });
    this.#exporting = making.catch(() => undefined);
    const bytes = await making;
    const headers = { 'Content-Type': MEDIA_TYPES[file], 'Content-Disposition': 'attachment' };
    response.writeHead(200, { ...headers, 'Cache-Control': 'no-store' }).end(bytes);
  }
}
