// Both Node and browsers have these.
declare function setTimeout(callback: () => void, milliseconds?: number): unknown;
declare function clearTimeout(timer: unknown): void;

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

/** The result of `work`, or nothing if it takes longer than this. The work itself is not stopped. */
export function within<T>(milliseconds: number, work: Promise<T>): Promise<T | undefined> {
  let timer: unknown;
  const late = new Promise<undefined>((resolve) => (timer = setTimeout(() => resolve(undefined), milliseconds)));
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}
