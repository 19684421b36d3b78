import { readFile, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { Dataset } from '../../wasm/dataset';
import { InputError, isInputError } from '../../wasm/errors';
import type { Notice, Result } from '../../wasm/result';
import { checkFileSize } from '../../wasm/tables';
import { WorkerHandle, type Platform } from '../../wasm/worker-handle';

export interface StudyResult {
  data: {
    rows: number;
    columns: number;
    person: string | null;
    notices: Notice[];
    steps: (Result & { step: string })[];
    flow: Result;
  };
  analyses: Record<string, Result>;
}

async function readBlob(path: string, what: string): Promise<Blob> {
  try {
    checkFileSize((await stat(path)).size);
    return new Blob([await readFile(path)]);
  } catch (error) {
    if (isInputError(error)) throw error;
    const { code = 'unreadable' } = error as NodeJS.ErrnoException;
    throw new InputError(
      `Cannot read the ${what} ${path} (${code === 'ENOENT' ? 'no such file' : code}). Check the path.`,
    );
  }
}

export async function runStudyFile(platform: Platform, path: string): Promise<StudyResult> {
  const worker = new WorkerHandle(platform);
  let dataset: Dataset | undefined;
  try {
    const study = await worker.call('checkStudy', await (await readBlob(path, 'study')).text());
    const findFile = (name: string) => readBlob(resolve(dirname(path), name), 'data file');
    dataset = await Dataset.read(platform, await findFile(study.data.file), study.data, { findFile }, worker);
    const { source, steps, failure, profile, person, flow } = dataset.preparation;
    if (!flow) throw new InputError(failure);
    const results: [string, Result][] = [];
    for (const analysis of study.analyses) {
      const result = await dataset.run(analysis, study.seed).catch((error: unknown) => {
        throw isInputError(error) ? new InputError(`Analysis "${analysis.id}": ${error.message}`) : error;
      });
      results.push([analysis.id, result]);
    }
    const reports = steps.map(({ report }, index) => ({ step: study.data.steps?.[index]?.step ?? '', ...report }));
    return {
      data: {
        rows: profile.rows,
        columns: profile.columns.length,
        person: person || null,
        notices: source.notices,
        steps: reports,
        flow,
      },
      analyses: Object.fromEntries(results),
    };
  } finally {
    worker.end();
    dataset?.close();
  }
}
