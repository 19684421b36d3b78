import engineBytes from 'built:engine-bytes';
import workerSource from 'built:worker-source';
import type { Platform } from '../../wasm/worker-handle';

const workerUrl = URL.createObjectURL(new Blob([workerSource], { type: 'text/javascript' }));

export const platform: Platform = {
  module: WebAssembly.compile(engineBytes),
  workers: Math.min(navigator.hardwareConcurrency, 16),
  spawn(onFailure) {
    const worker = new Worker(workerUrl);
    worker.addEventListener('error', () => {
      onFailure(new Error('a worker failed'));
    });
    return {
      endpoint: worker,
      terminate() {
        worker.terminate();
      },
    };
  },
};
