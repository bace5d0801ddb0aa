import { closeSync, fdatasync, fstatSync, ftruncateSync, openSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "@fstlearn/algebra";
import type { Answer, Reply } from "@fstlearn/contracts";
import { quote } from "@fstlearn/words";
import { compareIdentities } from "../identity.js";
import type { Recorder } from "../lane.js";
import type { Identity } from "../target.js";
import { appendToJournal, entryLine } from "./entries.js";
import { headerLine, JournalContent } from "./read.js";

// A write survives the death of this process at once. This bounds what a power cut can take.
const SYNC_MS = 2000;

/** A file of every answer so far, one JSON value a line. It answers from what earlier runs recorded. */
export class Journal implements Recorder {
  readonly path: string;
  /** What the file held when it was opened. */
  readonly content: JournalContent;
  private readonly descriptor: number;
  private readonly syncing: NodeJS.Timeout;

  /** Opens or creates the file, and changes nothing in it. */
  constructor(
    /** The path as the user gave it. */
    readonly name: string,
    exceptionsAsNoOutput: boolean,
  ) {
    this.path = resolve(name);
    try {
      this.descriptor = openSync(name, "a+");
    } catch (error) {
      throw new InputError(`cannot open the journal ${quote(name)}: ${(error as Error).message.split(",")[0]}`);
    }
    try {
      if (!fstatSync(this.descriptor).isFile()) throw new InputError("is not a regular file, as a journal must be");
      this.content = new JournalContent(this.descriptor, exceptionsAsNoOutput);
    } catch (error) {
      closeSync(this.descriptor);
      throw error instanceof InputError ? new InputError(`${quote(name)} ${error.message}`) : error;
    }
    this.syncing = setInterval(() => fdatasync(this.descriptor, () => {}), SYNC_MS).unref();
  }

  /** Mends a torn end, and notes that the answers from here on are those of `target`. */
  begin(target: Identity): void {
    const { content, descriptor } = this;
    if (fstatSync(descriptor).size > content.soundBytes) ftruncateSync(descriptor, content.soundBytes);
    if (content.lacksLineFeed) appendToJournal(descriptor, "\n");
    const isKnown = content.target && compareIdentities(content.target, target) === "same";
    if (!isKnown) appendToJournal(descriptor, headerLine(target));
  }

  /** The answers that earlier runs got for an input, oldest first. */
  answersTo(input: string): Answer[] {
    const { first, later } = this.content;
    const answer = first.get(input);
    return answer === undefined ? [] : [answer, ...(later.get(input) ?? [])];
  }

  record(inputs: readonly string[], from: number, replies: readonly Reply[]): void {
    appendToJournal(this.descriptor, replies.map((reply, i) => entryLine(inputs[from + i], reply)).join(""));
  }

  /** Closes the file. */
  close(): void {
    clearInterval(this.syncing);
    closeSync(this.descriptor);
  }
}
