// The same kernel on shared memory.
export { sweep } from './index';
