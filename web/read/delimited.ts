// Splits delimited text into records. The engine does the rest: headings, missing values and types.
import { analyse } from 'chardet';
import Papa from 'papaparse';
import { InputError } from '../../wasm/errors';
import type { RecordBatch, Source } from '../../wasm/source';
import type { FileOptions } from '../../wasm/study';
import { batchOf, CELL_END, RECORD_END, utf8 } from './records';

const BATCH_BYTES = 1 << 16;
const LONGEST_RECORD = 1 << 22;
const DELIMITERS = [',', ';', '\t', '|'];

function encodingOf(bytes: Uint8Array<ArrayBuffer>): string {
  // Encodings differ only past ASCII, so the sample starts at the first word with such a byte.
  const words = new Int32Array(bytes.buffer, 0, bytes.length >> 2);
  let word = 0;
  while (word < words.length - 1 && ((words[word] ?? 0) & 0x80808080) === 0) word++;
  const start = 4 * word;
  const likely = analyse(bytes.subarray(start, start + 8192)).filter(({ confidence }) => confidence >= 80);
  const unicode = likely.find(({ name }) => /^(UTF-8|UTF-16.E|ASCII)$/.test(name))?.name;
  return unicode?.replace('ASCII', 'UTF-8').toLowerCase() ?? 'windows-1252';
}

function* decoded(bytes: Uint8Array, encoding: string): Generator<{ text: string; done: number }, undefined> {
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    for (let start = 0; start < bytes.length; start += BATCH_BYTES) {
      const done = Math.min((start + BATCH_BYTES) / bytes.length, 1);
      // Always as a stream: Node 20 otherwise reads windows-1252 as Latin-1.
      const text =
        decoder.decode(bytes.subarray(start, start + BATCH_BYTES), { stream: true }) +
        (done < 1 ? '' : decoder.decode());
      if (text.includes(CELL_END) || text.includes(RECORD_END)) throw new TypeError('binary data');
      yield { text, done };
    }
  } catch {
    throw new InputError(
      `The file is not ${encoding} text, nor an Excel, SPSS or Stata file. Save it as one of those, or set its encoding ("encoding").`,
    );
  }
}

/** The delimiter that splits the most rows of the opening into the same number of cells; of equals, the most cells. */
function delimiterOf(opening: string): string {
  const scored = DELIMITERS.map((delimiter) => {
    const rowsOfWidth = new Map<number, number>();
    for (const { length } of Papa.parse<string[]>(opening, { delimiter, preview: 200 }).data) {
      if (length > 1) rowsOfWidth.set(length, (rowsOfWidth.get(length) ?? 0) + 1);
    }
    return { delimiter, score: Math.max(0, ...[...rowsOfWidth].map(([width, rows]) => rows - 1 / width)) };
  });
  return scored.reduce((best, each) => (each.score > best.score ? each : best)).delimiter;
}

function* batches(
  texts: Iterable<{ text: string; done: number }>,
  delimiter: string,
  newline: '\n' | '\r',
): Generator<RecordBatch> {
  let unfinished = '';
  for (const { text, done } of texts) {
    const input = unfinished + text;
    // Text with no quotation mark has nothing to unquote: its own separators already mark the cells.
    if (done < 1 && !input.includes('"') && input.length <= LONGEST_RECORD) {
      const end = input.lastIndexOf(newline) + 1;
      unfinished = input.slice(end);
      yield { records: utf8(input.slice(0, end)), ends: delimiter + newline, done };
      continue;
    }
    const { data, errors, meta } = new Papa.Parser({ delimiter, newline }).parse(
      input,
      0,
      done < 1,
    ) as Papa.ParseResult<string[]>;
    unfinished = input.slice(meta.cursor);
    const badRow = errors.find(({ row = 0 }) => row < data.length)?.row;

    const fault =
      badRow !== undefined || unfinished.length > LONGEST_RECORD
        ? 'has a quotation mark that is not closed, or is over 4 million characters long. Inside a quoted value, write each quotation mark twice.'
        : undefined;
    yield { ...batchOf(data.slice(0, badRow), done), fault };
  }
}

export function readDelimited(bytes: Uint8Array<ArrayBuffer>, options: FileOptions): Source {
  const encoding = options.encoding ?? encodingOf(bytes);
  const opening = decoded(bytes, encoding).next().value?.text ?? '';
  const delimiter = options.delimiter ?? delimiterOf(opening);
  // Splitting at line feeds also serves CRLF and mixed files, since the engine trims each cell.
  const newline = opening.split(/\r+(?![\r\n])/).length > opening.split('\n').length ? '\r' : '\n';
  return {
    format: { kind: 'text', encoding, delimiter },
    batches: batches(decoded(bytes, encoding), delimiter, newline),
  };
}
