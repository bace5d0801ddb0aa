export {
  Automaton,
  sparseRow,
  type Arc,
  type AutomatonParts,
  type Entry,
  type ListedParts,
  type SparseRow,
} from "./automaton.js";
export { mapWeights } from "./parts.js";
export { Transducer, type CountedOutput, type TransducerParts } from "./transducer.js";
export * from "./running/index.js";
export * from "./operations/index.js";
export * from "./division-rings/index.js";
export { unionAlphabet } from "./equivalence/align.js";
export { compareTransducers, difference, type CompareOptions, type Comparison } from "./equivalence/compare.js";
export { minimizeTransducer } from "./equivalence/minimize.js";
