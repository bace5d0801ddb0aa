import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import os from "node:os";

const installed = spawnSync("redis-server", ["--version"]).status === 0;
const skipped = !installed && process.env.CI !== "true";
if (skipped) console.warn("redis-server is not installed, so the tests of queues are skipped.");

/** `describe`, for tests that need redis-server. */
export const describeWithRedis = skipped ? describe.skip : describe;

/** A loopback port that nothing listens on. */
export async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A server of the test's own, with a password and without files. */
export async function startRedis(port = undefined, ...more) {
  port ??= await freePort();
  const args = ["--bind", "127.0.0.1", "--port", String(port), "--save", "", "--requirepass", "secret", ...more];
  const server = spawn("redis-server", args, { cwd: os.tmpdir() });
  const exited = once(server, "exit");
  await new Promise((resolve, reject) => {
    server.stdout.on("data", (text) => /ready to accept/i.test(text) && resolve(undefined));
    exited.then(() => reject(new Error("redis-server did not start")), reject);
  });
  return { port, url: `redis://:secret@127.0.0.1:${port}`, stop: () => (server.kill("SIGKILL"), exited) };
}
