import { InputError } from "@fstlearn/algebra";
import { statFile } from "../files.js";
import { hideUrls } from "../secrets.js";
import type { ConnectionSettings } from "../target.js";

/** Which function to load. */
export interface ModuleName {
  /** A path, or what an import would name. */
  readonly name: string;
  /** The folder that would import it. */
  readonly folder: string;
  /** A dotted path into its exports. */
  readonly exportName: string;
  /** What the user called it, for messages. */
  readonly shown: string;
}

/** Reads `file`, `package` or `npm:package`, each with an optional `#export`. */
export async function findModule(spec: string, settings: ConnectionSettings): Promise<ModuleName> {
  const hash = statFile(spec) ? -1 : spec.lastIndexOf("#");
  const name = hash < 0 ? spec : spec.slice(0, hash);
  const exportName = (hash >= 0 && spec.slice(hash + 1)) || "default";
  const found = { name, folder: process.cwd(), exportName, shown: name };
  if (statFile(name)) return found;
  if (name.startsWith("npm:")) {
    return { ...found, ...(await (await import("./npm.js")).fetchPackage(name.slice("npm:".length), settings)) };
  }
  if (hideUrls(spec) !== spec || /^(https?|rediss?):|^[^/]*:[^/]*@|^[\w.-]+:\d+\//i.test(spec)) {
    // The address is not repeated, since it may hold a password.
    throw new InputError("a URL is not a module; a service is named by --url, and a queue by --queue");
  }
  // This may be a command line, given without its option.
  return { ...found, shown: name.replace(/(=|\s+-).*/s, "$1…") };
}
