import type { Command, Report } from '../contracts/commands.ts';
import { SHOW_PATH, type HostEvent } from './contents.ts';
import type { Link, Unsubscribe } from './link.ts';

/** A reason may quote what was sent, and a report has a limit. */
const LONGEST_REASON = 2000;

/** Gives a function that hands commands to the simulation. `report` hears how those runs, and no others, fare. */
export function directOver(
  link: Link,
  report: (report: Report) => void,
): { send: (command: Command) => void; stop: Unsubscribe } {
  const open = new Set<string>();
  const pass = ({ run, status, reason }: Report): void => {
    if (status === 'start' || !open.has(run)) return;
    if (status !== 'success') open.delete(run);
    report({ run, status, reason: reason?.slice(0, LONGEST_REASON) });
  };
  return {
    stop: link.onEvent((event) => event.event === 'behaviour' && pass(event)),
    send(command) {
      if (command.type === 'launch') open.add(command.id);
      link
        .request({ type: 'command', command })
        .catch(({ message }: Error) => pass({ run: command.id, status: 'failure', reason: message }));
    },
  };
}

/** Takes the commands that come to the host's control port. Of a browser's tabs, the one opened last has them. */
export function joinShow(folder: string, link: Link): void {
  const address = folder + SHOW_PATH;
  let [hangUp, hasStopped] = [(): void => undefined, false];
  const connect = (): Promise<void> =>
    new Promise((release) => {
      if (hasStopped) return release();
      // One at a time, so that a success never arrives after its end.
      let sent: Promise<unknown> = Promise.resolve();
      const { send, stop } = directOver(link, (report) => {
        sent = sent.then(() => fetch(address, { method: 'POST', body: JSON.stringify(report) })).catch(() => undefined);
      });
      const stream = new EventSource(address);
      stream.onmessage = ({ data }: MessageEvent<string>) => {
        const event = JSON.parse(data) as HostEvent;
        if (event.type === 'command') send(event.command);
      };
      hangUp = () => {
        stream.close();
        stop();
        release();
      };
    });

  // A browser opens only six connections to a host, so the other tabs wait their turn without one.
  const queue = (steal: boolean): void =>
    void navigator.locks.request(`animus.show ${folder}`, { steal }, connect).catch(({ name }: Error) => {
      // Where storage is blocked there are no locks.
      if (name !== 'AbortError') return void connect();
      hangUp();
      queue(false);
    });
  queue(true);
  link.onFailure(() => {
    hasStopped = true;
    hangUp();
  });
}
