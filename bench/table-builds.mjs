// Runs table generators as whole processes, and measures them.
import { spawnSync } from 'node:child_process';
import { CLI, childSeconds } from './measure.mjs';

const REPORT_PEAK = `data:text/javascript,process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS))`;

/** The shell's `times` gives the CPU time of a program that is not ours. */
export function runProcess(program, args, options) {
  const start = performance.now();
  const script = '"$@" || exit; times >&2';
  const { status, stdout, stderr } = spawnSync('sh', ['-c', script, 'sh', program, ...args], {
    ...options,
    encoding: 'utf8',
  });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`${program} failed: ${stderr}${stdout}`);
  return { seconds, cpuSeconds: childSeconds(stderr), stdout, stderr };
}

/** `tablebase build` with its default budget: its JSON, its times and its peak memory. */
export function buildTable(material, board, home, threads) {
  const flags = ['--board', board, '--json', ...(threads ? ['--threads', String(threads)] : [])];
  const args = ['--import', REPORT_PEAK, CLI, 'tablebase', 'build', material, ...flags];
  const { stdout, stderr, ...times } = runProcess(process.execPath, args, {
    env: { ...process.env, ZUGZWANG_HOME: home },
  });
  const peaks = [...stderr.matchAll(/peak (\d+)/g)].map(([, kilobytes]) => Math.round(kilobytes / 1024));
  return { ...JSON.parse(stdout), ...times, peakMegabytes: Math.max(...peaks) };
}
