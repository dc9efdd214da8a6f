// Serves one folder of static files on the loopback address.
import { readdir, readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { extname, join, relative, sep } from 'node:path';
import { ZugzwangError } from '../base/errors.js';

export const LOOPBACK = '127.0.0.1';
const TYPES: Readonly<Record<string, string>> = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** A request's path is only ever looked up in this list, so none can lead out of the folder. Links are left out. */
async function listFiles(
  folder: string,
  files = new Map<string, string>(),
  inside = folder,
): Promise<Map<string, string>> {
  for (const entry of await readdir(inside, { withFileTypes: true })) {
    const path = join(inside, entry.name);
    if (entry.isDirectory()) await listFiles(folder, files, path);
    else if (entry.isFile()) files.set(`/${relative(folder, path).split(sep).join('/')}`, path);
  }
  return files;
}

async function reply(
  files: Map<string, string>,
  { method, url = '' }: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const plain = { 'Content-Type': 'text/plain' };
  if (method !== 'GET' && method !== 'HEAD') {
    return void response.writeHead(405, { ...plain, Allow: 'GET, HEAD' }).end('Only GET and HEAD are answered.\n');
  }
  const [path] = url.split('?');
  const file = files.get(path === '/' ? '/index.html' : path);
  const body = file && (await readFile(file).catch(() => undefined));
  if (!body) return void response.writeHead(404, plain).end('There is no such file.\n');
  response.writeHead(200, {
    'Content-Type': TYPES[extname(file)] ?? 'application/octet-stream',
    'Content-Length': body.length,
    // The names of the assets change with their content.
    'Cache-Control': path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache',
    'X-Content-Type-Options': 'nosniff',
  });
  response.end(body);
}

/** Port 0 takes any free one. */
export async function serveFolder(folder: string, port: number): Promise<Server> {
  const files = await listFiles(folder).catch(() => undefined);
  if (!files?.has('/index.html'))
    throw new ZugzwangError('page-missing', 'The page is not built: run `npm run build`.');
  const server = createServer((request, response) => reply(files, request, response));
  return new Promise((resolve, reject) => {
    server.once('error', ({ code, message }: NodeJS.ErrnoException) => {
      const cause = code === 'EADDRINUSE' ? 'is taken' : `cannot be used (${message})`;
      reject(new ZugzwangError('port', `Port ${port} ${cause}: choose another with --port.`, { path: '--port' }));
    });
    server.listen(port, LOOPBACK, () => resolve(server));
  });
}
