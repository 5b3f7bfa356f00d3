import type { VrpnSettings } from '../../cave/sensor-schema.ts';
import { POSED_PARTS, type Part, type Sink, type Source } from './source.ts';
import { NamesHeard } from './tally.ts';
import { VrpnClient } from './vrpn-client.ts';
import type { VrpnEvent } from './vrpn-decoder.ts';

/** Every server has this sender, which is no device. */
const OWN_SENDER = 'VRPN Control';

export function vrpnSource(settings: VrpnSettings, sink: Sink, now: () => number): Source {
  const buttonDevice = settings.buttons?.device ?? settings.wand?.device;
  const deviceOf = (part: Part): string => (part === 'buttons' ? buttonDevice : settings[part]?.device) ?? '';
  const sensorsHeard = { head: new NamesHeard(), wand: new NamesHeard() };

  const take = (event: VrpnEvent): void => {
    if (event.kind === 'pose') {
      for (const part of POSED_PARTS) {
        if (event.device !== settings[part]?.device) continue;
        if (event.sensor === settings[part].sensor) sink.pose(part, event);
        else sensorsHeard[part].add(String(event.sensor));
      }
    } else if (event.kind === 'button' && event.device === buttonDevice) sink.button(event.button, event.down);
    else if (event.kind === 'buttons' && event.device === buttonDevice)
      event.down.forEach((down, i) => sink.button(i, down));
  };
  // Kept, since a quiet connection is made again and its tables with it.
  let devices: string[] = [];
  const client = new VrpnClient(settings, now, (events) => {
    const { senders } = client.decoder;
    if (senders.size > 0) devices = [...senders.values()].filter((name) => name !== OWN_SENDER);
    events.forEach(take);
    sink.flush();
  });
  const names = (part: Part): boolean => devices.includes(deviceOf(part));

  return {
    tally: client.tally,
    get heardMs() {
      return client.heardMs;
    },
    addressOf: (part) => `VRPN ${deviceOf(part)}@${settings.host}:${settings.port}`,
    absence: () => client.absence,
    names,
    lack(part) {
      const device = deviceOf(part);
      if (!names(part)) {
        const others = new NamesHeard();
        for (const name of devices) others.add(name);
        return `The server has no "${device}". It has ${String(others) || 'no devices'}.`;
      }
      if (part === 'buttons') return `"${device}" has sent no buttons. Press one.`;
      const others = String(sensorsHeard[part]);
      if (others) return `"${device}" sends no sensor ${settings[part]?.sensor}. It sends ${others}.`;
      return `The server has "${device}", but sends no pose for it. It may be out of the cameras' sight.`;
    },
    tick: (nowMs) => client.tick(nowMs),
    close: () => client.close(),
  };
}
