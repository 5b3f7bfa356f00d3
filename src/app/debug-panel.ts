import type { Link } from '../link/link.ts';
import type { Stage } from '../stage/stage.ts';
import { page } from './page.ts';

const SHOWN_EVENTS = 8;

/** Shows which world it is, the rates, the cost of a frame and the latest of the trace. */
export function showDebugPanel(link: Link, { renderer }: Stage, world: string): void {
  const lines: string[] = [];
  let step = 0;
  let last = { ms: performance.now(), step, frame: 0 };
  link.onSnapshot((snapshot) => (step = snapshot.step));
  link.onEvent(({ t, event, ...rest }) => {
    if (event === 'state') return;
    const words = Object.values(rest).map((value) => (typeof value === 'number' ? value.toFixed(2) : String(value)));
    if (lines.push(`${t.toFixed(1)} ${event} ${words.join(' ')}`) > SHOWN_EVENTS) lines.shift();
  });

  page.debug.hidden = false;
  setInterval(() => {
    const { frame, calls, triangles } = renderer.info.render;
    const ms = performance.now();
    const rate = (count: number): string => ((1000 * count) / Math.max(1, ms - last.ms)).toFixed(0);
    page.debug.textContent = [
      `${world}, step ${step}`,
      `${rate(step - last.step)} steps/s, ${rate(frame - last.frame)} frames/s`,
      `${calls} draw calls, ${triangles} triangles`,
      ...lines,
    ].join('\n');
    last = { ms, step, frame };
  }, 1000);
}
