export { FormatError } from "../errors.js";
export { readModel, type ModelFile } from "./read.js";
export { UnknownRingError } from "./rings.js";
export { weakestVerdict, type Provenance, type Verdict } from "./provenance.js";
export { hasWrittenLayout, writeModel } from "./write.js";
