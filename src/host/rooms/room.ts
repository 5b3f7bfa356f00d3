import type { Switchboard } from '../../behaviour/switchboard.ts';
import type { Command } from '../../contracts/commands.ts';
import { formatProblem } from '../../contracts/problems.ts';
import { faultIn, type Fault } from '../../link/faults.ts';
import { replyTo } from '../../link/questions.ts';
import type { RoomStatus, Settings } from '../../link/room-messages.ts';
import { unpackSnapshot } from '../../link/snapshot-bytes.ts';
import { extendTimeline, type Anchor } from '../../link/timeline.ts';
import type { SceneDescription } from '../../simulation/index.ts';
import type { EditionSnapshot } from '../../simulation/messages.ts';
import type { FollowedCave } from '../followed-cave.ts';
import type { GoodFiles } from '../good-files.ts';
import { plain, Troubles } from '../troubles.ts';
import type { World, WorldNews } from '../world/world.ts';
import { WorldKeeper, type KeeperListener } from '../world/world-keeper.ts';
import type { Stepped } from '../world/world-messages.ts';
import { Audience, turnAway } from './audience.ts';
import { CaveStand } from './cave-stand.ts';
import { checked, messageSchema, orderSchema, requestSchema, type Message } from './message-schemas.ts';
import { ownInput } from './own-inputs.ts';
import { bytesOf, type Page, type Socket, type Ticket } from './page.ts';
import { RoomMicrophone } from './room-microphone.ts';

const STATUS_MS = 250;
/** A page can be dropped many times a second, and must not fill a disk with the log. */
const LOGGED_DROP_MS = 1000;

export interface RoomOptions {
  scene: string;
  name: string;
  files: GoodFiles;
  /** Where it keeps its memories, if anywhere. */
  folder: string | null;
  addresses: () => string[];
  /** The host's own, which its operator sees too. */
  troubles: Troubles;
  log: (line: string) => void;
  /** These two are the default room's. */
  cave?: { file: FollowedCave; dataFolder: string };
  show?: Switchboard;
}

/** One world and the pages that share it. */
export class Room {
  /** Rejects if the scene cannot be opened. */
  readonly opened: Promise<void>;
  description!: SceneDescription;

  readonly #options: RoomOptions;
  readonly #troubles: Troubles;
  readonly #keeper: WorldKeeper;
  readonly #stand: CaveStand;
  readonly #audience = new Audience((page) => this.#leave(page));
  readonly #microphone = new RoomMicrophone();
  readonly #statusTimer = setInterval(() => this.#tellStatus(), STATUS_MS);
  #settings: Settings = { blackout: false, muted: false, card: null, handle: null };
  /** The page that set `handle`. */
  #handler: Page | undefined;
  #anchors: Anchor[] = [];
  #newest: { step: number; bytes: Uint8Array; snapshot?: EditionSnapshot } | null = null;
  #savedMs: number | null = null;
  #droppedMs = -Infinity;
  #fault: Fault | null = null;

  /** `after` is the closing of the room that had its folder before. */
  constructor(options: RoomOptions, after: Promise<unknown> = Promise.resolve()) {
    const { scene, files, folder, cave, log } = options;
    this.#options = options;
    const troubles = (this.#troubles = new Troubles(log));
    this.#keeper = new WorldKeeper({ scene, files, folder, troubles, listener: this.#keeperListener() });
    this.#stand = new CaveStand({
      scene,
      cave,
      files: files.served,
      troubles,
      audience: this.#audience,
      send: (input) => this.#keeper.world?.send(input),
      order: (order) => this.#obey(order),
      inspect: async (creature) => this.#world.request({ type: 'inspect', creature }),
    });
    if (folder === null)
      troubles.set('folder', ['The data folder holds too many rooms, so this one keeps no memories.']);
    this.#audience.publish({ type: 'settings', settings: this.#settings });
    this.opened = Promise.all([after, this.#stand.settled()])
      .then(() => this.#keeper.start())
      .then(() => this.#stand.settled());
    this.opened.catch((error: unknown) => {
      this.#fault = faultIn(error);
      for (const page of this.#audience.pages) page.turnAway(this.#fault);
    });
  }

  /** Whether its scene could not be opened. */
  get hasFailed(): boolean {
    return this.#fault !== null;
  }

  admit(socket: Socket, ticket: Ticket): Page | null {
    if (!this.#fault) return this.#audience.admit(socket, ticket);
    turnAway(socket, this.#fault);
    return null;
  }

  /** Takes a message, or null for a frame that holds none. A page that sends too many, or a malformed one, is dropped. */
  hear(page: Page, bytes: Uint8Array | null): void {
    if (page.isGone) return;
    if (!page.allowance.take()) return this.drop(page, 'It sent too many messages.');
    if (!bytes) return;
    let message: Message;
    try {
      message = messageSchema.parse(JSON.parse(new TextDecoder().decode(bytes)));
    } catch {
      return this.drop(page, 'It sent a malformed message.');
    }
    this.#act(page, message);
  }

  drop(page: Page, reason: string): void {
    if (page.isGone) return;
    page.close(reason, { blame: true });
    if (performance.now() - this.#droppedMs < LOGGED_DROP_MS) return;
    this.#droppedMs = performance.now();
    this.#options.log(plain(`Dropped the ${page.ticket.role} "${page.status.name}". ${reason}`));
  }

  /** For the control port. Gives null, or else why the command cannot be taken. */
  command(command: Command): string | null {
    const { world } = this.#keeper;
    world
      ?.request({ type: 'command', command })
      .catch(({ message }: Error) =>
        this.#options.show?.report({ run: command.id, status: 'failure', reason: message }),
      );
    return world ? null : 'The simulation is starting.';
  }

  part(hash: string): Uint8Array | undefined {
    return this.#keeper.part(hash);
  }

  followFiles(): void {
    this.#keeper.follow();
  }

  /** Saves. Never rejects. */
  async close(): Promise<void> {
    clearInterval(this.#statusTimer);
    this.#audience.close();
    await Promise.all([this.#stand.close(), this.#keeper.close()]);
  }

  get #world(): World {
    if (!this.#keeper.world) throw new Error('The simulation is starting. Try again in a moment.');
    return this.#keeper.world;
  }

  /** Only sensors and deeds need it unpacked. */
  #present(): EditionSnapshot | null {
    return this.#newest && (this.#newest.snapshot ??= unpackSnapshot(this.#newest.bytes));
  }

  #keeperListener(): KeeperListener {
    const audience = this.#audience;
    return {
      started: ({ id, sceneStamp, bodies }) => {
        this.description = bodies.description;
        audience.publish({ type: 'world', id, sceneStamp });
        audience.publish({ type: 'editions', editions: [bodies] });
        this.#stand.enter(bodies.description);
        this.#followMemory();
      },
      stopped: () => {
        [this.#anchors, this.#newest] = [[], null];
        audience.withdraw('world', 'editions', 'scene', 'timeline', 'memory', 'snapshot');
        this.#options.show?.abandon('The simulation was stopped.');
      },
      hear: (news) => this.#hearWorld(news),
      prepared: (editions) => {
        audience.publish({ type: 'editions', editions });
        return audience.untilReady(editions[editions.length - 1].edition);
      },
    };
  }

  #hearWorld(news: WorldNews): void {
    if (news.type === 'stepped') return this.#stepped(news);
    if (news.type === 'saving') {
      if (news.saved) this.#savedMs = performance.now();
      return this.#troubles.set('memory', news.trouble === null ? [] : [news.trouble]);
    }
    if (news.type === 'scene') this.#stand.describe((this.description = news.description));
    this.#audience.publish(news);
  }

  #stepped({ bytes, anchor, events }: Stepped): void {
    const [known, isNewStep] = [this.#anchors, anchor.step !== this.#newest?.step];
    this.#newest = { step: anchor.step, bytes };
    this.#anchors = extendTimeline(known, anchor);
    if (this.#anchors !== known) this.#audience.publish({ type: 'timeline', anchors: this.#anchors });
    if (events.length > 0) this.#audience.tellEvents(events);
    this.#audience.publish({ type: 'snapshot', bytes, paused: anchor.paused });
    for (const event of events) if (event.event === 'behaviour') this.#options.show?.report(event);
    if (isNewStep) this.#stand.sensors?.stepped(this.#present() as EditionSnapshot, events);
  }

  #act(page: Page, message: Message): unknown {
    switch (message.type) {
      case 'ping':
        return page.ping(message.pageMs, message.beat);
      case 'hello':
        return page.listen();
      case 'watch':
        page.follows.snapshots = message.on;
        page.offer('tracking');
        return page.offer('snapshot');
      case 'report':
        return (page.report = message.report);
      case 'ready':
        return this.#audience.noteReady(page, message.edition);
      case 'input': {
        const input = ownInput(page, message.input, () => this.#present());
        if (input?.type === 'body' || input?.type === 'leave') page.head = input.type === 'body' ? input.head : null;
        return input && this.#keeper.world?.send(input);
      }
      case 'roomSound': {
        const { loudness, bands } = message;
        const counts = page.ticket.hasKey && this.#microphone.hear(page.id, loudness);
        return counts && this.#stand.sensors?.hear({ loudness, bands });
      }
      case 'request':
      case 'order':
        return replyTo(message.id, () => {
          if (!page.ticket.hasKey) throw new Error('That needs the key.');
          return message.type === 'order' ? this.#obey(message.order, page) : this.#request(page, message.request);
        }).then((reply) => page.answer(bytesOf(reply)));
    }
  }

  #request(page: Page, unchecked: unknown): Promise<unknown> {
    const request = checked(requestSchema, unchecked, 'The request');
    // Other pages may be following too, and the host always follows events.
    if (request.type === 'follow') page.follows.events = request.on;
    if (request.type === 'followMemory') page.follows.memory = request.on;
    if (request.type === 'follow') return this.#world.request({ ...request, on: true });
    return this.#world.request(request.type === 'followMemory' ? { ...request, on: this.#isMemoryFollowed } : request);
  }

  get #isMemoryFollowed(): boolean {
    return [...this.#audience.pages].some(({ follows }) => follows.memory);
  }

  #followMemory(): void {
    this.#keeper.world?.request({ type: 'followMemory', on: this.#isMemoryFollowed }).catch(() => undefined);
  }

  async #obey(unchecked: unknown, from?: Page): Promise<string | null> {
    const order = checked(orderSchema, unchecked, 'The order');
    switch (order.type) {
      case 'backUpMemory':
      case 'restoreMemory':
        return this.#world.perform(order);
      case 'set':
        if ('handle' in order.settings) this.#handler = from;
        this.#set(order.settings);
        break;
      case 'library':
        await this.#keeper.chooseLibrary(order);
        break;
      case 'newVisitor':
      case 'align':
      case 'saveCalibration':
      case 'revertCalibration':
        await this.#stand.obey(order);
    }
    return null;
  }

  #set(settings: Partial<Settings>): void {
    this.#settings = { ...this.#settings, ...settings };
    this.#audience.publish({ type: 'settings', settings: this.#settings });
  }

  #leave(page: Page): void {
    if (page.head) this.#keeper.world?.send({ type: 'leave', visitor: page.visitor });
    if (page.follows.memory) this.#followMemory();
    // A mark that nobody is moving would stay on its wall all through the show.
    if (this.#settings.handle && this.#handler === page) this.#set({ handle: null });
  }

  get #hasOperator(): boolean {
    return [...this.#audience.pages].some(({ ticket }) => ticket.role === 'operator');
  }

  #tellStatus(): void {
    const microphone = this.#microphone.takeStatus();
    if (!this.#hasOperator) return this.#audience.withdraw('status');
    const { scene, name: room, files, addresses, troubles } = this.#options;
    const heldBack = files.problems.map((problem) => `Held back until mended: ${formatProblem(problem)}`);
    const status: RoomStatus = {
      scene,
      room,
      addresses: addresses(),
      displays: [...this.#audience.pages].map((page) => page.status),
      ...this.#stand.status(),
      microphone,
      libraries: files.libraries,
      memory: { savedSecondsAgo: this.#savedMs && (performance.now() - this.#savedMs) / 1000 },
      troubles: [...this.#troubles.all, ...troubles.all, ...heldBack],
    };
    this.#audience.publish({ type: 'status', status });
  }
}
