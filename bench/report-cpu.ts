import { writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

// Preloaded into a measured server. The figure is the system's, and covers every thread and the kernel's share.
if (isMainThread) {
  process.on('SIGUSR2', () => {
    const { user, system } = process.cpuUsage();
    writeSync(2, `\nCPU: ${user + system} µs\n`);
  });
}
