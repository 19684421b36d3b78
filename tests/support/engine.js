// The built WebAssembly engine on its pool of workers. `npm run build` must have run.
import { nodePlatform } from '../../web/command/platform';
import { Dataset } from '../../wasm/dataset';

export const platform = nodePlatform(new URL('../../dist/', import.meta.url), 2);

/** Reads text or bytes, hands the data set to `use`, and closes it. */
export async function withData(content, use, options = {}, pool = platform) {
  const dataset = await Dataset.read(pool, new Blob([content]), { file: 'test.csv', ...options });
  try {
    return await use(dataset);
  } finally {
    dataset.close();
  }
}

export const profileOf = (content, options) => withData(content, ({ profile }) => profile, options);

export const analyse = (content, analysis, options) =>
  withData(content, (dataset) => dataset.run({ id: 'a', ...analysis }, 1), options);

export const binary = (column, event = '1') => ({ kind: 'binary', column, event });

export const rowsWhere = (rows, where) =>
  rows.filter((row) => Object.entries(where).every(([key, value]) => row[key] === value));

export const codesOf = ({ notices }) => notices.map(({ code }) => code);

/** A result without its timings, which alone may differ between runs. */
export const untimed = (result) =>
  JSON.parse(JSON.stringify(result, (key, value) => (key === 'fit_seconds' ? undefined : value)));
