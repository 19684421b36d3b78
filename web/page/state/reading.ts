// Reading and preparing data. What is open stays open until its replacement is ready.
import { batch, computed, signal } from '@preact/signals';
import { Dataset } from '../../../wasm/dataset';
import { InputError } from '../../../wasm/errors';
import type { FileControl } from '../../../wasm/preparation';
import { checkFileSize, type DataFile } from '../../../wasm/source';
import type { DataOptions } from '../../../wasm/study';
import { WorkerHandle } from '../../../wasm/worker-handle';
import { pageMessage } from '../messages';
import { platform } from '../platform';
import { dataset, unsaved } from './workspace';

export interface Failure {
  message: string;
  /** Present when other reading options might help. */
  retry?: { options: DataOptions; read: (options: DataOptions) => Promise<void> };
}

export const reading = signal<{ file: DataFile; options: DataOptions; done: number; cancel: () => void } | undefined>();
export const failure = signal<Failure | undefined>();

export const isReading = computed(() => reading.value !== undefined);
export const isReadingAnotherFile = computed(() => isReading.value && reading.value?.file !== dataset.value?.file);

/** The open file's options, with any change that is still being worked out. */
export const latestOptions = computed(
  () => (isReadingAnotherFile.value ? undefined : reading.value?.options) ?? dataset.value?.options,
);

/** The files that steps use, by name. */
export const secondFiles = signal<ReadonlyMap<string, Blob>>(new Map());

export const baseName = (path: string): string => path.split(/[\\/]/).pop() ?? path;

export function findFile(path: string): Blob {
  const file = secondFiles.value.get(baseName(path));
  if (!file) throw new InputError(`This step needs the file ${baseName(path)}. Choose it again.`);
  return file;
}

/** A copy, so that saving over the file cannot change what is being analysed. */
export function copyOf(file: File): Promise<Blob> {
  checkFileSize(file.size);
  return new Response(file.stream()).blob();
}

export async function keepSecondFile(file: File): Promise<void> {
  const copy = await copyOf(file);
  secondFiles.value = new Map(secondFiles.value).set(file.name, copy);
}

// One worker is always started ahead of need, so that a file is read as soon as it is chosen.
let spare = new WorkerHandle(platform);
export function spareWorker(): WorkerHandle {
  if (spare.ended) spare = new WorkerHandle(platform);
  return spare;
}

function prepared(file: DataFile, options: DataOptions, control: FileControl): Promise<Dataset> {
  if (file === dataset.value?.file) return dataset.value.with(options, control);
  const worker = spareWorker();
  spare = new WorkerHandle(platform);
  const end = () => {
    worker.end();
  };
  control.signal?.addEventListener('abort', end);
  return Dataset.read(platform, file, options, control, worker);
}

interface Hooks {
  /** Other options for the file, now that its columns are known. */
  revise?: (first: Dataset) => DataOptions;
  opened?: (opened: Dataset) => void;
}

/** Reads and prepares a file and, if it can be read, makes it the open data set. */
export async function read(file: DataFile, options: DataOptions, hooks: Hooks = {}): Promise<void> {
  const stopper = new AbortController();
  const cancel = () => {
    stopper.abort();
    reading.value = undefined;
  };
  const onProgress = (done: number) => (reading.value = { file, options, done, cancel });
  batch(() => {
    reading.value?.cancel();
    failure.value = undefined;
    onProgress(0);
  });
  const control = { signal: stopper.signal, onProgress, findFile };
  try {
    const first = await prepared(file, options, control);
    const next = hooks.revise
      ? await first.with(hooks.revise(first), control).finally(() => {
          first.close();
        })
      : first;
    const replaced = stopper.signal.aborted ? next : dataset.value;
    if (!stopper.signal.aborted) {
      batch(() => {
        dataset.value = next;
        reading.value = undefined;
        hooks.opened?.(next);
      });
    }
    replaced?.close();
  } catch (error) {
    if (stopper.signal.aborted) return;
    reading.value = undefined;
    failure.value = {
      message: `${options.file}: ${pageMessage(error)}`,
      retry: { options, read: (changed) => read(file, changed, hooks) },
    };
  }
}

export async function changeData(changes: Partial<DataOptions>): Promise<void> {
  if (!dataset.value || !latestOptions.value) return;
  unsaved.value = true;
  await read(dataset.value.file, { ...latestOptions.value, ...changes });
}
