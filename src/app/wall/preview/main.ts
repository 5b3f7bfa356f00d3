import { CaveDisplay, type DisplayState } from '../cave-display.ts';
import { byId } from '../../elements.ts';
import { folder, joinAsWall, NO_CAVE } from '../joining.ts';
import { PreviewPainter } from './painter.ts';
import { Viewpoint } from './viewpoint.ts';

const NOTICES: Record<DisplayState, string> = {
  empty: 'Building the room…',
  held: 'Waiting for the host…',
  showing: '',
};

function wireControls(viewpoint: Viewpoint): void {
  const views = { outside: byId('from-outside'), eye: byId('from-eye') };
  for (const [view, button] of Object.entries(views))
    button.addEventListener('click', () => {
      document.body.dataset.view = view;
      for (const each of Object.values(views)) each.ariaPressed = String(each === button);
      viewpoint.look(view === 'eye');
    });
  const height = byId<HTMLInputElement>('height');
  height.addEventListener('input', () => viewpoint.raiseHead(height.valueAsNumber));
  byId('let-go').addEventListener('click', () => viewpoint.letGo());
}

async function start(): Promise<void> {
  const notice = byId('notice');
  const link = await joinAsWall('preview', (reason) => (notice.textContent = reason));
  const told = { state: 'empty' as DisplayState, hasCave: true, error: '' };
  const tell = (news: Partial<typeof told>): void => {
    const { state, hasCave, error } = Object.assign(told, news);
    document.body.dataset.state = state;
    notice.textContent = hasCave ? (state === 'empty' && error) || NOTICES[state] : NO_CAVE;
  };
  const viewpoint = new Viewpoint(byId('turntable'), byId('head'), () => display.repaint());
  const display: CaveDisplay = new CaveDisplay(link, {
    folder,
    holder: byId('picture'),
    antialias: true,
    onState: (state) => tell({ state, error: '' }),
    onError: (error) => tell({ error }),
    painterFor(stage) {
      const { title, visitor } = link.description;
      const painter = new PreviewPainter(stage, viewpoint, { title, groundY: visitor.position[1] });
      return (frame) => painter.paint(frame);
    },
  });
  link.onCave((cave) => tell({ hasCave: cave !== null }));
  wireControls(viewpoint);
  addEventListener('resize', () => display.repaint());
  byId('windows').addEventListener('scroll', () => display.repaint());
  window.animusCave = { link, display };
}

void start();
