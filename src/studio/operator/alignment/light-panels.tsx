import type { ReactNode } from 'react';
import type { Alignment } from '../../../cave/alignment.ts';
import { blendFromWalls, edgesOf } from '../../../cave/overlaps.ts';
import type { Projector } from '../../../cave/projectors.ts';
import { tidy } from '../../../cave/warp-mesh.ts';
import { Panel } from '../../controls/panel.tsx';
import { Slider } from '../../controls/slider.tsx';
import type { AlignmentEditor } from './editor.ts';

export interface LightProps {
  editor: AlignmentEditor;
  projector: Projector;
  projectors: Projector[];
}

const EDGES = [
  { edge: 'left', opposite: 'right', label: 'Left blend', along: 'across' },
  { edge: 'right', opposite: 'left', label: 'Right blend', along: 'across' },
  { edge: 'top', opposite: 'bottom', label: 'Top blend', along: 'up' },
  { edge: 'bottom', opposite: 'top', label: 'Bottom blend', along: 'up' },
] as const;

export function BlendPanel({ editor, projector: { key, wall, alignment }, projectors }: LightProps): ReactNode {
  const { blend } = alignment;
  const change = (part: Partial<Alignment['blend']>): void =>
    editor.change({ [key]: { ...alignment, blend: { ...blend, ...part } } });
  const surveyed = blendFromWalls(
    wall,
    projectors.map((each) => each.wall),
  );
  const isOverlapped = EDGES.some(({ edge }) => surveyed[edge] > 0);
  return (
    <Panel title="Edge blend">
      {isOverlapped ? (
        <button
          onClick={() => {
            change(surveyed);
            editor.settle();
          }}
        >
          Take the widths from the walls
        </button>
      ) : (
        <p className="faded">No other wall in the cave file overlaps this one, so it should need no blend.</p>
      )}
      {EDGES.map(({ edge, opposite, label, along }) => (
        <Slider
          key={edge}
          label={`${label}, %`}
          note={`${(blend[edge] * Math.hypot(...edgesOf(wall)[along])).toFixed(2)} m on the wall`}
          value={100 * blend[edge]}
          range={[0, 100]}
          usualMost={50}
          step={0.1}
          onChange={(percent) => change({ [edge]: tidy(Math.min(percent / 100, 1 - blend[opposite])) })}
          onDone={editor.settle}
        />
      ))}
      <Slider
        label="Curve"
        note="As its neighbours’"
        value={blend.curve}
        range={[1, 4]}
        step={0.05}
        onChange={(curve) => change({ curve })}
        onDone={editor.settle}
      />
    </Panel>
  );
}

export function LightPanel({ editor, projector: { key, alignment }, projectors }: LightProps): ReactNode {
  const { gamma, black, blend } = alignment;
  const change = (part: Partial<Alignment>): void => editor.change({ [key]: { ...alignment, ...part } });

  function share(): void {
    const alike = (own: Alignment): Alignment => ({
      ...own,
      blend: { ...own.blend, curve: blend.curve },
      gamma,
      black,
    });
    editor.change(Object.fromEntries(projectors.map((each) => [each.key, alike(each.alignment)])));
    editor.settle();
  }

  return (
    <Panel title="Light">
      <Slider
        label="Gamma"
        note="Up lightens a blend"
        value={gamma}
        range={[1, 4]}
        step={0.02}
        onChange={(gamma) => change({ gamma })}
        onDone={editor.settle}
      />
      <Slider
        label="Black level, %"
        note="Of its white"
        value={100 * black}
        range={[0, 20]}
        usualMost={2}
        step={0.01}
        onChange={(percent) => change({ black: tidy(percent / 100) })}
        onDone={editor.settle}
      />
      {projectors.length > 1 && <button onClick={share}>Copy these and the curve to all</button>}
    </Panel>
  );
}
