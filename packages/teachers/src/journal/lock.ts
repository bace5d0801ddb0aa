// The system holds these locks for a process and drops them when it dies, so none is ever left behind.
import { once } from "node:events";
import { closeSync, constants, fstatSync, openSync } from "node:fs";

// Node does not name this flag of macOS and the BSDs.
const O_EXLOCK = 0x20;

/** Where a name can be listened on that is not a file. */
const NAMESPACES: Partial<Record<NodeJS.Platform, string>> = { linux: "\0", android: "\0", win32: "\\\\.\\pipe\\" };

/** Locks an open file under any of its names. Returns how to unlock it, or `undefined` if it is locked already. */
export async function lockFile(path: string, descriptor: number): Promise<(() => void) | undefined> {
  const namespace = NAMESPACES[process.platform];
  try {
    if (namespace === undefined) {
      const lock = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | O_EXLOCK);
      return () => closeSync(lock);
    }
    // Node cannot lock a file here, but only one process can listen on a name.
    const { dev, ino } = fstatSync(descriptor, { bigint: true });
    const server = process.getBuiltinModule("node:net").createServer((socket) => socket.destroy());
    await once(server.listen({ path: `${namespace}fstlearn-journal-${dev}-${ino}`, exclusive: true }), "listening");
    server.unref();
    return () => void server.close();
  } catch (error) {
    if (["EADDRINUSE", "EAGAIN"].includes((error as NodeJS.ErrnoException).code!)) return undefined;
    throw error;
  }
}
