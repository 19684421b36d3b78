import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import expected from '../reference/expected.json';
import { analyse, rowsWhere } from '../support/engine';

const caseload = readFileSync(new URL('../reference/synthetic-caseload.csv', import.meta.url));

test.each(expected.cases)('$name gives the values that R does', async ({ analysis, rows }) => {
  const { tables } = await analyse(caseload, analysis);
  for (const { table, where, values } of rows) {
    const place = `${table} ${JSON.stringify(where)}`;
    const found = rowsWhere(tables[table], where);
    expect(found, place).toHaveLength(1);
    for (const [key, value] of Object.entries(values)) {
      expect(found[0][key], `${place} ${key}`).toBeTypeOf('number');
      expect.soft(Math.abs(found[0][key] - value), `${place} ${key}`).toBeLessThanOrEqual(1e-6 * Math.abs(value));
    }
  }
});
