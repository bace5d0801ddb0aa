export { InconsistencyError, QueryError, QueryTimeoutError } from "./faults.js";
export { httpTarget } from "./http-target.js";
export { ForeignJournalError } from "./journal/resume.js";
export { moduleTarget } from "./module/module-target.js";
export { type OpenBox, openBox } from "./open-box.js";
export type { BoxOptions } from "./options.js";
export { type FilterOptions, filterTarget } from "./processes/filter-target.js";
export { processTarget } from "./processes/process-target.js";
export type { BoxTarget, Channel, Connection, ConnectionSettings, Declarations, Identity, Receiver } from "./target.js";
