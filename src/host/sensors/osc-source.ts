import { asList } from '../../cave/sensor-parts.ts';
import { WAND_ACTIONS, type OscTrackerSettings } from '../../cave/sensor-schema.ts';
import type { Vec3 } from '../../contracts/maths.ts';
import { isOn, numberOf, type OscMessage } from './osc-decoder.ts';
import type { OscPort } from './osc-port.ts';
import type { RawPose } from './room-pose.ts';
import { POSED_PARTS, type Part, type PosedPart, type Sink, type Source } from './source.ts';

export function oscSource(settings: OscTrackerSettings, port: OscPort, sink: Sink, now: () => number): Source {
  const buttons = WAND_ACTIONS.flatMap((action) => asList(settings.buttons?.[action]));
  const addressOf = (part: Part): string => (part === 'buttons' ? buttons.join(', ') : (settings[part]?.address ?? ''));
  /** The newest that came by itself. */
  const rotations: Record<PosedPart, RawPose['rotation']> = { head: null, wand: null };

  const numbersOf = ({ address, values }: OscMessage, counts: number[]): number[] | null => {
    const numbers = values.filter((value) => typeof value !== 'string').map(numberOf);
    if (counts.includes(numbers.length)) return numbers;
    port.tally.drop(`${address} has ${numbers.length} numbers, and should have ${counts.join(' or ')}.`, now());
    return null;
  };

  port.onMessages((messages) => {
    for (const part of POSED_PARTS) {
      const turned = messages.findLast(({ address }) => address === settings[part]?.rotation);
      if (turned) rotations[part] = (numbersOf(turned, [4]) as RawPose['rotation']) ?? rotations[part];
      const placed = messages.findLast(({ address }) => address === settings[part]?.address);
      const numbers = placed && numbersOf(placed, [3, 7]);
      if (!numbers) continue;
      const rotation = numbers.length === 7 ? (numbers.slice(3) as RawPose['rotation']) : rotations[part];
      sink.pose(part, { position: numbers.slice(0, 3) as Vec3, rotation });
    }
    for (const message of messages.filter(({ address }) => buttons.includes(address))) {
      sink.button(message.address, isOn(message));
      if (message.values.length === 0) sink.button(message.address, false);
    }
    sink.flush();
  });

  return {
    tally: port.tally,
    get heardMs() {
      return port.heardMs;
    },
    addressOf: (part) => `OSC ${addressOf(part)} on ${port.address}`,
    absence: (nowMs) =>
      port.absence(
        nowMs,
        POSED_PARTS.some((part) => settings[part]),
      ),
    lack: (part) => `Nothing of use comes for ${addressOf(part)}. ${port.heard}`,
  };
}
