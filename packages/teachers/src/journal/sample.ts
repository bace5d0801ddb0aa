// The order in which a journal's inputs are asked again. Any first part of it should show as many changes as it can.

const KEYWORD_LENGTH = 4;

// Pieces are counted by their hash. With this many buckets for each input, few share one.
const BUCKETS_PER_INPUT = 32;
const MAX_BUCKETS = 2 ** 22;

/** Calls `visit` with a hash of each piece of `text` that has this length. */
function eachPiece(text: string, length: number, visit: (hash: number) => void): void {
  for (let start = 0; start + length <= text.length; start++) {
    let hash = 0;
    for (let i = start; i < start + length; i++) hash = Math.imul(hash, 0x9e3779b1) + text.charCodeAt(i);
    visit(hash);
  }
}

/**
 * Inputs that between them hold every piece of this length that occurs `least` times, the commonest piece first. Each
 * is the shortest or the longest to hold its piece: the one shows the piece alone, and the other shows many at once.
 */
function* covering(
  inputs: readonly string[],
  length: number,
  least: number,
  prefer: "short" | "long",
): Generator<string> {
  const wanted = Math.min(Math.max(BUCKETS_PER_INPUT * inputs.length, 2 ** 16), MAX_BUCKETS);
  const mask = 2 ** Math.ceil(Math.log2(wanted)) - 1;
  const [counts, holders] = [new Uint32Array(mask + 1), new Uint32Array(mask + 1)];
  const sign = prefer === "long" ? 1 : -1;
  const common: number[] = [];
  inputs.forEach((input, index) =>
    eachPiece(input, length, (hash) => {
      const bucket = hash & mask;
      if (counts[bucket] === 0 || sign * (input.length - inputs[holders[bucket]].length) > 0) holders[bucket] = index;
      if (++counts[bucket] === least) common.push(bucket);
    }),
  );
  for (const bucket of common.sort((a, b) => counts[b] - counts[a])) {
    if (counts[bucket] === 0) continue;
    const input = inputs[holders[bucket]];
    eachPiece(input, length, (hash) => (counts[hash & mask] = 0));
    yield input;
  }
}

/** All the inputs, by halving the gaps between those given so far. */
function* spread(inputs: readonly string[]): Generator<string> {
  for (let gap = 2 ** Math.ceil(Math.log2(inputs.length + 1)); gap >= 1; gap /= 2) {
    for (let at = gap - 1; at < inputs.length; at += 2 * gap) yield inputs[at];
  }
}

/**
 * Each of `inputs` once, taken in turn from several orders. A machine rests on the earliest, which are a learner's
 * table, and on those that were `repeated`, as counterexamples are. The others look for a change that shows on only one
 * character, pair or keyword.
 */
export function* sampleOrder(inputs: readonly string[], repeated: Iterable<string>): Generator<string> {
  const given = new Set<string>();
  const orders = new Set<Iterator<string>>([
    inputs.values(),
    repeated[Symbol.iterator](),
    covering(inputs, 1, 1, "long"),
    covering(inputs, 1, 1, "short"),
    covering(inputs, 2, 1, "long"),
    // A piece that recurs is there on purpose; the others are chance.
    covering(inputs, KEYWORD_LENGTH, 3, "short"),
    spread(inputs),
  ]);
  while (orders.size > 0) {
    for (const order of orders) {
      let next = order.next();
      while (!next.done && given.has(next.value)) next = order.next();
      if (next.done) orders.delete(order);
      else {
        given.add(next.value);
        yield next.value;
      }
    }
  }
}
