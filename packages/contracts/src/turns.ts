// Both Node and browsers have it.
declare function setTimeout(callback: () => void): unknown;

/** Resolves after the event loop has had a turn. */
export const nextTurn = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

/** Does `work` while a request is on its way to another process, and gives both results. */
export async function alongside<T, U>(request: Promise<T>, work?: () => U): Promise<[T, U | undefined]> {
  if (!work) return [await request, undefined];
  await Promise.race([request, nextTurn()]);
  let result: U;
  try {
    result = work();
  } catch (error) {
    await Promise.allSettled([request]);
    throw error;
  }
  return [await request, result];
}
