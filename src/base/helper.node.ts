// The entry point of a thread that helps a crew.
import { workerData } from 'node:worker_threads';
import { help } from './crew.js';

help(workerData);
