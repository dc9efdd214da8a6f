// The same kernel on shared memory.
export { runTask } from './index';
