// The same kernel on shared memory.
export { fillByteTables, runTask } from './index';
