import type { Transducer } from "../../transducer.js";
import { tabulate } from "../tables.js";
import { copyBytes, letterTrie, NEWLINE, NO_LETTER } from "./bytes.js";
import { MAX_PATHS, pathWalker } from "./paths.js";

const TAB = 9;
const NO_OUTPUT = 0x3f2b; // "+?", last byte first
/** At four bytes a letter, an output of so many stays within what the walker can count. */
const MAX_LETTERS = 4000;
/** Far more than the answers to one block of input, so that few writes are needed. */
const BUFFER_BYTES = 2 ** 20;

/** A run of answered lines. */
export interface Answered {
  /** How many there are. */
  readonly lines: number;
  /** Where the first line that was left begins. */
  readonly next: number;
  /** The answers, as `flookup` prints them. The next call overwrites them. */
  readonly printed: Uint8Array;
}

/** Answers the lines of a block from `start` on, up to one that is long, has many outputs, or is at fault; perhaps none. */
export type Lookup = (block: Uint8Array, start: number) => Answered | undefined;

/** The common case of `apply`, from lines of UTF-8 to lines of UTF-8 with no string made. A machine with tokens has none. */
export function createLookup(transducer: Transducer, maxOutputs: number): Lookup | undefined {
  if ((transducer.alphabet.separator ?? transducer.outputAlphabet?.separator) !== undefined) return undefined;
  const tables = tabulate(transducer);
  const letterOfByte = letterTrie(tables.codes);
  const mark = tables.codes.length;
  const letters = new Int32Array(MAX_LETTERS + 2).fill(mark);
  const { outputs, starts, sizes, walk } = pathWalker(tables, letters, Math.min(maxOutputs, MAX_PATHS));
  const printed = new DataView(new ArrayBuffer(BUFFER_BYTES));
  let length = 0;

  /** Reads a line into `letters` and `length`. Returns where its line feed is, or −1. */
  function decode(block: Uint8Array, at: number): number {
    for (let count = 1; count <= MAX_LETTERS; at++) {
      let letter = letterOfByte[block[at]];
      if (letter < 0) {
        if (block[at] === NEWLINE) {
          letters[count] = mark;
          length = count + 1;
          return at;
        }
        while (letter < NO_LETTER) letter = letterOfByte[block[++at] - letter];
        if (letter === NO_LETTER) break;
      }
      letters[count++] = letter;
    }
    return -1;
  }

  /** Prints an input with each output, from `at` on. Returns where that ends, or −1 if there is no room. */
  function print(block: DataView, start: number, end: number, paths: number, at: number): number {
    for (let path = 0; path < paths || path === 0; path++) {
      const size = paths === 0 ? 2 : sizes[path] & 0xffff;
      if (at + end - start + size + 8 > BUFFER_BYTES) return -1;
      copyBytes(block, start, end - start, printed, at);
      at += end - start;
      printed.setUint8(at++, TAB);
      if (paths === 0) printed.setInt32(at, NO_OUTPUT, true);
      else copyBytes(outputs, starts[path], size, printed, at);
      at += size;
      printed.setUint8(at++, NEWLINE);
    }
    printed.setUint8(at++, NEWLINE);
    return at;
  }

  return (block, start) => {
    const view = new DataView(block.buffer, block.byteOffset, block.length);
    let lines = 0;
    let at = 0;
    for (; start < block.length; lines++) {
      const end = decode(block, start);
      // Copying reads past the end of a line.
      const paths = end >= 0 && end + 3 <= block.length ? walk(length) : -1;
      const after = paths < 0 ? -1 : print(view, start, end, paths, at);
      if (after < 0) break;
      at = after;
      start = end + 1;
    }
    if (lines === 0) return undefined;
    return { lines, next: start, printed: new Uint8Array(printed.buffer, 0, at) };
  };
}
