import { CONTENTS_FILE, EVENTS_PATH, type Contents, type HostEvent } from './contents.ts';

/** Gives null if the host has none, or cannot be reached. */
export async function fetchContents(folder: string): Promise<Contents | null> {
  try {
    const response = await fetch(folder + CONTENTS_FILE, { cache: 'no-cache' });
    const contents = (await response.json()) as Contents;
    return typeof contents.scene === 'string' && Array.isArray(contents.libraries) ? contents : null;
  } catch {
    return null;
  }
}

/** For a page whose host is `live`. Whenever events may have been missed, it gives a `contents` event. */
export function listenToHost(folder: string, listener: (event: HostEvent) => void): void {
  // A browser opens only six connections to a host, and a stream keeps one. So one tab listens for all of them.
  const name = `animus.events ${folder}`;
  const tabs = new BroadcastChannel(name);
  tabs.onmessage = ({ data }: MessageEvent<HostEvent>) => listener(data);
  const share = (event: HostEvent): void => {
    tabs.postMessage(event);
    listener(event);
  };
  const listen = (): Promise<never> => {
    const stream = new EventSource(folder + EVENTS_PATH);
    stream.onopen = () => share({ type: 'contents' });
    stream.onmessage = ({ data }: MessageEvent<string>) => share(JSON.parse(data) as HostEvent);
    return new Promise(() => undefined);
  };
  // Where storage is blocked there are no locks, and each tab listens for itself.
  navigator.locks.request(name, listen).catch(listen);
  listener({ type: 'contents' });
}
