import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';

export async function until(holds) {
  while (!(await holds())) await sleep(10);
}

/** Starts a program that is killed, at the latest, when the running test ends. */
export function background(program, args, { env = {}, input = '' } = {}) {
  const child = spawn(program, args, { env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  }
  child.stdin.on('error', () => {}).end(input);
  let over = false;
  const ended = new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (status) => resolve({ status, ...output }));
  }).finally(() => {
    over = true;
  });
  const kill = (signal = 'SIGKILL') => {
    child.kill(signal);
    return ended;
  };
  const says = (text) =>
    until(() => {
      const said = output.stdout + output.stderr;
      if (over && !said.includes(text)) throw new Error(`${program} ended without saying "${text}": ${said}`);
      return said.includes(text);
    });
  onTestFinished(() => kill());
  return { ended, kill, says };
}
