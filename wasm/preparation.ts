// Takes a study's data from its file, through its steps, to the table that analyses use.
import { InputError, isInputError } from './errors';
import type { ColumnProfile, FileProfile, Result, TableProfile } from './result';
import type { DataFile } from './source';
import { filesOf, readingOptions, type DataOptions, type FileOptions, type Step } from './study';
import type { Stage, Tables } from './tables';
import type { Control } from './worker-handle';

/** Past this, a table between two steps is freed and made again if an edit needs it. */
const MOST_CELLS_KEPT = 5_000_000;

export interface FileControl extends Control {
  /** Gives a second file that a step names, or throws an InputError. */
  findFile?: (name: string) => DataFile;
}

export interface DoneStep extends TableProfile {
  report: Result;
}

export interface Preparation {
  source: FileProfile;
  /** Those before any failure. */
  steps: DoneStep[];
  /** Why no analysis can run. It is in the step after those done or, if all are done, in the data's marks. */
  failure?: string;
  /** The table as far as it was made. */
  profile: TableProfile;
  person: string;
  person_is_guessed?: boolean;
  flow?: Result;
  /** All that it was made from, and last the table itself. */
  stages: Stage[];
}

interface StepFacts {
  rows: number;
  /** A column that the step left as it was comes as its name. */
  columns: (ColumnProfile | string)[];
  report: Result;
}

interface MarkedFacts {
  person: string;
  person_is_guessed?: boolean;
  withheld: string[];
  report: Result;
}

export async function readSecondFile(
  tables: Tables,
  options: FileOptions,
  control: FileControl,
): Promise<Stage<FileProfile>> {
  if (!control.findFile) throw new InputError(`The file ${options.file} is needed.`);
  const file = control.findFile(options.file);
  return tables.read<FileProfile>(file, options, control).catch((error: unknown) => {
    throw isInputError(error) ? new InputError(`In ${options.file}: ${error.message}`) : error;
  });
}

/** An appended file's columns take the types, levels and missing codes that were set for the first file's. */
function withSettingsOf(first: FileOptions, second: FileOptions, { columns }: FileProfile): FileOptions {
  const settingsFor = (name: string, { columns: all = {} }: FileOptions) =>
    Object.entries(all).find(([key]) => key.toLowerCase() === name.toLowerCase());
  const inherited = columns.flatMap(({ column }) => {
    const [, { type, levels, missing, not_missing } = {}] = settingsFor(column, first) ?? [];
    const [key = column, own] = settingsFor(column, second) ?? [];
    const ordering = own?.type || own?.levels ? {} : { type, levels };
    return (type ?? levels ?? missing ?? not_missing)
      ? [[key, { ...ordering, missing, not_missing, ...own }] as const]
      : [];
  });
  return inherited.length > 0
    ? { ...second, columns: { ...second.columns, ...Object.fromEntries(inherited) } }
    : second;
}

async function applied(tables: Tables, before: Stage, step: Step, data: DataOptions, control: FileControl) {
  const files: Record<string, Stage<FileProfile>> = {};
  for (const [key, options] of filesOf(step)) {
    const read = await readSecondFile(tables, options, control);
    const fuller = step.step === 'append' ? withSettingsOf(data, options, read.facts) : options;
    files[key] = fuller === options ? read : await readSecondFile(tables, fuller, control);
  }
  return {
    files: Object.values(files),
    stage: await tables.prepare<StepFacts>({ table: before, ...files }, { step }, control),
  };
}

export async function prepare(
  tables: Tables,
  file: DataFile,
  options: DataOptions,
  control: FileControl,
): Promise<Preparation> {
  const { steps = [], person, after_start } = options;
  const part = (index: number): FileControl => ({
    ...control,
    onProgress: (done) => control.onProgress?.((index + done) / (steps.length + 1)),
  });
  const firstNew = tables.nextWork();
  const source = await tables.read<FileProfile>(file, readingOptions(options), part(0));
  const made: Preparation = { source: source.facts, steps: [], profile: source.facts, person: '', stages: [source] };
  let last: Stage = source;
  try {
    for (const step of steps) {
      const { files, stage } = await applied(tables, last, step, options, part(made.steps.length + 1));
      if (last !== source && last.id > firstNew && made.profile.rows * made.profile.columns.length > MOST_CELLS_KEPT)
        tables.free(last);
      const before = new Map(made.profile.columns.map((each) => [each.column, each]));
      const { rows, columns, report } = stage.facts;
      made.profile = {
        rows,
        columns: columns.flatMap((each) => (typeof each === 'string' ? (before.get(each) ?? []) : each)),
      };
      made.steps.push({
        ...made.profile,
        report: { ...report, notices: [...files.flatMap(({ facts }) => facts.notices), ...report.notices] },
      });
      made.stages.push(...files, (last = stage));
    }
    const marked = await tables.prepare<MarkedFacts>(
      { table: last },
      { marks: { person, after_start } },
      { signal: control.signal },
    );
    const columns = made.profile.columns.map((each, index) => ({
      ...each,
      withheld: marked.facts.withheld[index] ?? '',
    }));
    return {
      ...made,
      profile: { rows: made.profile.rows, columns },
      person: marked.facts.person,
      person_is_guessed: marked.facts.person_is_guessed,
      flow: marked.facts.report,
      stages: [...made.stages, marked],
    };
  } catch (error) {
    if (!isInputError(error)) throw error;
    const failed = steps[made.steps.length];
    return {
      ...made,
      failure: (failed ? `Step ${String(made.steps.length + 1)} (${failed.step}): ` : '') + error.message,
    };
  }
}
