import { createRoot } from 'react-dom/client';
import { takeKey } from '../../link/key.ts';
import { openRoomLink } from '../../link/open-room-link.ts';
import { WrongKeyError } from '../../link/room-link.ts';
import '../controls/controls.css';
import { Desk } from './desk.ts';
import { KeyForm, Refusal, Waiting } from './door.tsx';
import { OperatorPage } from './operator-page.tsx';
import './operator.css';

const root = createRoot(document.querySelector('#studio') as HTMLElement);
const query = new URLSearchParams(location.search);
const [scene, room] = ['scene', 'room'].map((name) => query.get(name) ?? undefined);
let isAsking = false;

function turnAway(error: Error | null): void {
  isAsking = error === null || error instanceof WrongKeyError;
  root.render(error && !isAsking ? <Refusal reason={error.message} /> : <KeyForm wasWrong={error !== null} />);
}

async function enter(): Promise<void> {
  const key = takeKey();
  if (!key) return turnAway(null);
  isAsking = false;
  root.render(<Waiting />);
  const link = await openRoomLink({ folder: new URL('.', location.href).href, role: 'operator', scene, room, key });
  const desk = new Desk(link);
  root.render(<OperatorPage desk={desk} />);
  link.onFailure((error) => {
    desk.audio.dispose();
    turnAway(error);
  });
}

// A key comes in the address's fragment, whether from the form or from pasting the host's address over this one.
addEventListener('hashchange', () => (isAsking ? void enter().catch(turnAway) : takeKey()));
enter().catch(turnAway);
