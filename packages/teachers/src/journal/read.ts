import { readSync } from "node:fs";
import { InputError } from "@fstlearn/algebra";
import type { Answer } from "@fstlearn/contracts";
import { isStrings } from "../is-strings.js";
import { LineBuffer } from "../lines.js";
import { THREW } from "./entries.js";

const FORMAT = "fstlearn-journal";
const VERSION = 1;
const HEADER_START = `{"format":"${FORMAT}"`;

// Beyond these, the answers would not fit in memory. The rest stay in the file, and are asked again.
const MAX_INPUTS = 16_000_000;
const MAX_BYTES = 2 ** 30;

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** The identity of the black box whose answers follow. */
export interface Header {
  readonly name: string;
  readonly key: string;
  /** What the key was made with. Without one, the key is of a kind that matches no black box. */
  readonly salt?: string;
}

/** The line that starts a journal. It is repeated when the journal is accepted for a black box with another key. */
export function headerLine(header: Header): string {
  // The format requires the last two fields, which list hashes of files.
  return `${JSON.stringify({ format: FORMAT, version: VERSION, target: { ...header, code: null, data: [] } })}\n`;
}

function parseJson(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

function isHeader(value: unknown): value is Header {
  const { name, key, salt = "" } = Object(value) as Record<string, unknown>;
  return isStrings([name, key, salt]);
}

const isEntry = (value: unknown): value is [string, Answer, string?] =>
  Array.isArray(value) &&
  typeof value[0] === "string" &&
  (typeof value[1] === "string" || value[1] === null || isStrings(value[1]));

/** What a journal file holds. Its errors continue a sentence that starts with the file's name. */
export class JournalContent {
  /** The black box, unless the file is empty. */
  header: Header | undefined;
  /** The first answer to each input. */
  readonly first = new Map<string, Answer>();
  /** The answers after the first, for inputs that were asked again. */
  readonly later = new Map<string, Answer[]>();
  /** How often each input raised an exception, unless those count as no output. */
  readonly threw = new Map<string, number>();
  /** The number of lines, other than a torn last one, that could not be used. */
  unused = 0;
  /** The length of the file without a torn last line. */
  soundBytes = 0;
  /** Whether the last line is whole but for its line feed. */
  lacksLineFeed = false;

  constructor(
    descriptor: number,
    private readonly exceptionsAsNoOutput: boolean,
  ) {
    const buffer = new LineBuffer();
    const block = Buffer.allocUnsafe(2 ** 20);
    for (
      let position = 0, length;
      (length = readSync(descriptor, block, 0, block.length, position)) > 0;
      position += length
    ) {
      const lines = buffer.push(block.subarray(0, length));
      if (lines) this.readLines(lines);
      if (!this.header && position >= 4 * block.length) throw new InputError("is not a journal");
    }
    this.readLastLine(buffer.push(Buffer.from("\n"))!);
  }

  /** About how many inputs have a reply. */
  get size(): number {
    return this.first.size + this.threw.size;
  }

  private readLines(bytes: Buffer): void {
    let text: string;
    try {
      text = utf8.decode(bytes);
    } catch {
      throw new InputError("is not a journal, or is no longer UTF-8 text");
    }
    for (const line of text.split("\n")) if (!this.take(parseJson(line)) && line.trim() !== "") this.skip();
    this.soundBytes += bytes.length + 1;
  }

  private readLastLine(bytes: Buffer): void {
    const line = new TextDecoder().decode(bytes);
    if (parseJson(line) !== undefined) {
      this.readLines(bytes);
      this.soundBytes--;
      this.lacksLineFeed = true;
    } else if (!this.header && !HEADER_START.startsWith(line.slice(0, HEADER_START.length))) this.skip();
  }

  private skip(): void {
    if (!this.header) throw new InputError("is not a journal");
    this.unused++;
  }

  /** Takes in one line's value, and tells whether it was of use. */
  private take(value: unknown): boolean {
    if (!isEntry(value)) return this.takeHeader(value);
    if (!this.header || this.size >= MAX_INPUTS || this.soundBytes > MAX_BYTES) return false;
    const [input, answer, mark] = value;
    if (mark === THREW && !this.exceptionsAsNoOutput) this.threw.set(input, (this.threw.get(input) ?? 0) + 1);
    else if (!this.first.has(input)) this.first.set(input, answer);
    else if (!this.later.get(input)?.push(answer)) this.later.set(input, [answer]);
    return true;
  }

  private takeHeader(value: unknown): boolean {
    const { format, version, target } = Object(value) as Record<string, unknown>;
    if (format !== FORMAT) return false;
    if (typeof version === "number" && version > VERSION) {
      throw new InputError(`is a journal of version ${version}, which needs a newer fstlearn`);
    }
    if (version !== VERSION || !isHeader(target)) throw new InputError("is a journal with a damaged header");
    this.header = target;
    return true;
  }
}
