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

const DAY = 86_400_000;
export const dayAfter = (date, days) => new Date(Date.parse(date) + days * DAY).toISOString().slice(0, 10);

export const OFFENCES = ['Public order', 'Drug', 'Theft', 'Violence'];
export const ORDERS = ['Reprimand', 'Fine', 'Probation', 'Detention'];

/** A youth court's log from 2015 to 2021, with a row for each charge, in no order. */
export function courtLog(count, seed = 1) {
  const { uniform, normal, pick } = seeded(seed);
  const rows = [];
  for (let person = 1; rows.length < count; person++) {
    const born = dayAfter('2000-01-01', Math.floor(2900 * uniform()));
    const [sex, habit, risk] = [pick(['F', 'M', 'M']), pick(OFFENCES), normal()];
    const ageAt = (days) => days / 365.25;
    for (let days = Math.floor(365 * (11 + 6 * uniform())), number = 0; ageAt(days) < 17; number++) {
      const date = dayAfter(born, days);
      if (date > '2021-12-31') break;
      const order = ORDERS[Math.min(3, Math.floor(2 * uniform() + number / 3))];
      for (let charge = 0; date >= '2015-01-01' && (charge === 0 || uniform() < 0.3); charge++) {
        const [offence, verdict] = [uniform() < 0.5 ? habit : pick(OFFENCES), uniform() < 0.9 ? 'Guilty' : 'Dismissed'];
        rows.push({ youth_id: `Y${person}`, sex, born, heard: date, offence, verdict, order, place: uniform() });
      }
      days += 1 + Math.floor((-600 * Math.log(uniform())) / Math.exp(risk + (sex === 'M' ? 0.3 : 0)));
    }
  }
  rows.sort((a, b) => a.place - b.place);
  return csvOf(rows.length, (index) => Object.fromEntries(Object.entries(rows[index]).slice(0, -1)));
}

/** Releases, and a second file with a row for each arrest, earlier ones included. */
export function releasesAndArrests(count, seed = 1) {
  const { uniform, pick } = seeded(seed);
  const arrests = [];
  const releases = csvOf(count, (index) => {
    const [id, released] = [String(index + 1).padStart(5, '0'), dayAfter('2016-01-01', Math.floor(1500 * uniform()))];
    const items = [1, 2, 3, 4].map(() => Number(uniform() < 0.4));
    const rate = Math.exp(0.5 * items.reduce((sum, item) => sum + item)) / 3000;
    arrests.push({ id, arrested: dayAfter(released, -200 - Math.floor(900 * uniform())) });
    for (let date = released; (date = dayAfter(date, 1 + Math.floor(-Math.log(uniform()) / rate))) <= '2020-12-31';)
      arrests.push({ id, arrested: date });
    const born = dayAfter('1960-01-01', Math.floor(13_000 * uniform()));
    return {
      id,
      sex: pick(['F', 'M']),
      born,
      released,
      ...Object.fromEntries(items.map((item, at) => [`item${at + 1}`, item])),
    };
  });
  return { releases, arrests: csvOf(arrests.length, (index) => arrests[index]) };
}
