import type { Identity } from "./target.js";

const KEY_BYTES = 16;

/**
 * The identity of a black box that `facts` describe. They may hold a password, so they are stored as one would be: by
 * a salted hash that is slow on purpose (about 50 ms).
 */
export function identify(name: string, facts: string | Buffer, salt: string): Identity {
  // Loaded on first use: most runs keep no journal, and it costs start-up time.
  const { scryptSync } = process.getBuiltinModule("node:crypto");
  return { name, key: scryptSync(facts, salt, KEY_BYTES).toString("base64url") };
}
