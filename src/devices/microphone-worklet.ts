// Runs on the audio thread. Only hearings leave it, never samples.
import { LiveHearing } from '../hearing/live-hearing.ts';

// TypeScript has no library for a worklet's globals that can be used beside the DOM's.
declare const sampleRate: number;
declare const AudioWorkletProcessor: new () => { readonly port: MessagePort };
declare function registerProcessor(name: string, processor: new () => object): void;

class HearingProcessor extends AudioWorkletProcessor {
  readonly #hearing = new LiveHearing(sampleRate, (hearing) => this.port.postMessage(hearing));
  readonly #silence = new Float32Array(128);
  #open = true;

  constructor() {
    super();
    this.port.onmessage = () => (this.#open = false);
  }

  /** An input that nothing is sounding into has no channels. */
  process([microphone, own, room]: Float32Array[][]): boolean {
    this.#hearing.add(microphone[0] ?? this.#silence, own, room);
    return this.#open;
  }
}

registerProcessor('hearing', HearingProcessor);
