// Editing the study's steps and marks, with undo.
import { computed, effect, signal, untracked } from '@preact/signals';
import type { Dataset } from '../../../wasm/dataset';
import type { FileProfile } from '../../../wasm/result';
import { filesOf, type DataOptions, type Options, type Step, type StepType } from '../../../wasm/study';
import { pageMessage } from '../messages';
import { changeData, finderIn, isReading, latestOptions, secondFiles, spareWorker } from './reading';
import { guessStep } from './step-guesses';
import { catalog, dataset } from './workspace';

type Plan = Pick<DataOptions, 'steps' | 'person' | 'after_start'>;

export const steps = computed(() => latestOptions.value?.steps ?? []);

/** The step whose form is open, as far as it has been filled in. A new step's index is past the last. */
export const draft = signal<{ index: number; step: Step } | undefined>();

export const undone = signal<Plan[]>([]);
export const done = signal<Plan[]>([]);

export const typeOf = ({ step }: Step): StepType | undefined => catalog.value.steps.find(({ name }) => name === step);

/** The columns that the step at this place can use. */
export function columnsBefore(index: number): FileProfile['columns'] {
  const made = dataset.value?.preparation;
  return (made?.steps.slice(0, index).at(-1) ?? made?.source)?.columns ?? [];
}

const planOf = ({ steps, person, after_start }: Plan = {}): Plan => ({ steps, person, after_start });

export function changePlan(changes: Plan): void {
  void changeData(changes);
}

export const hasUnappliedDraft = computed(
  () => draft.value !== undefined && steps.value[draft.value.index] !== draft.value.step,
);
export const mayTravel = computed(() => !hasUnappliedDraft.value && !isReading.value);

let journey: { plan: string; from: typeof done; to: typeof done } | undefined;

function travel(from: typeof done, to: typeof done): void {
  const plan = from.value.at(-1);
  if (!plan) return;
  draft.value = undefined;
  journey = { plan: JSON.stringify(plan), from, to };
  void changeData(plan);
}

// A change enters the lists only once it has taken effect, since it may be cancelled or overtaken.
let previous: Dataset | undefined;
effect(() => {
  const [before, now] = [previous, (previous = dataset.value)];
  const [left, reached] = [planOf(before?.options), JSON.stringify(planOf(now?.options))];
  if (!now || before?.file !== now.file || JSON.stringify(left) === reached) return;
  untracked(() => {
    const { from, to } = journey?.plan === reached ? journey : { from: undefined, to: done };
    to.value = [...to.value, left];
    if (from) from.value = from.value.slice(0, -1);
    else undone.value = [];
    journey = undefined;
  });
});

export function undo(): void {
  travel(done, undone);
}

export function redo(): void {
  travel(undone, done);
}

export function forgetStepEdits(): void {
  done.value = undone.value = [];
  previous = dataset.value;
  journey = undefined;
  draft.value = undefined;
}

/** `name`, with a number if a column has it already. */
export function freeName(name: string): string {
  const taken = columnsBefore(steps.value.length).map(({ column }) => column.toLowerCase());
  let free = name;
  for (let number = 2; taken.includes(free.toLowerCase()); number++) free = `${name}_${String(number)}`;
  return free;
}

export function beginStep(type: string, given?: Options): void {
  if (
    given &&
    hasUnappliedDraft.value &&
    !confirm('A step on the Prepare screen has changes that are not applied. Discard them?')
  )
    return;
  const index = steps.value.length;
  draft.value = {
    index,
    step: { ...guessStep(type, columnsBefore(index), dataset.value?.preparation.person ?? ''), ...given },
  };
}

export function editStep(index: number): void {
  const step = steps.value[index];
  draft.value = step && { index, step };
}

/** Throws if the step is out of shape, since a study that held it could not be opened again. */
export async function applyDraft(): Promise<void> {
  if (!draft.value) return;
  const { index, step } = draft.value;
  await spareWorker().call(
    'checkStudy',
    JSON.stringify({ format: 1, data: { file: '', steps: [step] }, analyses: [] }),
  );
  changePlan({ steps: steps.value.toSpliced(index, 1, step) });
}

export function removeStep(index: number): void {
  draft.value = undefined;
  changePlan({ steps: steps.value.toSpliced(index, 1) });
}

export function moveStep(from: number, to: number): void {
  const [moved, other] = [steps.value[from], steps.value[to]];
  if (!moved || !other) return;
  draft.value = undefined;
  changePlan({ steps: steps.value.with(from, other).with(to, moved) });
}

/** The draft's second files by their option's key: as read, or why they could not be. Absent while being read. */
export const draftFiles = signal<Record<string, FileProfile | string | undefined>>({});

const draftFileOptions = computed(() => JSON.stringify(filesOf(draft.value?.step ?? {})));
const openFile = computed(() => dataset.value?.file);

effect(() => {
  const wanted = JSON.parse(draftFileOptions.value) as ReturnType<typeof filesOf>;
  const [file, files] = [openFile.value, secondFiles.value];
  const stopper = new AbortController();
  untracked(() => {
    draftFiles.value = {};
    for (const [key, options] of file && files.size > 0 ? wanted : []) {
      const settle = (found: FileProfile | string) => {
        if (!stopper.signal.aborted) draftFiles.value = { ...draftFiles.value, [key]: found };
      };
      dataset.value
        ?.secondFile(options, { findFile: finderIn(files), signal: stopper.signal })
        .then(settle, (error: unknown) => {
          settle(pageMessage(error));
        });
    }
  });
  return () => {
    stopper.abort();
  };
});
