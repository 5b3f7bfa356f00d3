import { showLauncher } from './launcher.ts';
import { showWall } from './wall.ts';

const query = new URLSearchParams(location.search);
const name = query.get('window');

void (name ? showWall(name, { listens: query.has('microphone') }) : showLauncher());
