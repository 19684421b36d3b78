// What a file reader hands to the engine.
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

export type Reader = (bytes: Uint8Array<ArrayBuffer>, options: FileOptions) => Source | Promise<Source>;
