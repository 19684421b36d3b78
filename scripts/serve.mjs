// Serves the built page to this machine alone.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { root } from './shell.mjs';

const server = createServer(({ url }, response) => {
  if (url !== '/') response.writeHead(404).end();
  else response.writeHead(200, { 'content-type': 'text/html' }).end(readFileSync(join(root, 'dist', 'index.html')));
});
server.on('listening', () => {
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  console.log(`Riskbench is at http://127.0.0.1:${String(port)}/ (Ctrl+C stops it)`);
});
server.once('error', () => server.listen(0, '127.0.0.1')); // The port is taken: any free one will do.
server.listen(Number(process.env.PORT ?? 5173), '127.0.0.1');
