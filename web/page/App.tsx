import type { JSX } from 'preact';
import { AnalysisScreen } from './screens/AnalysisScreen';
import { DataScreen } from './screens/DataScreen';
import { PrepareScreen } from './screens/PrepareScreen';
import { Sidebar } from './screens/Sidebar';
import { Welcome } from './screens/Welcome';
import { OpeningStatus } from './screens/OpeningStatus';
import { dataset, screen } from './state/workspace';

export function App(): JSX.Element {
  const open = dataset.value;
  if (!open) return <Welcome />;
  return (
    <div class="workbench">
      <Sidebar open={open} />
      <main>
        <OpeningStatus />
        {screen.value === 'describe' && <DataScreen open={open} />}
        {screen.value === 'prepare' && <PrepareScreen made={open.preparation} />}
        {screen.value !== 'describe' && screen.value !== 'prepare' && (
          <AnalysisScreen key={screen.value} type={screen.value} />
        )}
      </main>
    </div>
  );
}
