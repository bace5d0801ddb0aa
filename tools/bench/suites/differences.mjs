// `diff` on real changes between releases, beside two fuzzers. `data` holds releases/, with a script for each tool.
import { spawnSync } from "node:child_process";
import path from "node:path";

const TOOLS = {
  fstlearn: ["judge.mjs"],
  "fast-check": ["peers.mjs", "fast-check"],
  "Jazzer.js": ["peers.mjs", "jazzer"],
};

/** The seconds that a tool took on each pair, or `null` where it found nothing. */
function secondsByPair(data, [script, ...args]) {
  const { stdout } = spawnSync(process.execPath, [path.join(data, "releases", script), ...args], { encoding: "utf8" });
  const rows = [...stdout.matchAll(/^(ok|FAIL) +(\S+) +(\S+) s/gm)];
  return new Map(rows.map(([, mark, pair, seconds]) => [pair, mark === "ok" ? Number(seconds) : null]));
}

export default function ({ data, report, skip }) {
  if (!data) return skip("differences needs --data, with pairs of releases in releases/");
  const results = Object.entries(TOOLS).map(([name, command]) => {
    const byPair = secondsByPair(data, command);
    const times = [...byPair.values()].filter((seconds) => seconds !== null).sort((a, b) => a - b);
    return { name, byPair, found: times.length, median: times[times.length >> 1] };
  });
  const [own, , jazzer] = results;
  const sideBySide = (show) => results.map((result) => `${result.name} ${show(result)}`).join(", ");
  for (const pair of own.byPair.keys()) {
    report({
      work: pair,
      measured: sideBySide(({ byPair }) => (byPair.get(pair) ? `${byPair.get(pair)} s` : "missed")),
    });
  }
  const all = own.byPair.size;
  report({ work: "found", measured: sideBySide(({ found }) => found), target: `all ${all}`, met: own.found === all });
  if (jazzer.found === 0) return skip("Jazzer.js did not run: it needs glibc 2.38, or PEER_NODE");
  const measured = sideBySide(({ median }) => `${median} s`);
  report({ work: "median, where found", measured, target: "at most Jazzer.js's", met: own.median <= jazzer.median });
}
