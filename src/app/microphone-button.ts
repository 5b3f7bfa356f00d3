import { openMicrophone, type Microphone, type MicrophoneFault } from '../devices/microphone.ts';
import type { Hearing } from '../hearing/ear.ts';
import { page, setUnavailable, showNotice } from './page.ts';
import type { PageSound } from './sound.ts';

const FAULTS: Record<MicrophoneFault | 'ended', string> = {
  refused: 'The microphone was not allowed.',
  'no-device': 'No microphone was found.',
  insecure: 'The microphone needs HTTPS or localhost.',
  failed: 'The microphone did not start.',
  ended: 'The microphone has stopped.',
};
const INSTEAD = 'To clap, press C or the Clap button, or A or X on a controller.';
/** The share of the ring's swelling that is left at the next hearing, so that the eye can catch a clap. */
const RING_DECAY = 0.9;

const explain = (fault: keyof typeof FAULTS): string => `${FAULTS[fault]} ${INSTEAD}`;

export class MicrophoneButton {
  /** The visitor has been asked for it, whatever came of that. */
  offered = false;

  readonly #sound: PageSound;
  readonly #onHearing: (hearing: Hearing) => void;
  #microphone: Microphone | null = null;
  #opening = false;
  #ring = 0;

  constructor(sound: PageSound, onHearing: (hearing: Hearing) => void) {
    this.#sound = sound;
    this.#onHearing = onHearing;
    if (!isSecureContext) setUnavailable(page.microphone, explain('insecure'));
    page.microphone.addEventListener('click', () => {
      if (this.#opening) return;
      if (!this.#microphone) return void this.turnOn().then((fault) => showNotice(fault ?? 'They can hear you. Clap!'));
      this.#microphone.close();
      this.#set(null);
      showNotice('');
    });
  }

  get isOn(): boolean {
    return this.#microphone !== null;
  }

  /** Call it within a gesture. Gives what to tell the visitor if it stays off. */
  async turnOn(): Promise<string | null> {
    this.offered = this.#opening = true;
    showNotice('Allow the microphone, and they will hear you. Nothing is recorded.', { lasting: true });
    try {
      const audio = await this.#sound.start();
      if (!audio) return explain('failed');
      const result = await openMicrophone({
        context: audio.context,
        ownSound: audio.soundscape.output,
        onHearing: (hearing) => this.#hear(hearing),
        onEnded: () => {
          this.#set(null);
          showNotice(explain('ended'));
        },
      });
      if (!result.ok) return explain(result.reason);
      this.#set(result.microphone);
      return null;
    } finally {
      this.#opening = false;
    }
  }

  #set(microphone: Microphone | null): void {
    this.#microphone = microphone;
    page.microphone.ariaPressed = String(this.isOn);
  }

  #hear(hearing: Hearing): void {
    this.#onHearing(hearing);
    this.#ring = Math.max(hearing.loudness, this.#ring * RING_DECAY);
    page.microphone.style.setProperty('--loudness', this.#ring.toFixed(1));
  }
}
