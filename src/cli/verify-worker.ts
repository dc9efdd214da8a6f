// The thread on which `verify` checks a file.
import { parentPort, workerData } from 'node:worker_threads';
import { verifyCertificate } from '../certificates/verify.js';
import { readLines } from './input.js';

parentPort?.postMessage(await verifyCertificate(readLines(workerData)));
