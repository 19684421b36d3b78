import type { JSX } from 'preact';

/** Fades in after a moment, so that quick work does not flicker. */
export function Progress({
  label,
  done,
  onCancel,
}: {
  label: string;
  done: number;
  onCancel: () => void;
}): JSX.Element {
  return (
    <div class="progress">
      <span role="status">{label}…</span>
      <progress aria-label={label} value={done} />
      <button class="button" onClick={onCancel}>
        Cancel
      </button>
    </div>
  );
}
