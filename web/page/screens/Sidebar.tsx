import type { JSX } from 'preact';
import type { Dataset } from '../../../wasm/dataset';

import { formatCount } from '../../format';
import { FileButton } from '../forms/FileButton';
import { goTo } from '../state/navigation';
import { closeData } from '../state/opening';
import { saveStudy } from '../state/saving';
import { screen } from '../state/workspace';
import { explores, titles, type Screen } from './titles';

export function Sidebar({ open }: { open: Dataset }): JSX.Element {
  const exploring = explores(screen.value) ? screen.value : 'rates';
  return (
    <aside class="sidebar">
      <p class="brand">Riskbench</p>
      <nav aria-label="Steps">
        {(Object.keys(titles) as Screen[])
          .filter((type) => !explores(type) || type === exploring)
          .map((type) => (
            <button
              key={type}
              aria-current={screen.value === type ? 'page' : undefined}
              onClick={() => {
                goTo(type);
              }}
            >
              {explores(type) ? 'Explore' : titles[type]}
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
