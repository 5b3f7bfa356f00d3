/** Web Audio's own limit. */
const MOST_CHANNELS = 32;

/**
 * Sends the first channel to the card's first output, and so on, with no surround mixing. The whole card is opened,
 * since the system would take four channels of eight for quadraphony, and move two of them.
 */
export function connectToCard(sound: AudioNode): void {
  const { destination } = sound.context;
  destination.channelCount = Math.min(channelsOf(sound.context), MOST_CHANNELS);
  destination.channelInterpretation = 'discrete';
  sound.connect(destination);
}

export const channelsOf = ({ destination }: BaseAudioContext): number =>
  destination.maxChannelCount || destination.channelCount;
