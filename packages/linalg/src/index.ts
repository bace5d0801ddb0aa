export { Echelon, invert, rank, solveLeft, solveRight } from "./elimination.js";
export type { FingerprintOptions } from "./fingerprints/fingerprints.js";
export { dot, identity, multiplyMatrices, transpose, type Matrix } from "./matrix.js";
export { factorize, type Factorization } from "./modules/factorize.js";
