export { fillByteTables, runTask, unpackBlock } from './index';
