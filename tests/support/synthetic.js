// Seeded synthetic data for the tests and the benchmark.

/** Park and Miller's generator. */
export function seeded(seed) {
  let state = seed;
  const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
  uniform();
  return {
    uniform,
    normal: () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()),
    pick: (choices) => choices[Math.floor(uniform() * choices.length)],
  };
}

/** `makeRow` returns an object whose values need no quoting. */
export function csvOf(count, makeRow) {
  const lines = [];
  for (let index = 0; index < count; index++) {
    const row = makeRow(index);
    if (index === 0) lines.push(Object.keys(row).join(','));
    lines.push(Object.values(row).join(','));
  }
  return `${lines.join('\n')}\n`;
}

/** A caseload with tied and continuous scores, missing values, repeated people and censored times. */
export function caseload(count, seed = 1) {
  const { uniform, normal, pick } = seeded(seed);
  const sometimes = (share, value) => (uniform() < share ? '' : value);
  return csvOf(count, (index) => {
    const [age, priors, risk] = [18 + Math.floor(40 * uniform()), Math.floor(-3 * Math.log(uniform())), normal()];
    const offense = pick(['Drug', 'Property', 'Property', 'Violent', 'Other']);
    const logit = 0.7 * risk + 0.15 * priors - 0.04 * (age - 30) + (offense === 'Property' ? 0.5 : 0) - 0.6;
    const decile = Math.min(10, Math.max(1, Math.round(5 + 1.5 * risk + 0.2 * priors + normal())));
    const [arrest, end] = [Math.floor((-20 * Math.log(uniform())) / Math.exp(logit)), 12 + Math.floor(30 * uniform())];
    return {
      person: `P${Math.floor(index * 0.6)}`,
      sex: pick(['F', 'M', 'M']),
      region: sometimes(0.03, pick(['East', 'North', 'West'])),
      age,
      priors,
      offense,
      decile,
      level: decile < 5 ? 'Low' : decile < 8 ? 'Medium' : 'High',
      rating: sometimes(0.08, (risk + 0.8 * normal()).toFixed(3)),
      rearrest: sometimes(0.02, Number(uniform() < 1 / (1 + Math.exp(-logit)))),
      months: Math.min(arrest, end),
      failed: arrest <= end ? 'Yes' : 'No',
      split: Math.floor(index * 0.6) % 3 === 0 ? 'test' : 'train',
    };
  });
}
