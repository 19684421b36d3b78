import type { JSX } from 'preact';
import type { Block, Result } from '../../../wasm/result';
import { HeatMap } from './HeatMap';
import { LineFigure } from './LineFigure';
import { Notices } from './Notices';
import { ResultTable } from './ResultTable';
import { SummaryFigure } from './SummaryFigure';
import { ThresholdExplorer } from './ThresholdExplorer';
import { TreeDiagram } from './TreeDiagram';

function contentOf(block: Block, tables: Result['tables']): JSX.Element {
  if (block.kind === 'tree') return <TreeDiagram key={JSON.stringify(block.nodes)} figure={block} />;
  if (block.kind === 'heat_map') return <HeatMap figure={block} />;
  if (block.kind === 'roc' || block.kind === 'survival') return <LineFigure figure={block} />;
  if (block.kind !== 'table') return <SummaryFigure figure={block} />;
  const rows = tables[block.table] ?? [];
  return block.threshold_slider && rows.length > 0 ? (
    <ThresholdExplorer block={block} rows={rows} />
  ) : (
    <ResultTable block={block} rows={rows} />
  );
}

export function ResultView({ result }: { result: Result }): JSX.Element {
  return (
    <article>
      {result.summary.length > 0 && <p class="summary">{result.summary.join(' ')}</p>}
      <Notices notices={result.notices} />
      {result.blocks.map((block) => (
        <section key={block.title} aria-label={block.title}>
          <h2>{block.title}</h2>
          {contentOf(block, result.tables)}
        </section>
      ))}
      {result.method.length > 0 && (
        <details class="method">
          <summary>How this was computed</summary>
          {result.method.map((paragraph) => (
            <p key={paragraph}>{paragraph}</p>
          ))}
        </details>
      )}
    </article>
  );
}
