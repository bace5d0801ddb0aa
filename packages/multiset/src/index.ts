export { groupMultisetsOver, multisets, multisetsOver } from "./multiset.js";
export type { MultisetRing, PlainMultisetRing } from "./multiset.js";
export type { Multiset, Term } from "./terms.js";
