import { InvalidArgumentError, program } from 'commander';
import { version } from '../../package.json';
import { isInputError, messageOf } from '../../wasm/errors';
import { nodePlatform } from './platform';
import { runStudyFile } from './run-study';
import { printable, textReport } from './text-report';

function workerCount(text: string): number {
  const count = Number(text);
  if (Number.isInteger(count) && count >= 1 && count <= 64) return count;
  throw new InvalidArgumentError('Give a whole number from 1 to 64.');
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error; // A reader such as `head` may stop early.
});

program.name('riskbench').description('Validate and build recidivism risk models.').version(version);
program
  .command('run')
  .description('run a study and print its results')
  .argument('<study>', 'a study file (JSON)')
  .option('--json', 'print the unrounded result as JSON')
  .option('--workers <n>', 'the most workers to use (default: one for each core)', workerCount)
  .action(async (path: string, { json, workers }: { json?: boolean; workers?: number }) => {
    try {
      const result = await runStudyFile(nodePlatform(new URL('.', import.meta.url), workers), path);
      process.stdout.write(`${json ? JSON.stringify(result) : textReport(result)}\n`);
    } catch (error) {
      console.error(printable(messageOf(error)));
      process.exitCode = isInputError(error) ? 1 : 2;
    }
  });
await program.parseAsync();
