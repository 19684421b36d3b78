export const REPEATS = 3;

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export async function secondsOf(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** The median of several calls to `measure`, which returns seconds. */
export async function typical(measure) {
  const seconds = [];
  for (let repeat = 0; repeat < REPEATS; repeat++) seconds.push(await measure());
  return +median(seconds).toFixed(3);
}
