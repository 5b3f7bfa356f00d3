// A command may be told to stop: by Ctrl-C, by the system, or by a reader that closes the pipe.

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Never rejects. Gives whether it succeeded. */
let lastWork: (() => Promise<boolean>) | null = null;

/** Has `work` done before the process stops early. Gives a function that takes this back. */
export function beforeStopping(work: () => Promise<boolean>): () => void {
  const forget = (): void => {
    lastWork = null;
    for (const signal of SIGNALS) process.off(signal, onSignal);
  };
  // The signal is raised again, so that a shell or a supervisor sees how the process ended.
  const onSignal = (signal: NodeJS.Signals): void =>
    void work().then((succeeded) => {
      if (!succeeded) process.exit(1);
      forget();
      process.kill(process.pid, signal);
    });
  lastWork = work;
  for (const signal of SIGNALS) process.on(signal, onSignal);
  return forget;
}

export async function stopWith(status: number): Promise<never> {
  const succeeded = (await lastWork?.()) ?? true;
  process.exit(succeeded ? status : 1);
}
