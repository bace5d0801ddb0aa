export { Alphabet, UnknownSymbolError } from "./alphabet.js";
export { CharSet, type Run } from "./char-set.js";
export { describeCharacters, propertiesOf, showClass } from "./class-names.js";
export { applyRule, COPY, isCopy, keyOfRule, piecesOf, RuleList, spellPieces, type Piece, type Rule } from "./rules.js";
export { loadRule, storeRule, type StoredRule } from "./stored-rules.js";
export { counted } from "./counted.js";
export { freeGroup, type GroupWord } from "./free-group.js";
export { commonPrefix, compareWords, firstLetter, quote, reverseWord, type Word } from "./word.js";
