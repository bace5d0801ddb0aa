import { closeSync, fchmodSync, fdatasync, fstatSync, ftruncateSync, openSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "@fstlearn/algebra";
import type { Reply, Thrown } from "@fstlearn/contracts";
import { quote } from "@fstlearn/words";
import type { Recorder } from "../lane.js";
import { appendToJournal, entryLine, OWNER_ONLY } from "./entries.js";
import { lockFile } from "./lock.js";
import { type Header, headerLine, JournalContent } from "./read.js";

// A write survives the death of this process at once. This bounds what a power cut can take.
const SYNC_MS = 2000;

const RECORDED_EXCEPTION: Thrown = { error: "recorded in the journal, which keeps no message" };

/** How a journal is read. */
interface Settings {
  readonly exceptionsAsNoOutput: boolean;
  readonly onNotice?: (message: string) => void;
}

/** Tells whether the file is now private. It fails on another's file, and on a disk that keeps no permissions. */
function makePrivate(descriptor: number): boolean {
  try {
    fchmodSync(descriptor, OWNER_ONLY);
    return true;
  } catch {
    return false;
  }
}

/** A file of every answer so far, one JSON value a line. It answers from what earlier runs recorded. */
export class Journal implements Recorder {
  readonly path: string;
  /** Whether it has been accepted, so that its replies may be in use. */
  hasBegun = false;
  private readonly syncing: NodeJS.Timeout;

  private constructor(
    /** The path as the user gave it. */
    readonly name: string,
    /** What the file held when it was opened. */
    readonly content: JournalContent,
    private readonly descriptor: number,
    private readonly unlock: () => void,
  ) {
    this.path = resolve(name);
    this.syncing = setInterval(() => fdatasync(descriptor, () => {}), SYNC_MS).unref();
  }

  /** Opens or creates the file, for this run and its owner alone, and changes nothing in it. */
  static async open(name: string, { exceptionsAsNoOutput, onNotice }: Settings): Promise<Journal> {
    let descriptor: number | undefined;
    let unlock: (() => void) | undefined;
    try {
      descriptor = openSync(name, "a+", OWNER_ONLY);
      if (!fstatSync(descriptor).isFile()) throw new InputError("is not a regular file, as a journal must be");
      unlock = await lockFile(name, descriptor);
      if (!unlock) throw new InputError("is in use: another run has this journal open");
      const content = new JournalContent(descriptor, exceptionsAsNoOutput);
      const journal = `the journal ${quote(name)}`;
      if (!makePrivate(descriptor)) onNotice?.(`${journal} cannot be made private, so others may be able to read it`);
      if (content.unused > 0) onNotice?.(`${journal} has unusable lines (${content.unused}), which are skipped`);
      return new Journal(name, content, descriptor, unlock);
    } catch (error) {
      unlock?.();
      if (descriptor !== undefined) closeSync(descriptor);
      if (error instanceof InputError) throw new InputError(`${quote(name)} ${error.message}`);
      throw new InputError(`cannot open the journal ${quote(name)}: ${(error as Error).message.split(",")[0]}`);
    }
  }

  /** Mends a torn end, and notes whose the answers are from here on. */
  begin(header: Header): void {
    const { content, descriptor } = this;
    if (fstatSync(descriptor).size > content.soundBytes) ftruncateSync(descriptor, content.soundBytes);
    if (content.lacksLineFeed) appendToJournal(descriptor, "\n");
    if (content.header?.key !== header.key) appendToJournal(descriptor, headerLine(header));
    this.hasBegun = true;
  }

  /** The answers that earlier runs got for an input, oldest first. */
  readonly answersTo = (input: string): Reply[] => {
    const { first, later } = this.content;
    const answer = first.get(input);
    return answer === undefined ? [] : [answer, ...(later.get(input) ?? [])];
  };

  /** Those answers, or else the exceptions that the input raised. */
  readonly repliesTo = (input: string): Reply[] => {
    const answers = this.answersTo(input);
    return answers.length > 0 ? answers : new Array<Reply>(this.content.threw.get(input) ?? 0).fill(RECORDED_EXCEPTION);
  };

  record(inputs: readonly string[], from: number, replies: readonly Reply[]): void {
    appendToJournal(this.descriptor, replies.map((reply, i) => entryLine(inputs[from + i], reply)).join(""));
  }

  /** Closes the file. */
  close(): void {
    clearInterval(this.syncing);
    this.unlock();
    closeSync(this.descriptor);
  }
}
