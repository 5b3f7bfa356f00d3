import type { ReactNode } from 'react';
import type { RoomStatus } from '../../link/room-messages.ts';
import { Icon } from '../controls/icon.tsx';
import { Panel } from '../controls/panel.tsx';
import type { Desk } from './desk.ts';

export function MicrophonePanel({ desk: { audio }, status }: { desk: Desk; status: RoomStatus }): ReactNode {
  const { microphone, displays } = status;
  const page = displays.find(({ id }) => id === microphone?.display);
  const source = page?.role === 'operator' ? 'an operator’s page' : (page?.name ?? microphone?.display);
  return (
    <Panel title="Microphone" aside={microphone ? `From ${source}` : 'The room has none'}>
      <meter aria-label="Microphone level" value={microphone?.level ?? 0} />
      <div className="buttons">
        <button
          aria-pressed={audio.isListening}
          onClick={() => (audio.isListening ? audio.stopListening() : void audio.listen())}
        >
          <Icon name="microphone" />
          Use this device
        </button>
      </div>
      {audio.isListening && !microphone && (
        <p role="status">
          Nothing is heard yet. If this lasts, this device hears of the creatures’ calls too late to tell them from a
          visitor’s: use a better network, or the window that plays the sound.
        </p>
      )}
      {audio.trouble && (
        <p className="fault" role="alert">
          {audio.trouble}
        </p>
      )}
      <p className="faded">
        {audio.isListening && 'Keep this page in view. '}
        {microphone && 'The first page to listen keeps the job. '}Only loudness and tone leave the device.
      </p>
    </Panel>
  );
}
