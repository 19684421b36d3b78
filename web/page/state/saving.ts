import type { Study } from '../../../wasm/study';
import { titles } from '../screens/titles';
import { failure, latestOptions } from './reading';
import { hasUnappliedDraft } from './steps';
import { analyses, guessedIds, seed, stillNeeded, unsaved } from './workspace';

/** Downloads the study. It holds only analyses that are ready to run, so that the command can run it whole. */
export function saveStudy(): void {
  const data = latestOptions.value;
  if (!data) return;
  const study: Study = {
    format: 1,
    seed: seed.value,
    data,
    analyses: analyses.value.filter((each) => !stillNeeded(each)),
  };
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([JSON.stringify(study, null, 2)], { type: 'application/json' }));
  link.download = `${data.file.replace(/\.[^.]*$/, '')}.study.json`;
  link.click();
  URL.revokeObjectURL(link.href);

  const leftOut = analyses.value.filter((each) => stillNeeded(each) && !guessedIds.value.includes(each.id));
  const reasons = leftOut.map((each) => `${titles[each.type]}, which needs ${stillNeeded(each) ?? ''}`);
  if (hasUnappliedDraft.value) reasons.push('the open step’s changes, which have not been applied');
  unsaved.value = reasons.length > 0;
  if (unsaved.value) failure.value = { message: `The study was saved without ${reasons.join('; ')}.` };
}
