// Opening and closing data files and studies. What is open stays open until its replacement has been read.
import { batch, computed, signal } from '@preact/signals';
import { checkFileSize, Dataset } from '../../../wasm/dataset';
import { InputError } from '../../../wasm/errors';
import type { Profile } from '../../../wasm/result';
import type { ColumnSettings, DataOptions, Study } from '../../../wasm/study';
import { WorkerHandle } from '../../../wasm/worker-handle';
import { sampleCsv } from '../../sample/cohort';
import { sampleStudy } from '../../sample/study';
import { pageMessage } from '../messages';
import { platform } from '../platform';
import { goTo } from './navigation';
import { run } from './runs';
import { analyses, catalog, chosenIds, columnsOf, dataset, guessedIds, seed, unsaved } from './workspace';

const MOST_STUDY_BYTES = 2 ** 22;

export interface Failure {
  message: string;
  /** Present when other reading options might help. */
  retry?: { options: DataOptions; read: (options: DataOptions) => Promise<void> };
}

export const reading = signal<{ file: Blob; options: DataOptions; done: number; cancel: () => void } | undefined>();
export const failure = signal<Failure | undefined>();

export const isReading = computed(() => reading.value !== undefined);
export const isReadingAnotherFile = computed(() => isReading.value && reading.value?.file !== dataset.value?.file);

/** The open file's options, with any change that is still being read. */
export const latestOptions = computed(
  () => (isReadingAnotherFile.value ? undefined : reading.value?.options) ?? dataset.value?.options,
);

/** A study that has been opened and now needs its data file. */
export const waitingStudy = signal<Study | undefined>();

// One worker is always started ahead of need, so that a file is read as soon as it is chosen.
let spare = new WorkerHandle(platform);
function spareWorker(): WorkerHandle {
  if (spare.ended) spare = new WorkerHandle(platform);
  return spare;
}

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

interface Hooks {
  /** Other options to read the file with, now that its columns are known. */
  revise?: (profile: Profile) => DataOptions | undefined;
  opened?: (profile: Profile) => void;
}

/** Reads a file and, if that works, makes it the open data set. */
async function read(file: Blob, options: DataOptions, hooks: Hooks = {}): Promise<void> {
  const stopper = new AbortController();
  const worker = spareWorker();
  spare = new WorkerHandle(platform);
  const cancel = () => {
    stopper.abort();
    worker.end();
    reading.value = undefined;
  };
  const onProgress = (done: number) => (reading.value = { file, options, done, cancel });
  batch(() => {
    reading.value?.cancel();
    failure.value = undefined;
    onProgress(0);
  });
  try {
    const next = await Dataset.read(platform, file, options, { signal: stopper.signal, onProgress }, worker);
    if (stopper.signal.aborted) return;
    const revised = hooks.revise?.(next.profile);
    if (revised) {
      await read(file, revised, { opened: hooks.opened });
      return;
    }
    const previous = dataset.value;
    batch(() => {
      dataset.value = next;
      reading.value = undefined;
      hooks.opened?.(next.profile);
    });
    previous?.close();
  } catch (error) {
    if (stopper.signal.aborted) return;
    reading.value = undefined;
    failure.value = {
      message: `${options.file}: ${pageMessage(error)}`,
      retry: { options, read: (changed) => read(file, changed, hooks) },
    };
  }
}

const mayDiscard = () => !unsaved.value || confirm('Your study has changes that are not saved. Discard them?');

function adopt(study: Pick<Study, 'seed' | 'analyses'>): void {
  waitingStudy.value = undefined;
  seed.value = study.seed;
  analyses.value = study.analyses;
  chosenIds.value = {};
  guessedIds.value = [];
  unsaved.value = false;
  goTo(study.analyses[0]?.type ?? 'describe');
  study.analyses.forEach(run);
}

const readForStudy = (file: Blob, name: string, study: Study) =>
  read(
    file,
    { ...study.data, file: name },
    {
      opened: () => {
        adopt(study);
      },
    },
  );

const hasColumn = ({ columns }: Profile, name: string) => columns.some(({ column }) => column === name);

/** Analyses and columns' settings carry over to a new file that has their columns. */
function readInPlaceOfOpen(file: Blob, name: string): Promise<void> {
  const settings = Object.entries(latestOptions.value?.columns ?? {});
  return read(
    file,
    { file: name },
    {
      revise(profile) {
        const kept = settings.filter(([column]) => hasColumn(profile, column));
        return kept.length > 0 ? { file: name, columns: Object.fromEntries(kept) } : undefined;
      },
      opened(profile) {
        const chosen = analyses.value.filter(({ id }) => !guessedIds.value.includes(id));
        const absent = [...new Set(chosen.flatMap(columnsOf))].filter((column) => !hasColumn(profile, column));
        const question = `${name} lacks columns that your unsaved analyses use, such as ${absent.slice(0, 3).join(', ')}. Discard those analyses?`;
        const keepsAll = absent.length === 0 || (unsaved.value && !confirm(question));
        analyses.value = chosen.filter(
          (each) => keepsAll || !columnsOf(each).some((column) => absent.includes(column)),
        );
        guessedIds.value = [];
        goTo('describe');
      },
    },
  );
}

async function openData(file: File): Promise<void> {
  checkFileSize(file.size);
  // A copy, so that saving over the file cannot change what is being analysed.
  const copy = await new Response(file.stream()).blob();
  await (waitingStudy.value ? readForStudy(copy, file.name, waitingStudy.value) : readInPlaceOfOpen(copy, file.name));
}

/** Uses the open data file if the study names it, unless another `comesWithData`. */
async function openStudy(file: File, comesWithData: boolean): Promise<void> {
  if (file.size > MOST_STUDY_BYTES) throw new InputError('The file is too large to be a study.');
  const study = await spareWorker().call('checkStudy', await file.text());
  if (!mayDiscard()) return;
  const open = dataset.value;
  failure.value = undefined;
  waitingStudy.value = study;
  if (open && !comesWithData && open.options.file === study.data.file.split(/[\\/]/).pop())
    await readForStudy(open.file, open.options.file, study);
}

/** Opens a study, a data file, or one of each. */
export async function openFiles(files: File[]): Promise<void> {
  const isStudy = ({ name }: File) => name.toLowerCase().endsWith('.json');
  const [studies, data] = [files.filter(isStudy), files.filter((file) => !isStudy(file))];
  if (studies.length > 1 || data.length > 1) {
    failure.value = { message: 'Open one data file at a time, with at most one study.' };
    return;
  }
  for (const file of [...studies, ...data]) {
    try {
      await (isStudy(file) ? openStudy(file, data.length > 0) : openData(file));
    } catch (error) {
      const unreadable = error instanceof DOMException || error instanceof TypeError;
      failure.value = {
        message: `${file.name}: ${unreadable ? 'The browser could not read it.' : pageMessage(error)}`,
      };
      return;
    }
  }
}

export const openSample = (): Promise<void> =>
  readForStudy(new Blob([sampleCsv()]), sampleStudy.data.file, sampleStudy);

export async function reread(changes: Partial<DataOptions>): Promise<void> {
  if (!dataset.value || !latestOptions.value) return;
  unsaved.value = true;
  await read(dataset.value.file, { ...latestOptions.value, ...changes });
}

export async function changeColumn(name: string, changes: ColumnSettings): Promise<void> {
  const settings = latestOptions.value?.columns;
  await reread({ columns: { ...settings, [name]: { ...settings?.[name], ...changes } } });
}

export function closeData(): void {
  if (!mayDiscard()) return;
  reading.value?.cancel();
  const open = dataset.value;
  batch(() => {
    dataset.value = failure.value = undefined;
    adopt({ seed: 1, analyses: [] });
  });
  open?.close();
}
