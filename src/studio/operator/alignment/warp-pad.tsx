import { useId, useMemo, useRef, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import type { Alignment } from '../../../cave/alignment.ts';
import type { Vec2 } from '../../../cave/homography.ts';
import { clamp } from '../../../contracts/maths.ts';
import { nearest, type Grip, type Handle } from './handles.ts';
import { blendZones, meshLines } from './pad-lines.ts';

/** Round the viewport, as a share of it: room for a finger, and for a corner that is pinned outside. */
const MARGIN = 0.1;
const SPAN = 1 + 2 * MARGIN;
/** In CSS pixels: how near a press takes hold of a handle, and how far a finger may slip in a mere tap. */
const REACH = 44;
const SLIP = 4;

export interface WarpPadProps {
  alignment: Alignment;
  grip: Grip;
  handles: Handle[];
  handle: Handle | undefined;
  /** The viewport's width over its height. */
  aspect: number;
  onSelect: (handle: Handle) => void;
  onMove: (to: Vec2) => void;
  onKeyDown: (event: KeyboardEvent) => void;
  /** When a drag or a press of a key ends. */
  onDone: () => void;
}

/** A handle that is far outside the viewport is shown at the pad's rim. */
const shownAt = ({ at }: Handle): Vec2 => [clamp(at[0], -0.08, 1.08), clamp(at[1], -0.08, 1.08)];
const dots = (handles: Handle[]): string => handles.map((each) => `M${shownAt(each).join(' ')}h1e-5`).join('');

/** A projector's raster as the audience sees it, with the picture in it and handles to drag. */
export function WarpPad({
  alignment,
  grip,
  handles,
  handle,
  aspect,
  onSelect,
  onMove,
  onKeyDown,
  onDone,
}: WarpPadProps): ReactNode {
  const [helpId, clipId] = [useId(), useId()];
  const drag = useRef<{ pointer: number; from: Vec2; at: Vec2; hasMoved: boolean } | null>(null);
  const side = grip === 'corners' ? 5 : grip;
  const { lines, outline } = useMemo(() => meshLines(alignment, side), [alignment, side]);

  function press({ currentTarget: pad, clientX, clientY, pointerId, button }: PointerEvent): void {
    if (button !== 0 || drag.current || pad.closest(':disabled')) return;
    const { left, bottom, width, height } = pad.getBoundingClientRect();
    const distanceTo = (each: Handle): number => {
      const [x, y] = shownAt(each);
      return Math.hypot(
        left + (width * (x + MARGIN)) / SPAN - clientX,
        bottom - (height * (y + MARGIN)) / SPAN - clientY,
      );
    };
    const taken = nearest(handles, distanceTo);
    if (!taken) return;
    onSelect(taken);
    if (distanceTo(taken) > REACH) return;
    pad.setPointerCapture(pointerId);
    drag.current = { pointer: pointerId, from: [clientX, clientY], at: taken.at, hasMoved: false };
  }

  function slide({ currentTarget: pad, clientX, clientY, pointerId }: PointerEvent): void {
    const held = drag.current;
    if (held?.pointer !== pointerId) return;
    const { left, right, top, bottom, width, height } = pad.getBoundingClientRect();
    const [across, up] = [clamp(clientX, left, right) - held.from[0], held.from[1] - clamp(clientY, top, bottom)];
    held.hasMoved ||= Math.hypot(across, up) > SLIP;
    if (held.hasMoved) onMove([held.at[0] + (across * SPAN) / width, held.at[1] + (up * SPAN) / height]);
  }

  function release({ pointerId }: PointerEvent): void {
    if (drag.current?.pointer !== pointerId) return;
    drag.current = null;
    onDone();
  }

  return (
    <>
      <div
        className="warp-pad"
        style={{ aspectRatio: clamp(aspect, 0.75, 2.4) }}
        role="application"
        aria-label="The picture and its handles"
        aria-describedby={helpId}
        tabIndex={0}
        onPointerDown={press}
        onPointerMove={slide}
        onLostPointerCapture={release}
        onKeyDown={(event) => event.currentTarget.closest(':disabled') ?? onKeyDown(event)}
        onKeyUp={onDone}
        onBlur={onDone}
      >
        <svg viewBox={`${-MARGIN} ${-MARGIN} ${SPAN} ${SPAN}`} preserveAspectRatio="none" aria-hidden="true">
          <g transform="matrix(1 0 0 -1 0 1)">
            <rect className="raster" width="1" height="1" />
            <path className="picture" d={outline} />
            <clipPath id={clipId}>
              <path d={outline} />
            </clipPath>
            {blendZones(alignment).map((zone, i) => (
              <path key={i} className="blend" d={zone} clipPath={`url(#${clipId})`} />
            ))}
            <path className="lines" d={lines} />
            <path className="handles" d={dots(handles)} strokeWidth={clamp(70 / side, 3, 14)} />
            {handle && <path className="halo" d={dots([handle])} />}
            {handle && <path className="chosen" d={dots([handle])} />}
          </g>
        </svg>
      </div>
      <p id={helpId} className="faded with-keys">
        Drag a handle, or nudge it with the arrow keys; <kbd>Shift</kbd> makes it ten pixels. <kbd>W</kbd> <kbd>A</kbd>{' '}
        <kbd>S</kbd> <kbd>D</kbd> choose another.
      </p>
    </>
  );
}
