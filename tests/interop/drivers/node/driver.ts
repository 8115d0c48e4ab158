// Implements the protocol described in LibraryClient.h.
import { createInterface } from 'node:readline';
import Bull from 'bull';
import { type Job, Queue, Worker } from 'bullmq';
import { Redis } from 'ioredis';
import { MultiSemaphore, Mutex, Semaphore } from 'redis-semaphore';
import Redlock from 'redlock';

type HeldLock = { owner: string; release: () => Promise<unknown> };

const leaseMs = 600_000;
const urls = process.env.REDIS_URLS!;
const servers = urls.split(' ').map((url) => new Redis(url, { maxRetriesPerRequest: null }));
const options = { lockTimeout: leaseMs, acquireTimeout: leaseMs, retryInterval: 100 };

async function acquireLock(lock: Mutex | Semaphore | MultiSemaphore): Promise<HeldLock> {
  await lock.acquire();
  return { owner: lock.identifier, release: () => lock.release() };
}

const lockFunctions: Record<string, (name: string) => Promise<HeldLock>> = {
  mutex: (name) => acquireLock(new Mutex(servers[0], name, options)),
  semaphore: (name) => acquireLock(new Semaphore(servers[0], name, 1, options)),
  'multi-semaphore': (name) => acquireLock(new MultiSemaphore(servers[0], name, 3, 2, options)),

  async redlock(name) {
    const lock = await new Redlock(servers).acquire([name], leaseMs, { retryCount: -1 });
    return { owner: lock.value, release: () => lock.release() };
  },

  // Adds the job unless it exists, and acquires it: immediately, or after the stalled-job check requeues it.
  async bullmq(name) {
    const connection = servers[0];
    await new Queue(name, { connection }).add('job', {}, { jobId: 'first' });
    return new Promise((resolve) => {
      const processJob = (job: Job, token = '') =>
        new Promise(() => resolve({ owner: token, release: () => job.moveToCompleted('', token) }));
      new Worker(name, processJob, { connection, lockDuration: leaseMs, stalledInterval: 500 });
    });
  },

  // As bullmq(), for Bull, the predecessor of BullMQ.
  async bull(name) {
    const settings = { lockDuration: leaseMs, stalledInterval: 500 };
    const queue = new Bull(name, urls, { settings }) as Bull.Queue & { token: string };
    await queue.add({}, { jobId: 'first' });
    return new Promise((resolve) => {
      const release = (job: Bull.Job) => job.moveToCompleted('', false, true);
      queue.process((job) => new Promise(() => resolve({ owner: queue.token, release: () => release(job) })));
    });
  },
};

const heldLocks: Record<string, HeldLock> = {};
for await (const line of createInterface({ input: process.stdin })) {
  const [action, kind, name] = line.split(' ');
  try {
    if (action === 'lock') {
      heldLocks[name] = await lockFunctions[kind](name);
      console.log('> locked', heldLocks[name].owner);
    } else {
      await heldLocks[name].release();
      console.log('> unlocked');
    }
  } catch (error) {
    console.log('> failed', Error.isError(error) ? `${error.name} ${error.message}` : error);
  }
}
process.exit(0);
