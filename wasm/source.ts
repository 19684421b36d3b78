// What a file reader hands to the engine.
import { InputError } from './errors';
import type { FileFormat, Notice } from './result';
import type { FileOptions } from './study';

/** Whole records, as UTF-8. The engine finds the headings among them. */
export interface RecordBatch {
  records: Uint8Array;
  /** The character that ends a cell, and the one that ends a record. */
  ends: string;
  done: number;
  /** What is wrong with the row after these, if reading must stop there. */
  fault?: string;
  /** For a file's own lines: gives them tokenized, if the engine finds them too irregular to split. */
  tokenized?: () => RecordBatch;
}

/** Whole cases of a file that declares its variables. */
export interface CaseBatch {
  /** NaN is missing. Stata's .a to .z are as Stata stores them in a double. */
  numbers: Float64Array;
  /** UTF-8, with a zero byte after each. */
  texts: Uint8Array;
  done: number;
}

export interface Variable {
  name: string;
  description: string;
  storage: 'text' | 'number' | 'single';
  /** `origin` is the day of the stored 0, counted from 1970. */
  dates?: { origin: number; unitsPerDay: number };
  ordinal?: boolean;
  labels: [number | string, string][];
  /** Values, and ranges that include their ends. */
  missing: (number | string | [number, number])[];
}

export interface Source {
  format: FileFormat;
  variables?: Variable[];
  notices?: Notice[];
  batches: Iterable<RecordBatch | CaseBatch>;
}

/** Bytes serve where they can be shared with a worker, which saves copying them. */
export type DataFile = Blob | Uint8Array;

export type Reader = (bytes: Uint8Array, options: FileOptions) => Source | Promise<Source>;

const MOST_FILE_BYTES = 2 ** 30;

export function checkFileSize(bytes: number): void {
  if (bytes > MOST_FILE_BYTES)
    throw new InputError('The file is over 1 GB, which is the limit. Save fewer rows or columns.');
}
