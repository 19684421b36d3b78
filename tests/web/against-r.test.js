import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import explored from '../reference/expected-explored.json';
import prepared from '../reference/expected-prepared.json';
import expected from '../reference/expected.json';
import { analyse, rowsWhere } from '../support/engine';

const contentOf = (name) => readFileSync(new URL(`../reference/${name}`, import.meta.url));
const files = { 'synthetic-arrests.csv': contentOf('synthetic-arrests.csv') };

test.each([expected, explored, prepared].flatMap(({ cases }) => cases))(
  '$name gives the values that R does',
  async ({ data, analysis, rows }) => {
    const { tables } = await analyse(contentOf(data.file), analysis, { ...data, files });
    for (const { table, where, values } of rows) {
      const place = `${table} ${JSON.stringify(where)}`;
      const found = rowsWhere(tables[table], where);
      expect(found, place).toHaveLength(1);
      for (const [key, value] of Object.entries(values)) {
        expect(found[0][key], `${place} ${key}`).toBeTypeOf('number');
        expect.soft(Math.abs(found[0][key] - value), `${place} ${key}`).toBeLessThanOrEqual(1e-6 * Math.abs(value));
      }
    }
  },
);
