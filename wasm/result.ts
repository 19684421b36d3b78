// What the engine returns: a table's profile, and an analysis's result.
import type { ColumnType } from './study';

export interface Notice {
  code: string;
  message: string;
}

export interface ColumnProfile {
  column: string;
  type: ColumnType;
  n: number;
  missing: number;
  distinct: number;
  min?: number;
  max?: number;
  /** Empty when there are too many to list. */
  levels: { label: string; count: number }[];
  histogram: number[];
  preview: (string | null)[];
  /** Why the column cannot be used yet, or empty. */
  problem: string;
  strays: string[];
  /** The usual spellings of missing that were found, such as NA. */
  markers: string[];
}

export interface Profile {
  rows: number;
  encoding: string;
  delimiter: string;
  decimal: string | null;
  header_row: number;
  notices: Notice[];
  columns: ColumnProfile[];
}

/** A number that is null is not estimable, and `note` says why. One that is absent does not apply. */
export type Row = Record<string, string | number | null | undefined> & { note?: string };

export type Format =
  'text' | 'count' | 'value' | 'two_places' | 'three_places' | 'four_places' | 'estimate' | 'percent' | 'p';

export interface TableColumn {
  key: string;
  label: string;
  format: Format;
  high_key?: string;
  if_null?: string;
}

export interface TableBlock {
  kind: 'table';
  table: string;
  title: string;
  note: string;
  columns: TableColumn[];
  threshold_slider: boolean;
}

export interface Series {
  label: string;
  x: number[];
  y: number[];
}

export interface SurvivalSeries extends Series {
  low: (number | null)[];
  high: (number | null)[];
  at_risk: number[];
}

interface LineFigure<S> {
  title: string;
  x_label: string;
  y_label: string;
  panels: { label: string; series: S[] }[];
}

export type RocFigure = LineFigure<Series> & { kind: 'roc' };
export type SurvivalFigure = LineFigure<SurvivalSeries> & { kind: 'survival'; ticks: number[] };

export interface TreeNode {
  id: number;
  parent: number | null;
  leaf: boolean;
  column: string;
  values: string;
  rule: string;
  n: number;
  events: number;
  rate: number;
}

export interface TreeFigure {
  kind: 'tree';
  title: string;
  note: string;
  nodes: TreeNode[];
}

export type Block = TableBlock | RocFigure | SurvivalFigure | TreeFigure;

export interface Result {
  summary: string[];
  notices: Notice[];
  blocks: Block[];
  method: string[];
  tables: Record<string, Row[] | undefined>;
}
