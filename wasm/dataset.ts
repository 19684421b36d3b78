import type { Output } from './engine';
import { InputError } from './errors';
import { prepare, readSecondFile, type FileControl, type Preparation } from './preparation';
import type { FileProfile, Result, TableProfile } from './result';
import { Sections } from './sections';
import type { DataFile } from './source';
import type { Analysis, DataOptions, FileOptions } from './study';
import { Tables } from './tables';
import type { Plan } from './worker';
import { WorkerHandle, type Control, type Platform } from './worker-handle';

const HELPER_MEMORY_BYTES = 2 ** 30;

/** The number of a helper's one table. */
const SENT = 0;

/** A worker that holds only the columns it has been sent. */
interface Helper {
  worker: WorkerHandle;
  columns: Map<string, Promise<void>>;
}

/**
 * A file that has been read and prepared, and the pool of workers that analyses it. The first worker holds the whole
 * table; if it dies, the table is made again. Data sets prepared from one another share that worker.
 */
export class Dataset {
  private helpers: Helper[] = [];
  private readonly sections = new Sections();

  private constructor(
    private readonly tables: Tables,
    private readonly sharers: Set<Dataset>,
    readonly file: DataFile,
    readonly options: DataOptions,
    readonly preparation: Preparation,
  ) {
    sharers.add(this);
  }

  get profile(): TableProfile {
    return this.preparation.profile;
  }

  /** `worker` must not have read a file before. The data set takes it over. */
  static async read(
    platform: Platform,
    file: DataFile,
    options: DataOptions,
    control: FileControl = {},
    worker = new WorkerHandle(platform),
  ): Promise<Dataset> {
    const tables = new Tables(platform, worker);
    try {
      return new Dataset(tables, new Set(), file, options, await prepare(tables, file, options, control));
    } catch (error) {
      tables.close();
      throw error;
    }
  }

  /** The same file under other options. Only what they change is worked out again, and this data set stays open. */
  with(options: DataOptions, control: FileControl = {}): Promise<Dataset> {
    const { tables, sharers, file } = this;
    return tables.inTurn(
      async () => new Dataset(tables, sharers, file, options, await prepare(tables, file, options, control)),
    );
  }

  /** Reads a file that a step may go on to use. */
  secondFile(options: FileOptions, control: FileControl): Promise<FileProfile> {
    return this.tables.inTurn(async () => (await readSecondFile(this.tables, options, control)).facts);
  }

  /** The result does not depend on the number of workers. */
  async run(analysis: Analysis, seed: number, control: Control = {}): Promise<Result> {
    const { failure, stages } = this.preparation;
    const last = stages.at(-1);
    if (failure !== undefined || !last) throw new InputError(failure);
    const table = await this.tables.inTurn(() => {
      if (!this.sharers.has(this)) throw new Error('the data set was closed');
      return this.tables.held(last, { signal: control.signal });
    });
    const home = this.tables.worker;
    const work = this.tables.nextWork();
    const crew = [home];
    try {
      const plan = await home.call('open', work, table, analysis, seed);
      const joining = this.helpersFor(plan).map(async (helper) => {
        crew.push(helper.worker);
        await supply(helper, plan.columns, (name) => home.call('exportColumn', table, name));
        await helper.worker.call('open', work, SENT, plan.analysis, seed);
        return helper.worker;
      });
      const progress = new Array<number>(plan.tasks + 1).fill(0);
      const controlOf = (task: number): Control => ({
        signal: control.signal,
        onProgress(done) {
          progress[task] = done;
          if (plan.sections.length === 0)
            control.onProgress?.(progress.reduce((sum, each) => sum + each) / progress.length);
        },
      });
      await runTasks(home, joining, work, plan.tasks, controlOf);
      await home.call('start', work, plan.tasks);
      const result = JSON.parse((await home.finish(work, controlOf(plan.tasks))).json) as Result;
      if (plan.sections.length === 0) return result;
      return await this.sections.addTo(result, plan.sections, (each, own) => this.run(each, seed, own), control);
    } finally {
      await Promise.allSettled(crew.map((worker) => worker.call('release', work)));
    }
  }

  /** Frees its tables. The last to close ends the workers, which frees all of their memory. */
  close(): void {
    const { tables, sharers } = this;
    sharers.delete(this);
    for (const { worker } of this.helpers) worker.end();
    if (sharers.size === 0) tables.close();
    void tables.inTurn(() => {
      tables.keepOnly([...sharers].flatMap(({ preparation }) => preparation.stages));
    });
  }

  private helpersFor(plan: Plan): Helper[] {
    const needed = this.profile.columns.filter(({ column }) => plan.columns.includes(column));
    const bytesEach = needed.reduce(
      (sum, { distinct }) => sum + 7 * this.profile.rows + 8 * distinct,
      60 * this.profile.rows,
    );
    const count = Math.min(
      plan.tasks - 1,
      this.tables.platform.workers - 1,
      Math.floor(HELPER_MEMORY_BYTES / bytesEach),
    );
    this.helpers = this.helpers.filter(({ worker }) => !worker.ended);
    while (this.helpers.length < count && this.sharers.has(this)) {
      this.helpers.push({ worker: new WorkerHandle(this.tables.platform), columns: new Map() });
    }
    return this.helpers.slice(0, Math.max(count, 0));
  }
}

async function supply(
  { worker, columns }: Helper,
  names: string[],
  bytesOf: (name: string) => Promise<Uint8Array>,
): Promise<void> {
  const sent = names.map((name) => {
    const sending = columns.get(name) ?? bytesOf(name).then((bytes) => worker.call('importColumn', SENT, bytes));
    columns.set(name, sending);
    return sending;
  });
  await Promise.all(sent).catch((error: unknown) => {
    worker.end();
    throw error;
  });
}

/** Each worker takes the next task when it is free. `home` accepts the outputs in task order. */
async function runTasks(
  home: WorkerHandle,
  helpers: Promise<WorkerHandle>[],
  work: number,
  count: number,
  controlOf: (task: number) => Control,
): Promise<void> {
  const unaccepted = new Map<number, Output>();
  const failure = new AbortController();
  let started = 0;
  let accepted = 0;
  const takeTasks = async (joining: Promise<WorkerHandle>) => {
    const worker = await joining;
    while (started < count) {
      const task = started++;
      const { signal, onProgress } = controlOf(task);
      await worker.call('start', work, task);
      const output = await worker.finish(work, {
        signal,
        onProgress(done) {
          failure.signal.throwIfAborted();
          onProgress?.(done);
        },
      });
      unaccepted.set(task, output);
      for (let next; (next = unaccepted.get(accepted));) {
        unaccepted.delete(accepted);
        accepting.push(home.call('accept', work, accepted++, next).catch(fail));
      }
    }
  };
  const fail = (error: unknown) => {
    failure.abort(error);
  };
  const accepting: Promise<void>[] = [];
  await Promise.all([Promise.resolve(home), ...helpers].map((joining) => takeTasks(joining).catch(fail)));
  await Promise.all(accepting);
  failure.signal.throwIfAborted();
}
