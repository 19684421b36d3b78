import type { JSX } from 'preact';
import { openFiles } from '../state/opening';

const ACCEPTED = { data: '.csv,.tsv,.txt,.tab,.dat,.xlsx,.xlsm,.xls,.sav,.zsav,.dta,text/csv', study: '.json' };

export function FileButton(props: {
  kind: 'data' | 'study';
  label: string;
  class?: string;
  onChosen?: (files: File[]) => Promise<void>;
}): JSX.Element {
  const { onChosen = openFiles } = props;
  return (
    <label class={`file-button ${props.class ?? 'button'}`}>
      {props.label}
      <input
        type="file"
        class="visually-hidden"
        accept={ACCEPTED[props.kind]}
        onChange={({ currentTarget: input }) => {
          void onChosen([...(input.files ?? [])]).finally(() => (input.value = ''));
        }}
      />
    </label>
  );
}
