// The study file. The engine checks it; docs/study-file.md explains it.

export type ColumnType = 'number' | 'ordered' | 'category' | 'text';

export interface ColumnSettings {
  type?: ColumnType;
  levels?: string[];
  missing?: string[];
  not_missing?: string[];
}

export interface DataOptions {
  file: string;
  encoding?: string;
  delimiter?: string;
  decimal?: string;
  header_row?: number;
  columns?: Record<string, ColumnSettings>;
}

export interface BinaryOutcome {
  kind: 'binary';
  column: string;
  event: string;
}

export interface SurvivalOutcome {
  kind: 'survival';
  time: string;
  column: string;
  event: string;
}

export type ParamValue = number | string | boolean;

export interface ModelOptions {
  id: string;
  learner: string;
  params: Record<string, ParamValue | undefined>;
}

export type Validation = { person?: string } & (
  | { kind: 'kfold'; folds: number }
  | { kind: 'holdout'; test_share: number }
  | { kind: 'column'; column: string; test: string }
);

export interface DescribeAnalysis {
  id: string;
  type: 'describe';
}

export interface AucAnalysis {
  id: string;
  type: 'auc';
  scores: string[];
  outcomes: BinaryOutcome[];
  groups: string[];
  lower_is_riskier: string[];
}

export interface RegressionAnalysis {
  id: string;
  type: 'regression';
  outcome: BinaryOutcome;
  predictors: string[];
  reference: Record<string, string | undefined>;
}

export interface CompareAnalysis {
  id: string;
  type: 'compare';
  outcome: BinaryOutcome;
  predictors: string[];
  models: ModelOptions[];
  validation: Validation;
  scores: string[];
  groups: string[];
  lower_is_riskier: string[];
}

export interface SurvivalAnalysis {
  id: string;
  type: 'survival';
  outcome: SurvivalOutcome;
  group?: string;
  times: number[];
  score?: string;
  lower_is_riskier: string[];
}

export type Analysis = DescribeAnalysis | AucAnalysis | RegressionAnalysis | CompareAnalysis | SurvivalAnalysis;

export interface Study {
  format: 1;
  seed: number;
  data: DataOptions;
  analyses: Analysis[];
}

export type Param = { name: string; label: string; help: string; default: ParamValue | null } & (
  { kind: 'integer' | 'number'; min: number; max: number } | { kind: 'choice'; choices: string[] } | { kind: 'flag' }
);

export interface Learner {
  name: string;
  label: string;
  params: Param[];
}

export interface Catalog {
  learners: Learner[];
}
