import { join } from 'node:path';
import { bundle } from './bundle.mjs';
import { compile, configure } from './toolchain.mjs';

const folder = configure('wasm');
compile(folder, 'engine');
await bundle(join(folder, 'wasm'));
console.log('Built dist/index.html and dist/riskbench.js');
