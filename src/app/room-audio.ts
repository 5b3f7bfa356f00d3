import type { Layout } from '../cave/layout.ts';
import { MICROPHONE_FAULTS, openMicrophone, type Microphone } from '../devices/microphone.ts';
import type { Hearing } from '../hearing/ear.ts';
import type { Unsubscribe } from '../link/link.ts';
import type { RoomLink } from '../link/room-link.ts';
import { channelsOf } from '../stage/sound/sound-card.ts';
import { RoomSound } from './room-sound.ts';

/** The share of the level that is left at the next hearing, so that the eye can catch a clap. */
const LEVEL_DECAY = 0.9;
const NEEDS_KEY = "The room's microphone needs the key. Open this page from the address that the host printed.";
const UNPLUGGED: (string | null)[] = [MICROPHONE_FAULTS.ended, MICROPHONE_FAULTS['no-device']];

export interface RoomAudioOptions {
  /** A wall's name. The page plays if the CAVE's file gives the sound to that window. */
  window?: string;
  /** Called when `trouble`, `needsGesture` or `isListening` may have changed. */
  onChange?: () => void;
}

/** A page's part in a CAVE's sound: its speakers, its microphone, both or neither. It follows the link by itself. */
export class RoomAudio {
  /** The microphone's recent peak, from 0 to 1. */
  level = 0;

  readonly #link: RoomLink;
  readonly #onChange: () => void;
  readonly #stops = new AbortController();
  readonly #stopFollowing: Unsubscribe;
  #context: AudioContext | null = null;
  /** Set while this page is the one that plays. */
  #layout: Layout | null = null;
  #sound: { room: RoomSound; aloud: boolean } | null = null;
  /** Outlives any one `RoomSound`, so that the microphone need not be opened again. */
  #played: GainNode | null = null;
  #microphone: Microphone | null = null;
  #opening: Promise<string | null> | null = null;
  #wantsToListen = false;
  #microphoneFault: string | null = null;

  constructor(link: RoomLink, { window, onChange = () => undefined }: RoomAudioOptions = {}) {
    this.#link = link;
    // Not at once: the caller has no `RoomAudio` yet to ask.
    this.#onChange = () => queueMicrotask(onChange);
    for (const type of ['pointerup', 'keydown'])
      addEventListener(type, () => void this.#context?.resume(), { capture: true, signal: this.#stops.signal });
    // Nobody is there to click when a cable is put back, or a sound card is ready later than the browser.
    const onDevices = (): void => void (UNPLUGGED.includes(this.#microphoneFault) && this.listen());
    if (isSecureContext)
      navigator.mediaDevices.addEventListener('devicechange', onDevices, { signal: this.#stops.signal });
    this.#stopFollowing = link.onCave((cave) => {
      this.#layout = cave && cave.layout.sound.window === window ? cave.layout : null;
      this.#arrange();
    });
  }

  get isListening(): boolean {
    return this.#microphone !== null;
  }

  /** The browser holds the sound or the microphone back until the page is clicked. */
  get needsGesture(): boolean {
    return this.#sound !== null && this.#context?.state === 'suspended';
  }

  /** What a technician should know, in plain words. */
  get trouble(): string | null {
    if (this.#microphoneFault) return this.#microphoneFault;
    if (this.needsGesture)
      return 'Sound waits for a click in this window. To do without, start the browser with --autoplay-policy=no-user-gesture-required.';
    const [wanted, channels] = [
      this.#layout?.sound.speakers.length ?? 0,
      this.#context ? channelsOf(this.#context) : 0,
    ];
    if (wanted <= channels) return null;
    return `The CAVE has ${wanted} speakers, but the sound card gives ${channels} channels, so the first ${channels} play it all. Choose an output with ${wanted} channels in the system's sound settings, and reload.`;
  }

  /** Makes this page the room's microphone. Call it within a gesture. Gives what to tell the user if it stays off. */
  listen(): Promise<string | null> {
    if (this.#microphone) return Promise.resolve(null);
    this.#wantsToListen = true;
    return (this.#opening ??= this.#open().then((fault) => {
      this.#opening = null;
      if (fault || !this.#wantsToListen) this.#end(fault);
      this.#onChange();
      return fault;
    }));
  }

  stopListening(): void {
    this.#end(null);
  }

  dispose(): void {
    this.#stopFollowing();
    this.#stops.abort();
    this.#layout = null;
    this.#end(null);
    void this.#context?.close();
  }

  async #open(): Promise<string | null> {
    if (!this.#link.hasKey) return NEEDS_KEY;
    this.#microphoneFault = null;
    this.#link.watch(true);
    this.#arrange();
    const { context, played } = this.#start();
    void context.resume();
    const result = await openMicrophone({
      context,
      roomSound: played,
      onHearing: (hearing) => this.#hear(hearing),
      onEnded: () => this.#end(MICROPHONE_FAULTS.ended),
    });
    if (!result.ok) return MICROPHONE_FAULTS[result.reason];
    this.#microphone = result.microphone;
    return null;
  }

  #end(fault: string | null): void {
    this.#microphone?.close();
    [this.#microphone, this.#microphoneFault, this.#wantsToListen, this.level] = [null, fault, false, 0];
    this.#link.watch(false);
    this.#arrange();
  }

  #hear(heard: Hearing): void {
    const hearing = this.#sound?.room.vouch(heard);
    if (hearing) this.#link.sendRoomSound(hearing);
    this.level = Math.max(hearing?.loudness ?? 0, this.level * LEVEL_DECAY);
  }

  /** A page that neither plays nor listens opens no sound device. */
  #start(): { context: AudioContext; played: GainNode } {
    const context = (this.#context ??= new AudioContext());
    context.onstatechange = this.#onChange;
    return { context, played: (this.#played ??= context.createGain()) };
  }

  #arrange(): void {
    const aloud = this.#layout !== null;
    const isNeeded = aloud || this.#wantsToListen;
    if (this.#sound && (!isNeeded || this.#sound.aloud !== aloud)) {
      this.#sound.room.dispose();
      this.#sound = null;
    }
    if (isNeeded && !this.#sound) {
      const { context, played } = this.#start();
      this.#sound = { room: new RoomSound(context, this.#link, { aloud }), aloud };
      this.#sound.room.output.connect(played);
    }
    this.#onChange();
  }
}
