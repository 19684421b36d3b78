import { parentPort } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/umd/node-adapter';
import { serve } from '../../wasm/worker';
import { readFile } from '../read';

if (parentPort) serve(nodeEndpoint(parentPort), readFile);
