import type { JSX } from 'preact';
import type { Preparation } from '../../../wasm/preparation';
import type { Step } from '../../../wasm/study';
import { isReading } from '../state/reading';
import { draft, editStep, hasUnappliedDraft, moveStep, removeStep, steps, typeOf } from '../state/steps';
import { StepForm } from './StepForm';

function statusOf(index: number, { steps: done, failure }: Preparation): string {
  if (index < done.length) return done[index]?.report.summary[0] ?? '';
  if (!failure) return '';
  return index === done.length ? 'This step cannot run.' : 'Waiting for the step that cannot run.';
}

function StepItem({ step, index, made }: { step: Step; index: number; made: Preparation }): JSX.Element {
  const open = draft.value?.index === index ? draft.value : undefined;
  const isNew = index === steps.value.length;
  const action = (text: string, disabled: boolean, act: () => void) => (
    <button
      class="link"
      aria-label={`${text} step ${String(index + 1)}`}
      disabled={disabled || isReading.value}
      onClick={act}
    >
      {text}
    </button>
  );
  const othersBusy = hasUnappliedDraft.value && !open;
  const fixed = hasUnappliedDraft.value;
  return (
    <li
      class="step"
      aria-current={open && 'step'}
      data-failed={!isNew && Boolean(made.failure) && index === made.steps.length}
    >
      <h2>{typeOf(step)?.label}</h2>
      {!open && <p class="help">{statusOf(index, made)}</p>}
      {!isNew && (
        <p class="picker-actions">
          {!open &&
            action('Edit', othersBusy, () => {
              editStep(index);
            })}
          {action('Move up', fixed || index === 0, () => {
            moveStep(index, index - 1);
          })}
          {action('Move down', fixed || index === steps.value.length - 1, () => {
            moveStep(index, index + 1);
          })}
          {action('Remove', othersBusy, () => {
            removeStep(index);
          })}
        </p>
      )}
      {open && <StepForm key={open.step.step} {...open} />}
    </li>
  );
}

export function StepList({ made }: { made: Preparation }): JSX.Element {
  const listed = draft.value?.index === steps.value.length ? [...steps.value, draft.value.step] : steps.value;
  if (listed.length === 0)
    return (
      <p class="help no-steps">
        No steps yet. Steps run in order, are saved with the study, and never change your file.
      </p>
    );
  return (
    <ol class="steps">
      {listed.map((step, index) => (
        <StepItem key={index} step={step} index={index} made={made} />
      ))}
    </ol>
  );
}
