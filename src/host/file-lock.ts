// Node has no lock that the system frees when its holder dies. This one is a file that its holder keeps touching.
import { randomUUID } from 'node:crypto';
import { open, readFile, rm, stat, type FileHandle } from 'node:fs/promises';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';

const TOUCH_MS = 500;
const LOOK_MS = 100;
/** A lock that is watched for this long and never touched has been abandoned. */
const PATIENCE_MS = 10_000;

/** When this process began, by the machine's steady clock. Its threads reckon it alike, to within a moment. */
const STARTED_MS = Math.round(Number(process.hrtime.bigint()) / 1e6 - process.uptime() * 1000);
const MOMENT_MS = 500;

export interface FileLock {
  /** False once another process has taken it, as one may if this one was suspended. Ask before each write. */
  isHeld(): Promise<boolean>;
  release(): Promise<void>;
}

/** Gives null if a living process holds the lock. Throws the system's error if the file cannot be made. */
export async function takeLock(path: string): Promise<FileLock | null> {
  for (;;) {
    const file = await open(path, 'wx').catch(nullIf('EEXIST'));
    if (file) return hold(path, file);
    const claim = await readClaim(path);
    if (claim !== null && !holderHasEnded(claim) && (await isTouched(path))) return null;
    if ((await readClaim(path)) === claim) await rm(path, { force: true });
  }
}

async function hold(path: string, file: FileHandle): Promise<FileLock> {
  const claim = `${process.pid} ${hostname()} ${randomUUID()} ${STARTED_MS}\n`;
  await file.writeFile(claim).catch(async (error: unknown) => {
    await file.close();
    await rm(path, { force: true });
    throw error;
  });
  // A touch that fails costs at worst the lock, and `isHeld` tells of that.
  const timer = setInterval(() => void file.utimes(new Date(), new Date()).catch(() => undefined), TOUCH_MS).unref();
  const isHeld = async (): Promise<boolean> => (await readClaim(path)) === claim;
  return {
    isHeld,
    async release() {
      clearInterval(timer);
      await file.close();
      if (await isHeld()) await rm(path, { force: true });
    },
  };
}

/** Spares a restart the wait. The converse proves nothing: process numbers are reused, and other machines have their own. */
function holderHasEnded(claim: string): boolean {
  const [pid, host, , startedMs] = claim.split(' ');
  if (host !== hostname()) return false;
  // In a container, each start has the same number.
  if (Number(pid) === process.pid) return Math.abs(Number(startedMs) - STARTED_MS) > MOMENT_MS;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

/** Watches for a change instead of judging the file's age, since clocks are set, and differ between machines. */
async function isTouched(path: string): Promise<boolean> {
  const touchedAt = async (): Promise<number | undefined> => (await stat(path).catch(nullIf('ENOENT')))?.mtimeMs;
  const first = await touchedAt();
  for (let waited = 0; waited < PATIENCE_MS; waited += LOOK_MS) {
    await sleep(LOOK_MS);
    const latest = await touchedAt();
    if (latest === undefined) return false;
    if (latest !== first) return true;
  }
  return false;
}

const readClaim = (path: string): Promise<string | null> => readFile(path, 'utf8').catch(nullIf('ENOENT'));

const nullIf =
  (code: string) =>
  (error: NodeJS.ErrnoException): null => {
    if (error.code === code) return null;
    throw error;
  };
