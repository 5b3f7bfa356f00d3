import type { Listening } from '../../cave/sensor-parts.ts';
import { decodeOsc, type OscMessage } from './osc-decoder.ts';
import { NamesHeard } from './tally.ts';
import { UdpPort } from './udp-port.ts';

/** A port for OSC, which a tracker and the sensors may share. */
export class OscPort extends UdpPort {
  readonly #addresses = new NamesHeard();
  readonly #listeners: ((messages: OscMessage[]) => void)[] = [];

  constructor(settings: Listening, now: () => number) {
    super(settings, now);
    this.onDatagram((datagram) => {
      const { messages, faults } = decodeOsc(datagram);
      if (faults > 0) this.tally.drop('A packet was not OSC, or was cut short.', now());
      for (const { address } of messages) this.#addresses.add(address);
      for (const listener of this.#listeners) listener(messages);
    });
  }

  /** Called with all the messages of one packet. */
  onMessages(listener: (messages: OscMessage[]) => void): void {
    this.#listeners.push(listener);
  }

  /** A sentence on what does come. */
  get heard(): string {
    const addresses = String(this.#addresses);
    return addresses ? `What comes is for ${addresses}.` : 'What comes is not OSC.';
  }
}
