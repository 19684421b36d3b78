// The side of the pool that runs in a worker. The caller drives each job a slice at a time, so it sees
// progress and can stop without any message having to interrupt the engine.
import { expose, transfer, type Endpoint } from 'comlink';
import { startEngine, type Engine, type Output } from './engine';
import { InputError } from './errors';
import type { Profile } from './result';
import type { Analysis, Catalog, DataOptions, Study } from './study';

const SLICE_MILLISECONDS = 40;

/** Whole records, as UTF-8. */
export interface Batch {
  records: Uint8Array;
  /** The character that ends a cell, and the one that ends a record. */
  ends: string;
  done: number;
  /** What is wrong with the row after these, if reading must stop there. */
  fault?: string;
}

export interface Tokenized {
  encoding: string;
  delimiter: string;
  batches: Iterable<Batch>;
}

export type Tokenizer = (bytes: Uint8Array<ArrayBuffer>, options: DataOptions) => Tokenized;

export type Slice = { done: number; output?: undefined } | { done: 1; output: Output };

export interface Plan {
  tasks: number;
  columns: string[];
}

export class WorkerSide {
  private readonly jobs = new Map<number, Generator<number, Output>>();

  constructor(
    private readonly engine: Engine,
    private readonly tokenize: Tokenizer,
  ) {}

  catalog(): Catalog {
    return JSON.parse(this.engine.catalog()) as Catalog;
  }

  checkStudy(text: string): Study {
    return JSON.parse(this.engine.checkStudy(text)) as Study;
  }

  async startReading(work: number, file: Blob, options: DataOptions): Promise<Pick<Profile, 'encoding' | 'delimiter'>> {
    const { encoding, delimiter, batches } = this.tokenize(new Uint8Array(await file.arrayBuffer()), options);
    this.engine.startReading(work, JSON.stringify({ ...options, delimiter }));
    this.jobs.set(work, this.steps(work, batches));
    return { encoding, delimiter };
  }

  exportColumn(name: string): Uint8Array {
    const bytes = this.engine.exportColumn(name);
    return transfer(bytes, [bytes.buffer]);
  }

  importColumn(bytes: Uint8Array): void {
    this.engine.importColumn(bytes);
  }

  open(work: number, analysis: Analysis, seed: number): Plan {
    return JSON.parse(this.engine.open(work, JSON.stringify(analysis), seed)) as Plan;
  }

  start(work: number, task: number): void {
    this.engine.start(work, task);
    this.jobs.set(work, this.steps(work));
  }

  advance(work: number): Slice {
    const job = this.jobs.get(work);
    if (!job) throw new Error('no job to advance');
    const deadline = performance.now() + SLICE_MILLISECONDS;
    for (;;) {
      const step = job.next();
      if (step.done) return transfer({ done: 1, output: step.value }, [step.value.values.buffer]);
      if (performance.now() > deadline) return { done: step.value };
    }
  }

  accept(work: number, task: number, output: Output): void {
    this.engine.accept(work, task, output);
  }

  release(work: number): void {
    this.jobs.delete(work);
    this.engine.release(work);
  }

  private *steps(work: number, batches?: Tokenized['batches']): Generator<number, Output> {
    const feeding = batches ? 0.8 : 0;
    for (const { records, ends, done, fault } of batches ?? []) {
      const rows = this.engine.addRecords(records, ends.charCodeAt(0), ends.charCodeAt(1));
      if (fault) throw new InputError(`Row ${String(rows + 1)} ${fault}`);
      yield feeding * done;
    }
    for (let done = this.engine.step(work); done < 1; done = this.engine.step(work)) {
      yield feeding + (1 - feeding) * done;
    }
    return this.engine.takeOutput(work);
  }
}

export interface WorkerEntry {
  begin(module: WebAssembly.Module): Promise<void>;
  call(method: keyof WorkerSide, args: unknown[]): unknown;
}

export function serve(endpoint: Endpoint, tokenize: Tokenizer): void {
  let side: WorkerSide;
  const entry: WorkerEntry = {
    async begin(module) {
      side = new WorkerSide(await startEngine(module), tokenize);
    },
    call: (method, args) => (side[method] as (...args: unknown[]) => unknown)(...args),
  };
  expose(entry, endpoint);
}
