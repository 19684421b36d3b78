import { parentPort } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/umd/node-adapter';
import { serve } from '../../wasm/worker';
import { tokenizeDelimited } from '../read/delimited';

if (parentPort) serve(nodeEndpoint(parentPort), tokenizeDelimited);
