const SECONDS = 0.16;
const LEVEL = 0.45;
/** Palms do not meet all at once: a few small cracks come before the main one. Seconds, and their strength. */
const CRACKS = [
  [0, 0.5],
  [0.004, 0.7],
  [0.009, 1],
];

/** A soft clap, so that a visitor who claps with a button hears what the creatures hear. No two are alike. */
export function playClap(destination: AudioNode): void {
  const { context } = destination;
  const { sampleRate } = context;
  const buffer = new AudioBuffer({ length: Math.round(SECONDS * sampleRate), sampleRate });
  const samples = buffer.getChannelData(0);
  for (let i = 0; i < samples.length; i++) {
    const seconds = i / sampleRate;
    const [start, strength] = CRACKS.findLast(([at]) => at <= seconds) ?? CRACKS[0];
    const decay = Math.exp((start - seconds) / (strength < 1 ? 0.002 : 0.022));
    samples[i] = LEVEL * strength * decay * (2 * Math.random() - 1);
  }
  const source = new AudioBufferSourceNode(context, { buffer });
  const hollow = new BiquadFilterNode(context, { type: 'bandpass', frequency: 1100 + 400 * Math.random(), Q: 0.9 });
  source.connect(hollow).connect(destination);
  source.onended = () => hollow.disconnect();
  source.start();
}
