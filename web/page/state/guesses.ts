// First choices for a new analysis, from the columns' names and values. Predictors are never guessed: only the
// user knows which columns were recorded after the outcome.
import type { ColumnProfile } from '../../../wasm/result';
import type { Analysis, BinaryOutcome, Catalog } from '../../../wasm/study';

/** "Recidivism_Arrest_Year1" and "daysToArrest" as lower-case words. */
const wordsOf = ({ column }: ColumnProfile) =>
  column
    .replace(/([a-z])(?=[A-Z])/g, '$1 ')
    .toLowerCase()
    .replace(/[^a-z]+/g, ' ')
    .trim();

export const named =
  (pattern: RegExp) =>
  (column: ColumnProfile): boolean =>
    pattern.test(wordsOf(column));

const soundsLikeHistory = named(/\b(prior|previous|past|history|first|age)/);
/** Names of outcomes, the surest first. */
const OUTCOME_NAMES = [
  /recid|\bre ?(arrest|offen|convict|incarc)|\banother\b/,
  /\b((vio)?event|outcome)$/,
  /\barrest(ed)?\b|^(fail(ed|ure)?|fta|cens(ored)?)\b/,
].map((pattern) => (column: ColumnProfile) => named(pattern)(column) && !soundsLikeHistory(column));
const soundsLikeOutcome = (column: ColumnProfile) => OUTCOME_NAMES.some((test) => test(column));
const soundsLikeTime = named(/^(time|days?|weeks?|months?|l?durat\w*|dayfree)( (to|free|at|followed|until)\b.*)?$/);

export const isOrdered = ({ type }: ColumnProfile): boolean => type === 'number' || type === 'ordered';
export const hasLevels = ({ levels }: ColumnProfile): boolean => levels.length > 0;

/** False for ids, split markers, other outcomes and times to them: "Select all" passes over these. */
export const isPlausiblePredictor = (column: ColumnProfile): boolean =>
  !column.withheld &&
  column.distinct > 1 &&
  !column.problem &&
  ![soundsLikeOutcome, soundsLikeTime, named(/(^| )id$|^(split|fold|follow( up)?)$/)].some((test) => test(column));

/** Blank unless the labels make it plain; a column coded 1 and 2, or one named like "no_rearrest", does not. */
export function guessEvent(column: ColumnProfile | undefined): string {
  const label = (pattern: RegExp) => column?.levels.find((level) => pattern.test(level.label))?.label;
  const [yes, no] = [label(/^(1(\.0+)?|y|yes|t|true)$/i), label(/^(0(\.0+)?|n|no|f|false)$/i)];
  if (!column || !yes || !no || named(/\b(no|not|non\w*|free|success\w*)\b/)(column)) return '';
  return named(/\bcens/)(column) ? no : yes;
}

function guessOutcome(columns: ColumnProfile[]): BinaryOutcome {
  const [found] = OUTCOME_NAMES.flatMap((test) => columns.filter((column) => column.distinct === 2 && test(column)));
  return { kind: 'binary', column: found?.column ?? '', event: guessEvent(found) };
}

export function newAnalysis(
  type: Analysis['type'],
  id: string,
  columns: ColumnProfile[],
  { learners }: Catalog,
): Analysis {
  const first = (test: (column: ColumnProfile) => boolean) =>
    columns.find((each) => !each.problem && test(each))?.column;
  const outcome = guessOutcome(columns);
  const score = first((column) => isOrdered(column) && named(/score|total|decile|\brisk\b/)(column));
  const scores = score ? [score] : [];
  const group = first((column) => hasLevels(column) && named(/^(sex|gender)$/)(column));
  switch (type) {
    case 'describe':
      return { id, type };
    case 'auc':
      return {
        id,
        type,
        scores,
        outcomes: outcome.column ? [outcome] : [],
        groups: group ? [group] : [],
        lower_is_riskier: [],
      };
    case 'rates':
      return { id, type, outcomes: outcome.column ? [outcome] : [], groups: group ? [group] : [] };
    case 'crosstab':
      return { id, type, rows: group, columns: outcome.column || undefined };
    case 'distribution':
      return {
        id,
        type,
        columns: scores.filter((name) => columns.some(({ column, type }) => column === name && type === 'number')),
      };
    case 'cohorts':
      return { id, type, cohort: first((column) => hasLevels(column) && named(/cohort/)(column)) };
    case 'correlations':
    case 'rules':
      return { id, type };
    case 'regression':
      return { id, type, outcome, predictors: [], confirmed: [], reference: {} };
    case 'compare': {
      const models = learners.map(({ name }) => ({ id: name, learner: name, params: {} }));
      return {
        id,
        type,
        outcome,
        predictors: [],
        confirmed: [],
        models,
        validation: { kind: 'kfold', folds: 5 },
        scores,
        groups: [],
        lower_is_riskier: [],
      };
    }
    case 'survival': {
      // A step's time has a partner that says how it ended.
      const made = columns.find((column) => column.withheld && /(_days|days_observed)$/.test(column.column))?.column;
      const partner = made?.replace(/_days$/, '_event').replace(/days_observed$/, 'another_event');
      const time = first((column) => column.type === 'number' && soundsLikeTime(column)) ?? '';
      const ending =
        made && partner && first(({ column }) => column === partner)
          ? { time: made, column: partner, event: '1' }
          : { ...outcome, time };
      return {
        id,
        type,
        outcome: { ...ending, kind: 'survival' },
        group,
        score,
        times: [],
        lower_is_riskier: [],
      };
    }
  }
}
