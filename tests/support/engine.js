// The built WebAssembly engine on its pool of workers. `npm run build` must have run.
import { nodePlatform } from '../../web/command/platform';
import { Dataset } from '../../wasm/dataset';

export const platform = nodePlatform(new URL('../../dist/', import.meta.url), 2);

/** Reads text or bytes, hands the data set to `use`, and closes it. `files` has the contents of any second files. */
export async function withData(content, use, { files = {}, ...options } = {}, pool = platform) {
  const findFile = (name) => new Blob([files[name]]);
  const dataset = await Dataset.read(pool, new Blob([content]), { file: 'test.csv', ...options }, { findFile });
  try {
    return await use(dataset);
  } finally {
    dataset.close();
  }
}

export const profileOf = (content, options) => withData(content, ({ preparation }) => preparation.source, options);

/** What these steps make of a file. `columns` has each column's first rows, with '' for missing. */
export const prepared = (content, steps, options) =>
  withData(
    content,
    ({ preparation }) => {
      const firstRows = ({ column, preview }) => [column, preview.map((value) => value ?? '')];
      const columns = Object.fromEntries(preparation.profile.columns.map(firstRows));
      return { ...preparation, columns, report: preparation.steps.at(-1)?.report };
    },
    { steps, ...options },
  );

export const analyse = (content, analysis, options) =>
  withData(content, (dataset) => dataset.run({ id: 'a', ...analysis }, 1), options);

export const binary = (column, event = '1') => ({ kind: 'binary', column, event });

export const rowsWhere = (rows, where) =>
  rows.filter((row) => Object.entries(where).every(([key, value]) => row[key] === value));

export const codesOf = ({ notices }) => notices.map(({ code }) => code);

/** A result without its timings, which alone may differ between runs. */
export const untimed = (result) =>
  JSON.parse(JSON.stringify(result, (key, value) => (key === 'fit_seconds' ? undefined : value)));
