import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const cliPath = path.resolve(process.env.FSTLEARN_CLI ?? "dist/cli.js");

/** A folder that is removed after the test file, and the built command run inside it. */
export function sandbox() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "fstlearn-test-"));
  afterAll(() => fs.rmSync(folder, { recursive: true }));
  const at = (name) => path.join(folder, name);
  return {
    folder,
    at,
    write: (name, content) => fs.writeFileSync(at(name), content),
    read: (name) => fs.readFileSync(at(name), "utf8"),
    run: (args, input = "", env = process.env) =>
      spawnSync(process.execPath, [cliPath, ...args], {
        cwd: folder,
        input,
        env,
        timeout: 50_000,
        killSignal: "SIGKILL",
        encoding: "utf8",
        maxBuffer: 2 ** 28,
      }),
  };
}
