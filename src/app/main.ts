import { fetchContents, listenToHost } from '../link/host-events.ts';
import type { Link } from '../link/link.ts';
import { createStage, type Stage } from '../stage/stage.ts';
import { showDebugPanel } from './debug-panel.ts';
import { takeDrops } from './drop-zone.ts';
import { showLaunchConsole } from './launch-console.ts';
import { visitorId } from './memory-identity.ts';
import { showMemoryPanel } from './memory-panel.ts';
import { openScene } from './opening.ts';
import { readOptions } from './options.ts';
import { page, preparePage, showAlive, showFailure, showNotice } from './page.ts';
import { showPosesPanel } from './poses-panel.ts';
import { Swapper } from './swapper.ts';
import { Troubles } from './troubles.ts';
import { Visit } from './visit.ts';
import { VrMenu } from './vr-menu.ts';

declare global {
  interface Window {
    /** For tests, picture tools and the console. It is there once `<body>` has `data-state="alive"`. */
    animus?: { link: Link; stage: Stage; visit: Visit; swapper: Swapper };
  }
}

/** Memory is saved as the page goes. A visitor in a headset would be thrown out of it, so it waits for them. */
function reloadAfterVr({ renderer }: Stage): void {
  const session = renderer.xr.getSession();
  if (session) session.addEventListener('end', () => location.reload());
  else location.reload();
}

async function start(): Promise<void> {
  const { scene, seed, paused, debug, hints } = readOptions(location.search);
  const visitor = visitorId();
  const folder = new URL('.', location.href).href;
  const contents = (await fetchContents(folder)) ?? { scene: 'garden', libraries: [] };
  const opening = await openScene({ folder, scene: scene ?? contents.scene, seed, paused }, contents);
  const { memory } = opening;
  const { link } = memory;
  const bodies = await link.request({ type: 'bodies' });
  const { description } = bodies;
  const stage = await createStage({ canvas: page.canvas, folder, description, bodies, visitor }).catch((error) => {
    memory.close();
    throw error;
  });
  const troubles = new Troubles();
  const swapper = new Swapper({ opening, bodies, cast: stage.cast, troubles, onOutdated: () => reloadAfterVr(stage) });
  const menu = new VrMenu(swapper, troubles);
  window.animus = { link, stage, visit: new Visit(link, stage, { visitor, hints, menu }), swapper };
  showPosesPanel(swapper);
  takeDrops(swapper);
  if (contents.live) listenToHost(folder, ({ type }) => void (type === 'contents' && swapper.refresh()));

  // three restores what it had drawn with. The simulation is not disturbed, so there is no need to reload.
  page.canvas.addEventListener('webglcontextlost', () =>
    showNotice('The graphics card was reset. If the picture does not return, reload the page.', { lasting: true }),
  );
  page.canvas.addEventListener('webglcontextrestored', () => showNotice(''));
  if (debug) {
    showDebugPanel(link, stage, seed);
    showLaunchConsole(link);
  }
  showAlive(link.description);
  showMemoryPanel(memory);
  link.onFailure((error) => {
    // The message cannot be read from inside a headset.
    void stage.renderer.xr.getSession()?.end();
    stage.renderer.setAnimationLoop(null);
    showFailure(error);
  });
}

preparePage();
start().catch(showFailure);
