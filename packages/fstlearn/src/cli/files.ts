// Every file that a command reads or writes passes through here.
import fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError, LimitError } from "@fstlearn/algebra";
import { quote } from "@fstlearn/words";
import { refused } from "./terminal.js";

// A machine in memory is many times the size of its file, and must fit Node's default heap.
const MAX_FILE_MIB = 64;
// About the longest string that Node can make, so no longer file was written by this program.
const MAX_WRITTEN_MIB = 512;
// As many links in a row as Linux follows.
const MAX_LINKS = 40;

/** The facts about a regular file, or `undefined` if the text names none, for whatever reason. */
export function statFile(path: string): fs.BigIntStats | undefined {
  try {
    const stats = fs.statSync(path, { bigint: true, throwIfNoEntry: false });
    return stats?.isFile() ? stats : undefined;
  } catch {
    return undefined;
  }
}

function readBytes(path: string, maxMiB: number): Buffer {
  try {
    const stats = fs.statSync(path);
    if (stats.isDirectory()) throw new InputError(`cannot read ${quote(path)}: it is a folder`);
    if (stats.size <= maxMiB * 2 ** 20) return fs.readFileSync(path);
    throw new LimitError("size", `${quote(path)} is over the limit of ${maxMiB} MiB for a file`);
  } catch (error) {
    throw refused(error, `read ${quote(path)}`);
  }
}

/** The text of a UTF-8 file, without a byte order mark. */
export function readText(path: string, maxMiB = MAX_FILE_MIB): string {
  const bytes = readBytes(path, maxMiB);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new InputError(`${quote(path)} is not UTF-8 text; save it as UTF-8`, { cause });
  }
}

/** The text of a regular file that this program may have written, or `undefined` if there is none to be had. */
export function readTextIfAny(path: string): string | undefined {
  try {
    return statFile(path) && readText(path, MAX_WRITTEN_MIB);
  } catch {
    return undefined;
  }
}

/** Where a file is, or would be made, once every link is followed. */
export function realPath(path: string): string {
  try {
    for (let links = 0; links < MAX_LINKS; links++) {
      const folder = fs.realpathSync.native(dirname(path));
      path = join(folder, basename(path));
      path = resolve(folder, fs.readlinkSync(path));
    }
  } catch {
    // This is no link, or its folder is missing.
  }
  return resolve(path);
}

/** Whether a path is a device or a pipe, which is written to and never replaced. */
export const isStream = (path: string): boolean => fs.existsSync(path) && !statFile(path);

/** Whether a path is a link that leads to nothing. */
export const isDanglingLink = (path: string): boolean =>
  !fs.existsSync(path) && fs.lstatSync(path, { throwIfNoEntry: false }) !== undefined;

/** Whether two paths lead to one regular file, or will once that is made. */
export function isSameFile(first: string, second: string): boolean {
  const [a, b] = [statFile(first), statFile(second)];
  if (a && b) return a.ino === b.ino && a.dev === b.dev;
  return !fs.existsSync(second) && realPath(first) === realPath(second);
}

/** Throws unless a file can be written at `path`. */
export function checkWritable(path: string): void {
  if (path === "") throw new InputError("the name of the output file is empty");
  try {
    const old = fs.statSync(path, { throwIfNoEntry: false });
    if (old?.isDirectory() || /[/\\]$/.test(path)) throw new InputError(`cannot write ${quote(path)}: it is a folder`);
    if (old) fs.accessSync(path, fs.constants.W_OK);
    if (!isStream(path)) fs.accessSync(dirname(realPath(path)), fs.constants.W_OK);
  } catch (error) {
    throw refused(error, `write ${quote(path)}`);
  }
}

/** Replaces files all at once, keeping their permissions and links: after a failure, the old content is still there. */
export async function writeAtomically(files: readonly (readonly [path: string, text: string])[]): Promise<void> {
  const staged = new Map<string, string>();
  let path = "";
  let text: string;
  try {
    for ([path, text] of files) {
      if (isStream(path)) {
        await fs.promises.writeFile(path, text);
        continue;
      }
      const mode = fs.statSync(path, { throwIfNoEntry: false })?.mode;
      const temporary = join(dirname(realPath(path)), `.fstlearn-${Math.random().toString(36).slice(2)}.tmp`);
      staged.set(path, temporary);
      // write-file-atomic is no help here: it takes a short write, as on a full disk, for a whole one.
      await fs.promises.writeFile(temporary, text, { flag: "wx", mode, flush: true });
      if (mode !== undefined) fs.chmodSync(temporary, mode);
    }
    for (path of staged.keys()) fs.renameSync(staged.get(path)!, realPath(path));
  } catch (error) {
    for (const temporary of staged.values()) fs.rmSync(temporary, { force: true });
    throw refused(error, `write ${quote(path)}`);
  }
}
