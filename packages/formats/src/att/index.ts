export type { Dialect } from "./dialects.js";
export { DialectError } from "./labels.js";
export { CostError } from "./lines.js";
export { readAtt, UnknownOutputError, type AttReadOptions } from "./read.js";
export { UnwritableInputError, writeAtt, type AttExport, type AttWriteOptions } from "./write.js";
