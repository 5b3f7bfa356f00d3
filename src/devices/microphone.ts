import type { Hearing } from '../hearing/ear.ts';
import workletAddress from './microphone-worklet.ts?worker&url';

export interface MicrophoneOptions {
  /** Nothing is heard while it is suspended. */
  context: AudioContext;
  /** Everything that the page plays, which the microphone must not take for the visitor. */
  ownSound: AudioNode;
  /** The peak since the last, 60 times a second. */
  onHearing(hearing: Hearing): void;
  /** The device was unplugged or its permission withdrawn. It is already closed. */
  onEnded(): void;
}

export interface Microphone {
  close(): void;
}

export type MicrophoneFault = 'refused' | 'no-device' | 'insecure' | 'failed';
export type MicrophoneResult = { ok: true; microphone: Microphone } | { ok: false; reason: MicrophoneFault };

/** Each of these would flatten a clap or move the level of the room. */
const UNPROCESSED = { autoGainControl: false, noiseSuppression: false, echoCancellation: false };

const FAULTS: Record<string, MicrophoneFault | undefined> = {
  NotAllowedError: 'refused',
  SecurityError: 'refused',
  NotFoundError: 'no-device',
  OverconstrainedError: 'no-device',
};

/** Asks for the microphone and analyses it on the audio thread. */
export async function openMicrophone(options: MicrophoneOptions): Promise<MicrophoneResult> {
  if (!isSecureContext) return { ok: false, reason: 'insecure' };
  let stream: MediaStream | undefined;
  try {
    stream = await navigator.mediaDevices.getUserMedia({ audio: UNPROCESSED });
    await options.context.audioWorklet.addModule(workletAddress);
    if (!stream.active) return { ok: false, reason: 'no-device' };
    return { ok: true, microphone: listen(stream, options) };
  } catch (error) {
    stream?.getTracks().forEach((track) => track.stop());
    return { ok: false, reason: FAULTS[(error as Error).name] ?? 'failed' };
  }
}

function listen(stream: MediaStream, options: MicrophoneOptions): Microphone {
  const { context, ownSound } = options;
  const [track] = stream.getAudioTracks();
  const source = context.createMediaStreamSource(stream);
  // An audio interface may have its one microphone on either channel.
  const mono = new GainNode(context, { channelCount: 1, channelCountMode: 'explicit' });
  const stereo = { channelCount: 2, channelCountMode: 'explicit' } as const;
  const analysis = new AudioWorkletNode(context, 'hearing', { numberOfInputs: 2, numberOfOutputs: 0, ...stereo });
  source.connect(mono).connect(analysis, 0, 0);
  ownSound.connect(analysis, 0, 1);

  const close = (): void => {
    track.onended = analysis.onprocessorerror = analysis.port.onmessage = null;
    track.stop();
    source.disconnect();
    // Disconnecting throws if the owner of `ownSound` has done so already, whereas connecting twice does no harm.
    ownSound.connect(analysis, 0, 1);
    ownSound.disconnect(analysis);
    analysis.port.postMessage('close');
  };
  analysis.port.onmessage = ({ data }: MessageEvent<Hearing>) => options.onHearing(data);
  track.onended = analysis.onprocessorerror = () => {
    close();
    options.onEnded();
  };
  return { close };
}
