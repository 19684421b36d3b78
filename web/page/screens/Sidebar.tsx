import type { JSX } from 'preact';
import type { Dataset } from '../../../wasm/dataset';
import type { Analysis } from '../../../wasm/study';
import { formatCount } from '../../format';
import { FileButton } from '../forms/FileButton';
import { goTo } from '../state/navigation';
import { closeData } from '../state/opening';
import { saveStudy } from '../state/saving';
import { screen } from '../state/workspace';
import { titles } from './titles';

export function Sidebar({ open }: { open: Dataset }): JSX.Element {
  return (
    <aside class="sidebar">
      <p class="brand">Riskbench</p>
      <nav aria-label="Steps">
        {(Object.keys(titles) as Analysis['type'][]).map((type) => (
          <button
            key={type}
            aria-current={screen.value === type ? 'page' : undefined}
            onClick={() => {
              goTo(type);
            }}
          >
            {titles[type]}
          </button>
        ))}
      </nav>
      <div class="open-file">
        <strong>{open.options.file}</strong>
        <span>Rows: {formatCount(open.profile.rows)}</span>
        <button class="link" onClick={saveStudy}>
          Save study
        </button>
        <FileButton kind="study" label="Open a study" class="link" />
        <FileButton kind="data" label="Open another file" class="link" />
        <button class="link" onClick={closeData}>
          Clear data
        </button>
      </div>
    </aside>
  );
}
