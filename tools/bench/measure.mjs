/** The least wall-clock time of `runs` calls, and the last call's result. */
export async function measure(work, runs = 1) {
  let seconds = Infinity;
  let result;
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    result = await work();
    seconds = Math.min(seconds, (performance.now() - start) / 1000);
  }
  return { seconds, result };
}

/** For `node --import`: prints the process's peak memory in kilobytes, on standard error. */
export const REPORT_MEMORY =
  "data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))";
