export { type Binding, type Formula, type Literal, makeQdimacs, parseQdimacs, type Quantifier } from './format.js';
export { type FormulaSolution, solveFormula } from './solve.js';
export { certifyFormula, type Strategy } from './strategy.js';
