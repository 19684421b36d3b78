import type { Endpoint } from 'comlink';
import { serve } from '../../wasm/worker';
import { tokenizeDelimited } from '../read/delimited';

serve(self as Endpoint, tokenizeDelimited);
