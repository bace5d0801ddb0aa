import type { Tables } from "../tables.js";

export const NEWLINE = 10;
/** In a letter trie: no letter of the alphabet is spelled so. */
export const NO_LETTER = -1;

// Node and every browser have it, but the language's own types do not.
declare const TextEncoder: new () => {
  encode(text: string): Uint8Array;
  encodeInto(text: string, bytes: Uint8Array): { written: number };
};
const encoder = new TextEncoder();

/** The outputs of a machine's edges in UTF-8. */
export interface EncodedOutputs {
  /** All of them, and four spare bytes. */
  readonly bytes: DataView;
  /** Where each begins. */
  readonly firstByte: Int32Array;
  /**
   * The length of each: bytes in the low half and code units in the high half, so that one addition keeps both. It is −1
   * for an edge that does not count exactly once, or writes over 255 bytes or half a character.
   */
  readonly sizeOf: Int32Array;
}

/** A trie of the letters' UTF-8. At `node + byte` is a letter, {@link NO_LETTER}, or minus the next node. */
export function letterTrie(codes: readonly number[]): Int32Array {
  const freshNode = new Array<number>(256).fill(NO_LETTER);
  const trie = [...freshNode];
  codes.forEach((code, letter) => {
    const spelling = encoder.encode(String.fromCodePoint(code));
    let node = 0;
    for (const byte of spelling.slice(0, -1)) {
      if (trie[node + byte] === NO_LETTER) trie[node + byte] = 256 - trie.push(...freshNode);
      node = -trie[node + byte];
    }
    trie[node + spelling.at(-1)!] = letter;
  });
  // A line feed ends the line, even if the alphabet has it.
  trie[NEWLINE] = NO_LETTER;
  return new Int32Array(trie);
}

/** Encodes the output of each edge. */
export function encodeOutputs({ count, firstUnit, units }: Tables): EncodedOutputs {
  const bytes = new Uint8Array(3 * units.length + 4);
  const firstByte = new Int32Array(count.length);
  const sizeOf = new Int32Array(count.length);
  for (let edge = 0, start = 0; edge < count.length; edge++) {
    const output = String.fromCharCode(...units.subarray(firstUnit[edge], firstUnit[edge + 1]).subarray(0, 256));
    const { written: length } = encoder.encodeInto(output, bytes.subarray(start));
    firstByte[edge] = start;
    sizeOf[edge] =
      count[edge] === 1 && length < 256 && !/\p{Surrogate}/u.test(output) ? length + (output.length << 16) : -1;
    start += length;
  }
  return { bytes: new DataView(bytes.buffer), firstByte, sizeOf };
}

/** Copies four bytes at a time, so it reads and spoils up to three more. */
export function copyBytes(from: DataView, start: number, length: number, to: DataView, at: number): void {
  for (let i = 0; i < length; i += 4) to.setInt32(at + i, from.getInt32(start + i, true), true);
}
