// Has npm fetch a package into a cache. No script of the package or of its dependencies runs.
import { execFile } from "node:child_process";
import fs from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { InputError } from "@fstlearn/algebra";
import { quote } from "@fstlearn/words";
import { showText } from "../faults.js";
import { statFile } from "../files.js";
import type { ConnectionSettings } from "../target.js";

/** A name, a version, range or tag, and a path inside the package. Git and URLs are left out: they may run scripts. */
const REGISTRY_SPEC = /^((?:@\w[\w.~-]*\/)?\w[\w.~-]*)(?:@((?!\.)[\w.+^~<>=*| -]+))?(\/.+)?$/;
const TARBALL_SPEC = /^(?:file:)?(.+\.(?:tgz|tar\.gz))(\/.+)?$/;
const EXACT_VERSION = /^\d+\.\d+\.\d+(-[\w.-]+)?$/;

const INSTALL = ["install", "--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock", "--loglevel=error"];

/** What to install, and the key of a cache that may be kept for good, if the spec always means the same files. */
function parse(spec: string): { name: string; version: string; inner: string; key?: string | Buffer } {
  const tarball = TARBALL_SPEC.exec(spec);
  if (tarball) {
    const [, path, inner = ""] = tarball;
    if (!statFile(path)) throw new InputError("the tarball after npm: is not a file on this computer");
    return { name: "package", version: `file:${resolve(path)}`, inner, key: fs.readFileSync(path) };
  }
  const [, name, version = "latest", inner = ""] = REGISTRY_SPEC.exec(spec) ?? [];
  if (!name) throw new InputError("after npm: comes a package, such as slugify@1.6.4, or the path of a .tgz file");
  return { name, version, inner, key: EXACT_VERSION.test(version) ? `${name}@${version}` : undefined };
}

/** Installs what follows `npm:`, and tells which folder can import it under which name. */
export async function fetchPackage(
  spec: string,
  { signal, onNotice }: ConnectionSettings,
): Promise<{ folder: string; name: string }> {
  const { name, version, inner, key } = parse(spec);
  const { createHash } = process.getBuiltinModule("node:crypto");
  const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "fstlearn", "npm");
  const folderFor = (key: string | Buffer): string =>
    join(cache, createHash("sha256").update(key).digest("hex").slice(0, 24));
  if (key && fs.existsSync(folderFor(key))) return { folder: folderFor(key), name: name + inner };

  onNotice?.(`fetching ${quote(spec)} with npm`);
  let staging: string | undefined;
  try {
    fs.mkdirSync(cache, { recursive: true, mode: 0o700 });
    staging = fs.mkdtempSync(join(cache, "fetching-"));
    fs.writeFileSync(
      join(staging, "package.json"),
      JSON.stringify({ private: true, dependencies: { [name]: version } }),
    );
    // The working folder's own settings, such as a private registry, hold here too.
    if (statFile(".npmrc")) fs.copyFileSync(".npmrc", join(staging, ".npmrc"));
    const env = { ...process.env, npm_config_local_prefix: staging, npm_config_allow_git: "none" };
    await promisify(execFile)("npm", INSTALL, { cwd: staging, env, signal, shell: process.platform === "win32" });
    fs.rmSync(join(staging, ".npmrc"), { force: true });
    const installed = fs.readFileSync(join(staging, "node_modules", name, "package.json"), "utf8");
    const folder = folderFor(key ?? `${name}@${(JSON.parse(installed) as { version: string }).version}`);
    // The cache gets a whole folder or none. Another run may have been quicker.
    await fs.promises.rename(staging, folder).catch((error: Error) => fs.existsSync(folder) || Promise.reject(error));
    return { folder, name: name + inner };
  } catch (cause) {
    signal?.throwIfAborted();
    const { stderr, message } = cause as Error & { stderr?: string };
    const reason =
      stderr
        ?.replace(/^npm (error|ERR!) ?/gm, "")
        .split("\n")
        .slice(0, 2)
        .join(": ") || message;
    throw new InputError(`npm could not fetch ${quote(spec)}: ${showText(reason)}`, { cause });
  } finally {
    if (staging) fs.rmSync(staging, { recursive: true, force: true });
  }
}
