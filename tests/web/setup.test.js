// Getting micromamba on a machine with no conda, against a local stand-in for its release page.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';

// Logs its arguments, and makes the folder named after --prefix.
const standIn = '#!/bin/sh\necho "$0 $*" >> "$XDG_CACHE_HOME/calls"\n/bin/mkdir -p "$5"\n';
const checksum = createHash('sha256').update(standIn).digest('hex');
let folder, server, release, requests;

beforeEach(async () => {
  folder = mkdtempSync(join(tmpdir(), 'riskbench-'));
  [release, requests] = [{ status: 200, checksum }, []];
  server = createServer(({ url }, response) => {
    requests.push(url);
    response.writeHead(release.status).end(url.endsWith('.sha256') ? release.checksum : standIn);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
});

afterEach(() => {
  server.close();
  rmSync(folder, { recursive: true });
});

function install() {
  const script = `import(${JSON.stringify(new URL('../../scripts/conda.mjs', import.meta.url))}).then((conda) => conda.environment('tools', ['ninja=1']))`;
  const env = {
    PATH: folder,
    XDG_CACHE_HOME: folder,
    RISKBENCH_MICROMAMBA_RELEASE: `http://127.0.0.1:${server.address().port}`,
  };
  return new Promise((resolve) => {
    execFile(process.execPath, ['-e', script], { env }, (error, _, stderr) =>
      resolve({ status: error?.code ?? 0, stderr }),
    );
  });
}
const calls = () => readFileSync(join(folder, 'calls'), 'utf8').trim().split('\n');

test('micromamba is downloaded, and each environment is installed once', async () => {
  expect((await install()).status).toBe(0);
  expect((await install()).status).toBe(0);
  expect(requests).toEqual([expect.stringMatching(/^\/micromamba-/), expect.stringMatching(/\.sha256$/)]);
  expect(calls()).toEqual([expect.stringMatching(/riskbench\/micromamba create .* --channel conda-forge ninja=1$/)]);
});

test('a conda on PATH is used instead', async () => {
  writeFileSync(join(folder, 'conda'), standIn, { mode: 0o755 });
  expect((await install()).status).toBe(0);
  expect(requests).toEqual([]);
  expect(calls()[0]).toContain(`${folder}/conda create`);
});

test.each([{ status: 404 }, { checksum: '0'.repeat(64) }])(
  'a failed download prints the line that installs it: %o',
  async (fault) => {
    Object.assign(release, fault);
    const { status, stderr } = await install();
    expect(status).toBe(1);
    expect(stderr).toContain('micro.mamba.pm/install.sh');
    expect(existsSync(join(folder, 'riskbench', 'micromamba'))).toBe(false);
  },
);
