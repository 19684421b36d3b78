import type { RecordBatch } from '../../wasm/source';

/** Marks for the end of a cell and of a record that no text holds. */
export const CELL_END = '\0';
export const RECORD_END = '\x01';

/** With accents composed, so that a letter has one spelling. */
export function utf8(text: string): Uint8Array {
  const bytes = new TextEncoder().encode(text);
  return bytes.length === text.length ? bytes : new TextEncoder().encode(text.normalize());
}

export const batchOf = (rows: string[][], done: number): RecordBatch => ({
  records: utf8(rows.map((cells) => cells.join(CELL_END) + RECORD_END).join('')),
  ends: CELL_END + RECORD_END,
  done,
});
