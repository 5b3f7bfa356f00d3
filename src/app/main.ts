import type { Link } from '../link/link.ts';
import { createStage, type Stage } from '../stage/stage.ts';
import { showDebugPanel } from './debug-panel.ts';
import { visitorId } from './memory-identity.ts';
import { MemoryKeeper } from './memory-keeper.ts';
import { showMemoryPanel } from './memory-panel.ts';
import { readOptions } from './options.ts';
import { page, preparePage, showAlive, showFailure, showNotice } from './page.ts';
import { Visit } from './visit.ts';

declare global {
  interface Window {
    /** For tests, picture tools and the console. It is there once `<body>` has `data-state="alive"`. */
    animus?: { link: Link; stage: Stage; visit: Visit };
  }
}

async function start(): Promise<void> {
  const { scene, seed, paused, debug, hints } = readOptions(location.search);
  const visitor = visitorId();
  const folder = new URL('.', location.href).href;
  const memory = await MemoryKeeper.open({ folder, scene, seed, paused });
  const { link } = memory;
  const stage = await createStage({ canvas: page.canvas, folder, description: link.description, visitor }).catch(
    (error) => {
      memory.close();
      throw error;
    },
  );
  window.animus = { link, stage, visit: new Visit(link, stage, { visitor, hints }) };

  // three restores what it had drawn with. The simulation is not disturbed, so there is no need to reload.
  page.canvas.addEventListener('webglcontextlost', () =>
    showNotice('The graphics card was reset. If the picture does not return, reload the page.', { lasting: true }),
  );
  page.canvas.addEventListener('webglcontextrestored', () => showNotice(''));
  if (debug) showDebugPanel(link, stage, seed);
  showAlive(link.description.title);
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
