export { fillByteTables, runTask } from './index';
