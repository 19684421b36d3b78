import type { JSX } from 'preact';
import type { Dataset } from '../../../wasm/dataset';
import { formatCount } from '../../format';
import { ColumnTable } from '../data/ColumnTable';
import { Preview } from '../data/Preview';
import { ReadOptions } from '../data/ReadOptions';
import { Notices } from '../results/Notices';
import { RunView } from '../results/RunView';
import { goTo } from '../state/navigation';
import { isReadingAnotherFile, latestOptions, reread } from '../state/opening';
import { shownAnalysis } from '../state/workspace';

export function DataScreen({ open }: { open: Dataset }): JSX.Element {
  const { profile } = open;
  const options = latestOptions.value ?? open.options;
  const unusable = profile.columns.filter(({ problem }) => problem).length;
  return (
    <div class="data" inert={isReadingAnotherFile.value}>
      <header>
        <h1>Data</h1>
        <button
          class="button primary"
          onClick={() => {
            goTo('auc');
          }}
        >
          Next: validate a score
        </button>
      </header>
      <p class="summary">
        {formatCount(profile.rows)} {profile.rows === 1 ? 'row' : 'rows'} and {formatCount(profile.columns.length)}{' '}
        {profile.columns.length === 1 ? 'column' : 'columns'}.{' '}
        {unusable > 0
          ? `Marked below: ${formatCount(unusable)} that cannot be used until you decide something.`
          : 'Check that each column has the right type.'}
      </p>
      <Notices notices={profile.notices} />
      <ReadOptions options={options} found={profile} onChange={(changes) => void reread(changes)} />
      <h2>First rows</h2>
      <Preview columns={profile.columns} />
      <h2>Columns</h2>
      <ColumnTable columns={profile.columns} settings={options.columns ?? {}} />
      {shownAnalysis.value && <RunView analysis={shownAnalysis.value} />}
    </div>
  );
}
