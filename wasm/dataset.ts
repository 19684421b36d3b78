import type { Output } from './engine';
import { InputError } from './errors';
import type { Profile, Result } from './result';
import type { Analysis, DataOptions } from './study';
import type { Plan } from './worker';
import { WorkerHandle, type Control, type Platform } from './worker-handle';

const MOST_FILE_BYTES = 2 ** 30;
const HELPER_MEMORY_BYTES = 2 ** 30;
const READING = 0;

export function checkFileSize(bytes: number): void {
  if (bytes > MOST_FILE_BYTES)
    throw new InputError('The file is over 1 GB, which is the limit. Save fewer rows or columns.');
}

/** A worker that holds only the columns it has been sent. */
interface Helper {
  worker: WorkerHandle;
  columns: Map<string, Promise<void>>;
}

async function readInto(worker: WorkerHandle, file: Blob, options: DataOptions, control: Control): Promise<Profile> {
  try {
    checkFileSize(file.size);
    const format = await worker.call('startReading', READING, file, options);
    const { json } = await worker.finish(READING, control);
    await worker.call('release', READING);
    return { ...(JSON.parse(json) as Profile), ...format };
  } catch (error) {
    worker.end();
    throw error;
  }
}

/**
 * A file that has been read, and the pool of workers that analyses it. The first worker holds the whole table;
 * if it dies, the file is read again.
 */
export class Dataset {
  private home: Promise<WorkerHandle>;
  private helpers: Helper[] = [];
  private lastWork = READING;
  private closed = false;

  private constructor(
    private readonly platform: Platform,
    readonly file: Blob,
    readonly options: DataOptions,
    readonly profile: Profile,
    private homeWorker: WorkerHandle,
  ) {
    this.home = Promise.resolve(homeWorker);
  }

  /** `worker` must not have read a file before. The data set takes it over. */
  static async read(
    platform: Platform,
    file: Blob,
    options: DataOptions,
    control: Control = {},
    worker = new WorkerHandle(platform),
  ): Promise<Dataset> {
    return new Dataset(platform, file, options, await readInto(worker, file, options, control), worker);
  }

  /** The result does not depend on the number of workers. */
  async run(analysis: Analysis, seed: number, control: Control = {}): Promise<Result> {
    const home = await this.liveHome();
    const work = ++this.lastWork;
    const crew = [home];
    try {
      const plan = await home.call('open', work, analysis, seed);
      const joining = this.helpersFor(plan).map(async (helper) => {
        crew.push(helper.worker);
        await supply(helper, home, plan.columns);
        await helper.worker.call('open', work, analysis, seed);
        return helper.worker;
      });
      const progress = new Array<number>(plan.tasks + 1).fill(0);
      const controlOf = (task: number): Control => ({
        signal: control.signal,
        onProgress(done) {
          progress[task] = done;
          control.onProgress?.(progress.reduce((sum, each) => sum + each) / progress.length);
        },
      });
      await runTasks(home, joining, work, plan.tasks, controlOf);
      await home.call('start', work, plan.tasks);
      return JSON.parse((await home.finish(work, controlOf(plan.tasks))).json) as Result;
    } finally {
      await Promise.allSettled(crew.map((worker) => worker.call('release', work)));
    }
  }

  /** Ends the workers, which frees all of their memory. */
  close(): void {
    this.closed = true;
    this.homeWorker.end();
    for (const { worker } of this.helpers) worker.end();
  }

  private liveHome(): Promise<WorkerHandle> {
    if (this.homeWorker.ended && !this.closed) {
      for (const { worker } of this.helpers) worker.end();
      const worker = (this.homeWorker = new WorkerHandle(this.platform));
      this.home = readInto(worker, this.file, this.options, {}).then(() => worker);
    }
    return this.home;
  }

  private helpersFor(plan: Plan): Helper[] {
    const needed = this.profile.columns.filter(({ column }) => plan.columns.includes(column));
    const bytesEach = needed.reduce(
      (sum, { distinct }) => sum + 7 * this.profile.rows + 8 * distinct,
      60 * this.profile.rows,
    );
    const count = Math.min(plan.tasks - 1, this.platform.workers - 1, Math.floor(HELPER_MEMORY_BYTES / bytesEach));
    this.helpers = this.helpers.filter(({ worker }) => !worker.ended);
    while (this.helpers.length < count && !this.closed) {
      this.helpers.push({ worker: new WorkerHandle(this.platform), columns: new Map() });
    }
    return this.helpers.slice(0, Math.max(count, 0));
  }
}

async function supply({ worker, columns }: Helper, home: WorkerHandle, names: string[]): Promise<void> {
  const sent = names.map((name) => {
    const sending =
      columns.get(name) ?? home.call('exportColumn', name).then((bytes) => worker.call('importColumn', bytes));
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
