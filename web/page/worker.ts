import type { Endpoint } from 'comlink';
import { serve } from '../../wasm/worker';
import { readFile } from '../read';

serve(self as Endpoint, readFile);
