// Lends the G3 kernel the threads that build endgame tables, which the games may not import themselves.

import { Crew } from '../base/crew.js';
import { startWorker } from '../base/threads.node.js';
import type { Hire } from '../games/g3/solve-bits.js';

export const hire: Hire = (module, memory, threads) => new Crew(startWorker, module, memory, threads);
