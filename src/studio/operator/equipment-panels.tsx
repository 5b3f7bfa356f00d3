import type { ReactNode } from 'react';
import type { CaveWindow } from '../../cave/cave-schema.ts';
import type { SourceStatus } from '../../cave/tracking.ts';
import type { RoomStatus } from '../../link/room-messages.ts';
import { Panel } from '../controls/panel.tsx';
import { describeDisplays, describeSource, type Equipment } from './equipment.ts';

function EquipmentList({ items, folder = location.href }: { items: Equipment[]; folder?: string }): ReactNode {
  return (
    <ul className="equipment">
      {items.map(({ id, name, kind, health, state, advice, address, figures, lastError }) => (
        <li key={id} data-health={health}>
          <b>{name}</b>
          <span className="state">{state}</span>
          {figures.length > 0 && (
            <p className="figures">
              {figures.map((figure, i) => (
                <span key={i}>{figure}</span>
              ))}
            </p>
          )}
          {kind && <p className="faded">{kind}</p>}
          {advice && (
            <p>
              {advice} {address && <code>{new URL(address, folder).href}</code>}
            </p>
          )}
          {lastError && <p className="fault">Last error: {lastError}</p>}
        </li>
      ))}
    </ul>
  );
}

export function DisplaysPanel({ status, windows }: { status: RoomStatus; windows: CaveWindow[] }): ReactNode {
  const { displays, addresses } = status;
  const there = windows.filter(({ name }) => displays.some((each) => each.role === 'wall' && each.name === name));
  return (
    <Panel title="Displays" aside={windows.length > 0 && `Windows open: ${there.length} of ${windows.length}`}>
      <EquipmentList items={describeDisplays(displays, windows)} folder={addresses[0]} />
    </Panel>
  );
}

export function TrackersPanel({ sources }: { sources: SourceStatus[] }): ReactNode {
  return (
    <Panel title="Trackers">
      {sources.length > 0 ? (
        <EquipmentList items={sources.map(describeSource)} />
      ) : (
        <p className="faded">The cave file names none, so the walls are drawn for the fixed point.</p>
      )}
    </Panel>
  );
}
