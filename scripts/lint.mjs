// Checks the formatting, types and style of all code; with --format, only rewrites its formatting.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { npmProgram, root, run } from './shell.mjs';
import { configure, emscriptenFlags, runTool } from './toolchain.mjs';

const cppFiles = ['src', 'wasm', 'tests/cpp'].flatMap((folder) =>
  readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(cc|h)$/.test(name))
    .map((name) => join(folder, name)),
);

if (process.argv.includes('--format')) {
  runTool('clang-format', ['-i', ...cppFiles]);
  run(npmProgram('prettier'), ['--write', '--log-level', 'warn', '.']);
} else {
  runTool('clang-format', ['--dry-run', '--Werror', ...cppFiles]);
  run(npmProgram('prettier'), ['--check', '.']);
  run(npmProgram('tsc'), []);
  run(npmProgram('eslint'), ['--max-warnings', '0', '.']);
  const portable = cppFiles.filter((name) => name.endsWith('.cc') && !name.startsWith('wasm'));
  runTool('run-clang-tidy', [
    '-quiet',
    '-p',
    configure('native', { tests: true }),
    ...portable.map((name) => `/${name}$`),
  ]);
  runTool('clang-tidy', [
    '--quiet',
    '-p',
    configure('wasm'),
    ...emscriptenFlags().map((flag) => `--extra-arg-before=${flag}`),
    '--extra-arg=-Wno-unused-command-line-argument', // -msse4.2 is for em++, not for clang.
    'wasm/bindings.cc',
  ]);
}
