// The same kernel on shared memory.
export { fillByteTables, gatherLosses, packSet, runTask } from './index';
