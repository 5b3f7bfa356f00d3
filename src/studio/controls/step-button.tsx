import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import { Icon, type IconName } from './icon.tsx';

const FIRST_REPEAT_MS = 450;
const REPEAT_MS = 80;

export interface StepButtonProps {
  label: string;
  icon: IconName;
  onStep: () => void;
  /** After a press, however many steps it made. */
  onDone: () => void;
}

/** Takes one step for a click, and goes on stepping while it is held. */
export function StepButton({ label, icon, onStep, onDone }: StepButtonProps): ReactNode {
  const [isHeld, setHeld] = useState(false);
  const hasRepeated = useRef(false);
  const step = useEffectEvent(onStep);
  const done = useEffectEvent(onDone);

  useEffect(() => {
    if (!isHeld) return;
    let timer = setTimeout(function repeat() {
      hasRepeated.current = true;
      step();
      timer = setTimeout(repeat, REPEAT_MS);
    }, FIRST_REPEAT_MS);
    // On the window, since a button that is disabled in mid-press hears no more.
    const release = new AbortController();
    for (const type of ['pointerup', 'pointercancel', 'blur'])
      addEventListener(type, () => setHeld(false), { signal: release.signal });
    return () => {
      clearTimeout(timer);
      release.abort();
      if (hasRepeated.current) done();
    };
  }, [isHeld]);

  return (
    <button
      type="button"
      className={`round step-${icon}`}
      aria-label={label}
      title={label}
      onPointerDown={({ button }) => {
        hasRepeated.current = false;
        setHeld(button === 0);
      }}
      onContextMenu={(event) => event.preventDefault()}
      onClick={({ detail }) => {
        // A key's click has no count, and follows no hold.
        if (detail > 0 && hasRepeated.current) return;
        onStep();
        onDone();
      }}
    >
      <Icon name={icon} />
    </button>
  );
}
