// What the user has open: a data set, a study of it, and a place in that study.
import { computed, signal } from '@preact/signals';
import type { Dataset } from '../../../wasm/dataset';
import type { ColumnProfile } from '../../../wasm/result';
import type { Analysis, Catalog, ExploreAnalysis } from '../../../wasm/study';

import { explores, type Screen } from '../screens/titles';
import { columnsNamedBy, firstUnfinished, isBlank } from './declared';

export const catalog = signal<Catalog>({ learners: [], steps: [], analyses: {}, functions: [] });
export const dataset = signal<Dataset | undefined>();
export const analyses = signal<Analysis[]>([]);
export const seed = signal(1);
export const unsaved = signal(false);

/** Analyses that are as Riskbench guessed them. */
export const guessedIds = signal<string[]>([]);

export const screen = signal<Screen>('describe');
export const chosenIds = signal<Partial<Record<Screen, string>>>({});

export const columns = computed(() => dataset.value?.profile.columns ?? []);

export const shownAnalysis = computed(() => {
  const candidates = analyses.value.filter(({ type }) => type === screen.value);
  return candidates.find(({ id }) => id === chosenIds.value[screen.value]) ?? candidates[0];
});

export const columnNamed = (name: string | undefined): ColumnProfile | undefined =>
  columns.value.find(({ column }) => column === name);

/** `setterOf(analysis)('groups')` is a function that sets that option. */
export const setterOf =
  <A extends Analysis>({ id }: A) =>
  <K extends keyof A>(key: K) =>
  (value: A[K]): void => {
    analyses.value = analyses.value.map((each) => (each.id === id ? { ...each, [key]: value } : each));
    guessedIds.value = guessedIds.value.filter((each) => each !== id);
    unsaved.value = true;
  };

export function setSeed(value = 1): void {
  seed.value = value;
  unsaved.value = true;
}

export function choose({ type, id }: Analysis): void {
  chosenIds.value = { ...chosenIds.value, [type]: id };
}

const isExploration = (analysis: Analysis): analysis is ExploreAnalysis => explores(analysis.type);
const optionsOf = ({ type }: Analysis) => catalog.value.analyses[type] ?? [];

/** What the user has yet to choose before this analysis can run. */
export function stillNeeded(analysis: Analysis): string | undefined {
  if (analysis.type === 'describe') return undefined;
  if (isExploration(analysis)) {
    const lacking = firstUnfinished(optionsOf(analysis), analysis);
    if (lacking)
      return `the ${lacking.kind === 'variant' ? 'event' : lacking.label.toLowerCase()}${lacking.min > 1 ? ' (two or more)' : ''}`;
    return analysis.type === 'cohorts' && isBlank(analysis.columns) && isBlank(analysis.outcomes)
      ? 'numbers or outcomes to compare'
      : undefined;
  }
  const outcomes = analysis.type === 'auc' ? analysis.outcomes : [analysis.outcome];
  const needs: [boolean, string][] = [
    [analysis.type === 'auc' && analysis.scores.length === 0, 'one or more scores'],
    [analysis.type === 'survival' && !analysis.outcome.time, 'the column of times'],
    [outcomes.length === 0 || outcomes.some(({ column }) => !column), 'an outcome'],
    [outcomes.some(({ event }) => !event), 'the value that counts as the event'],
    ['predictors' in analysis && analysis.predictors.length === 0, 'one or more predictors'],
    [analysis.type === 'compare' && analysis.models.length === 0, 'one or more models'],
    [
      analysis.type === 'compare' && analysis.validation.kind === 'column' && !analysis.validation.test,
      'the column and value that mark the test rows',
    ],
  ];
  return needs.find(([needed]) => needed)?.[1];
}

/** The columns that an analysis uses. */
export const columnsOf = (analysis: Analysis): string[] => [...new Set(columnsNamedBy(optionsOf(analysis), analysis))];
