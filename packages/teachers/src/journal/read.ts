import { readSync } from "node:fs";
import { InputError } from "@fstlearn/algebra";
import type { Answer } from "@fstlearn/contracts";
import { isStrings } from "../is-strings.js";
import { LineBuffer } from "../lines.js";
import type { Identity } from "../target.js";
import { THREW } from "./entries.js";

const FORMAT = "fstlearn-journal";
const VERSION = 1;
const HEADER_START = `{"format":"${FORMAT}"`;

// Beyond these, the answers would not fit in memory. The rest stay in the file, and are asked again.
const MAX_INPUTS = 16_000_000;
const MAX_BYTES = 2 ** 30;

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** The line that starts a journal. It is repeated when a run could not tell by the identity alone that the journal fits. */
export function headerLine(target: Identity): string {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, target })}\n`;
}

function parseJson(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

function isIdentity(value: unknown): value is Identity {
  const { name, key, code, data } = Object(value) as Record<string, unknown>;
  return isStrings([name, key]) && (code === null || isStrings(code)) && isStrings(data);
}

const isEntry = (value: unknown): value is [string, Answer, string?] =>
  Array.isArray(value) &&
  typeof value[0] === "string" &&
  (typeof value[1] === "string" || value[1] === null || isStrings(value[1]));

/** What a journal file holds. Its errors continue a sentence that starts with the file's name. */
export class JournalContent {
  /** The black box, unless the file is empty. */
  target: Identity | undefined;
  /** Whether any answer or exception is recorded. */
  hasEntries = false;
  /** The first answer to each input. */
  readonly first = new Map<string, Answer>();
  /** The answers after the first, for inputs that were asked again. */
  readonly later = new Map<string, Answer[]>();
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
      if (!this.target && position >= 4 * block.length) throw new InputError("is not a journal");
    }
    this.readLastLine(buffer.push(Buffer.from("\n"))!);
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
    } else if (!this.target && !HEADER_START.startsWith(line.slice(0, HEADER_START.length))) this.skip();
  }

  private skip(): void {
    if (!this.target) throw new InputError("is not a journal");
    this.unused++;
  }

  /** Takes in one line's value, and tells whether it was of use. */
  private take(value: unknown): boolean {
    if (!isEntry(value)) return this.takeHeader(value);
    if (!this.target || this.first.size >= MAX_INPUTS || this.soundBytes > MAX_BYTES) return false;
    this.hasEntries = true;
    const [input, answer, mark] = value;
    if (mark === THREW && !this.exceptionsAsNoOutput) return true;
    if (!this.first.has(input)) this.first.set(input, answer);
    else if (!this.later.get(input)?.push(answer)) this.later.set(input, [answer]);
    return true;
  }

  private takeHeader(value: unknown): boolean {
    const { format, version, target } = Object(value) as Record<string, unknown>;
    if (format !== FORMAT) return false;
    if (typeof version === "number" && version > VERSION) {
      throw new InputError(`is a journal of version ${version}, which needs a newer fstlearn`);
    }
    if (version !== VERSION || !isIdentity(target)) throw new InputError("is a journal with a damaged header");
    this.target = target;
    return true;
  }
}
