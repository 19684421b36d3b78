// Turns one sheet of an Excel workbook into records, which the engine then reads as it does delimited text.
import { unzipSync } from 'fflate';
import readSheets from 'read-excel-file/universal';
import { InputError } from '../../wasm/errors';
import type { RecordBatch, Source } from '../../wasm/source';
import type { FileOptions } from '../../wasm/study';
import { batchOf, CELL_END, RECORD_END } from './records';

const MOST_UNPACKED_BYTES = 500e6;
const BATCH_CELLS = 20_000;

/** Excel counts days from the end of 1899, so a time with no date falls before 1900. */
const FIRST_DATE = Date.UTC(1900, 0, 1);

function checkUnpackedSize(bytes: Uint8Array): void {
  let total = 0;
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (/\.(xml|rels)$/.test(name)) total += originalSize;
      return false;
    },
  });
  if (total > MOST_UNPACKED_BYTES)
    throw new InputError('The workbook unpacks to over 500 MB, which is the limit. Save the sheet as CSV.');
}

function textOf(cell: unknown, decimal: string): string {
  // Excel shows and compares 15 digits, and stores the rounding error of its sums beyond them.
  if (typeof cell === 'number')
    return String(Number.isInteger(cell) ? cell : Number(cell.toPrecision(15))).replace('.', decimal);
  if (typeof cell === 'boolean') return cell ? 'TRUE' : 'FALSE';
  if (typeof cell === 'string') return cell.replaceAll(CELL_END, '').replaceAll(RECORD_END, '');
  if (!(cell instanceof Date)) return '';
  const moment = new Date(Math.round(cell.getTime() / 1000) * 1000);
  const [day = '', time = ''] = Number.isNaN(moment.getTime()) ? ['####'] : moment.toISOString().split(/[T.]/);
  if (time === '00:00:00' || !time) return day;
  return moment.getTime() < FIRST_DATE ? time : `${day} ${time}`;
}

function* batches(rows: unknown[][], decimal: string): Generator<RecordBatch> {
  const size = Math.ceil(BATCH_CELLS / (rows[0]?.length ?? 1));
  for (let start = 0; start < rows.length; start += size) {
    const texts = rows.slice(start, start + size).map((cells) => cells.map((cell) => textOf(cell, decimal)));
    yield batchOf(texts, Math.min((start + size) / rows.length, 1));
  }
}

async function sheetsOf(bytes: Uint8Array) {
  try {
    checkUnpackedSize(bytes);
    return await readSheets(bytes.slice().buffer);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError('The file is a damaged workbook, or a zip file of another kind. Save it as .xlsx or CSV.');
  }
}

export async function readWorkbook(bytes: Uint8Array, options: FileOptions): Promise<Source> {
  const all = await sheetsOf(bytes);
  const filled = all.filter(({ data }) => data.length > 0);
  const sheets = filled.map(({ sheet }) => sheet);
  const wanted = options.sheet?.trim().toLowerCase();
  // A cover sheet or a page of notes is not a table.
  const table = filled.find(
    ({ data }) => data.filter((cells) => cells.filter((cell) => cell !== null).length > 1).length > 1,
  );
  const chosen =
    wanted === undefined ? (table ?? filled[0]) : all.find(({ sheet }) => sheet.trim().toLowerCase() === wanted);
  const quoted = (names: string[]) => names.map((name) => `"${name}"`).join(', ');
  if (sheets.length === 0) throw new InputError('The workbook is empty. Choose one with a row for each case.');
  if (!chosen)
    throw new InputError(
      `The workbook has no sheet "${options.sheet ?? ''}". Choose one of ${quoted(sheets)} ("sheet").`,
    );
  const others = wanted === undefined ? sheets.filter((name) => name !== chosen.sheet) : [];
  const message = `Read the sheet "${chosen.sheet}". The workbook also has ${quoted(others)} ("sheet").`;
  return {
    format: { kind: 'excel', sheet: chosen.sheet, sheets },
    notices: others.length > 0 ? [{ code: 'other_sheets', message }] : [],
    batches: batches(chosen.data, options.decimal ?? '.'),
  };
}
