// Opening and closing data files and studies.
import { batch, signal } from '@preact/signals';
import type { Dataset } from '../../../wasm/dataset';
import { InputError } from '../../../wasm/errors';
import type { TableProfile } from '../../../wasm/result';
import type { DataFile } from '../../../wasm/source';
import { filesOf, type DataOptions, type Step, type Study } from '../../../wasm/study';
import { sampleCsv } from '../../sample/cohort';
import { sampleStudy } from '../../sample/study';
import { pageMessage } from '../messages';
import { goTo } from './navigation';
import {
  baseName,
  changeData,
  copyOf,
  failure,
  keepSecondFile,
  latestOptions,
  read,
  reading,
  secondFiles,
  spareWorker,
} from './reading';
import { run } from './runs';
import { forgetStepEdits } from './steps';
import { analyses, catalog, chosenIds, columnsOf, dataset, guessedIds, seed, unsaved } from './workspace';

const MOST_STUDY_BYTES = 2 ** 22;

/** A study that has been opened and now needs its data file. */
export const waitingStudy = signal<Study | undefined>();

export async function start(): Promise<void> {
  try {
    catalog.value = await spareWorker().call('catalog');
  } catch {
    failure.value = {
      message:
        'This browser cannot run Riskbench, which needs WebAssembly with SIMD. Use a current Chrome, Edge, Firefox or Safari.',
    };
  }
}

const mayDiscard = () => !unsaved.value || confirm('Your study has changes that are not saved. Discard them?');

function adopt(study: Pick<Study, 'seed' | 'analyses'>): void {
  waitingStudy.value = undefined;
  waitingFiles = new Map();
  seed.value = study.seed;
  analyses.value = study.analyses;
  chosenIds.value = {};
  guessedIds.value = [];
  unsaved.value = false;
  forgetStepEdits();
  goTo(dataset.value?.preparation.failure ? 'prepare' : (study.analyses[0]?.type ?? 'describe'));
  study.analyses.forEach(run);
}

/** Second files that came with a study, while it waits for its data. */
let waitingFiles = new Map<string, Blob>();

const readForStudy = (file: DataFile, name: string, study: Study) =>
  read(
    file,
    { ...study.data, file: name },
    {
      files: new Map(waitingFiles),
      opened: () => {
        adopt(study);
      },
    },
  );

const namesIn = (profile?: TableProfile) => profile?.columns.map(({ column }) => column) ?? [];

/** Whether to keep work that uses columns that the new file lacks. Only unsaved work is asked about. */
const keepsDespite = (absent: string[], name: string, what: string) =>
  absent.length === 0 ||
  (unsaved.value &&
    !confirm(
      `${name} lacks columns that your unsaved ${what} use, such as ${absent.slice(0, 3).join(', ')}. Discard those ${what}?`,
    ));

/** The open file's settings and steps, as far as they fit a new one. The order of its dates is never assumed. */
function carriedOver({ options, preparation: { source } }: Dataset): DataOptions {
  const { columns = {}, steps = [], person, after_start } = latestOptions.value ?? {};
  const [had, has] = [namesIn(dataset.value?.preparation.source), namesIn(source)];
  const mentioned = JSON.stringify(steps.map((step) => Object.values({ ...step, step: '' }))).toLowerCase();
  const absent = had.filter(
    (column) => !has.includes(column) && mentioned.includes(JSON.stringify(column).slice(1, -1).toLowerCase()),
  );
  // In a file of mostly the same columns, a step that lacks one is kept, to be mended.
  const isAlike = had.filter((column) => has.includes(column)).length * 2 > had.length;
  const keepsSteps = steps.length > 0 && (isAlike || keepsDespite(absent, options.file, 'steps'));
  const fits = (column: string) => has.includes(column) || (keepsSteps && !had.includes(column));
  const settings = Object.entries(columns).flatMap(([column, each]) =>
    has.includes(column) ? [[column, { ...each, date_order: undefined }] as const] : [],
  );
  return {
    ...options,
    columns: settings.length > 0 ? Object.fromEntries(settings) : undefined,
    steps: keepsSteps ? steps : undefined,
    person: person && fits(person) ? person : undefined,
    after_start: after_start?.filter(fits),
  };
}

/** Analyses carry over to a new file that has their columns. Second files do not: last year's arrests would not fit. */
function readInPlaceOfOpen(file: Blob, name: string, files: Map<string, Blob>): Promise<void> {
  const sheet = latestOptions.value?.sheet;
  return read(
    file,
    { file: name },
    {
      files,
      revisions: [
        ({ options, preparation: { source } }) =>
          sheet && source.sheets?.includes(sheet) ? { ...options, sheet } : options,
        carriedOver,
      ],
      opened({ profile, preparation }) {
        const chosen = analyses.value.filter(({ id }) => !guessedIds.value.includes(id));
        // While a step cannot run, its columns are awaited, not absent.
        const absent = preparation.failure
          ? []
          : [...new Set(chosen.flatMap(columnsOf))].filter((column) => !namesIn(profile).includes(column));
        const keepsAll = keepsDespite(absent, name, 'analyses');
        analyses.value = chosen.filter(
          (each) => keepsAll || !columnsOf(each).some((column) => absent.includes(column)),
        );
        guessedIds.value = [];
        forgetStepEdits();
        goTo('describe');
      },
    },
  );
}

/** One file may be the data, and the others those that its steps name. */
async function openData(files: File[]): Promise<void> {
  const [study, open] = [waitingStudy.value, dataset.value];
  const data = study?.data ?? latestOptions.value;
  const named = data?.steps?.flatMap(filesOf).map(([, { file }]) => baseName(file)) ?? [];
  const isAlone = files.length === 1 && !study;
  const [main, ...extra] = files.filter(
    ({ name }) => isAlone || !named.includes(name) || name === baseName(data?.file ?? ''),
  );
  if (extra.length > 0)
    throw new InputError('Open the main data file by itself. The Prepare screen then takes any others.');
  const seconds = study ? waitingFiles : new Map<string, Blob>();
  for (const file of files) if (named.includes(file.name)) seconds.set(file.name, await copyOf(file));
  if (main && study) await readForStudy(await copyOf(main), main.name, study);
  else if (main) await readInPlaceOfOpen(await copyOf(main), main.name, seconds);
  else if (!study) throw new InputError('Open the main data file with these.');
  else if (open?.options.file === baseName(study.data.file)) await readForStudy(open.file, open.options.file, study);
}

/** Returns false if the user would rather keep unsaved work. */
async function openStudy(file: File): Promise<boolean> {
  if (file.size > MOST_STUDY_BYTES) throw new InputError('The file is too large to be a study.');
  const study = await spareWorker().call('checkStudy', await file.text());
  if (!mayDiscard()) return false;
  failure.value = undefined;
  waitingStudy.value = study;
  waitingFiles = new Map();
  return true;
}

export function reportUnreadable(files: File[], error: unknown): void {
  const unreadable = error instanceof DOMException || error instanceof TypeError;
  failure.value = {
    message: `${files.map(({ name }) => name).join(', ')}: ${unreadable ? 'The browser could not read it.' : pageMessage(error)}`,
  };
}

/** Gives the steps that wait for the file `name` this one, whatever it is called now. */
export async function supplyFile(name: string, [file]: File[]): Promise<void> {
  if (!file) return;
  try {
    const kept = await keepSecondFile(file);
    const renamed = (step: Step): Step => ({
      ...step,
      ...Object.fromEntries(
        filesOf(step).map(([key, options]) => [
          key,
          baseName(options.file) === name ? { ...options, file: kept } : options,
        ]),
      ),
    });
    await changeData({ steps: latestOptions.value?.steps?.map(renamed) });
  } catch (error) {
    reportUnreadable([file], error);
  }
}

/** Opens a study, data, or both. */
export async function openFiles(files: File[]): Promise<void> {
  const studies = files.filter(({ name }) => name.toLowerCase().endsWith('.json'));
  const data = files.filter((file) => !studies.includes(file));
  let inHand = studies;
  try {
    if (studies.length > 1) throw new InputError('Open one study at a time.');
    if (files.length === 0 || (studies[0] && !(await openStudy(studies[0])))) return;
    await openData((inHand = data));
  } catch (error) {
    reportUnreadable(inHand, error);
  }
}

export const openSample = (): Promise<void> =>
  readForStudy(new Blob([sampleCsv()]), sampleStudy.data.file, sampleStudy);

export function closeData(): void {
  if (!mayDiscard()) return;
  reading.value?.cancel();
  const open = dataset.value;
  batch(() => {
    dataset.value = failure.value = undefined;
    secondFiles.value = new Map();
    adopt({ seed: 1, analyses: [] });
  });
  open?.close();
}
