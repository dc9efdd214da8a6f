// Lends the G3 kernel the threads that build endgame tables, which the games may not import themselves.
import type { Hire } from '../games/g3/solve-bits.js';
import { Crew } from '../tablebase/crew.js';
import { startWorker } from '../tablebase/threads.node.js';

export const hire: Hire = (module, memory, threads) => new Crew(startWorker, module, memory, threads);
