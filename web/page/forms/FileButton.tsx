import type { JSX } from 'preact';
import { openFiles } from '../state/opening';

const ACCEPTED = { data: '.csv,.tsv,.txt,.tab,.dat,text/csv', study: '.json' };

export function FileButton(props: { kind: 'data' | 'study'; label: string; class?: string }): JSX.Element {
  return (
    <label class={`file-button ${props.class ?? 'button'}`}>
      {props.label}
      <input
        type="file"
        class="visually-hidden"
        accept={ACCEPTED[props.kind]}
        onChange={({ currentTarget: input }) => {
          void openFiles([...(input.files ?? [])]).finally(() => (input.value = ''));
        }}
      />
    </label>
  );
}
