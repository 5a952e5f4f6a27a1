// A web server that knows nothing of Rondo: it sends files, with no special header and no type for WebAssembly.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { basename, extname, join, normalize } from 'node:path';
import { URL } from 'node:url';
import { rondo, scratch } from './programs.mjs';

const types = { '.html': 'text/html', '.js': 'text/javascript' };
const folder = join(scratch, 'site');

const server = createServer(async (request, response) => {
    const path = normalize(decodeURIComponent(new URL(request.url, 'http://site').pathname));
    const file = join(folder, path.endsWith('/') ? `${path}index.html` : path);
    const bytes = await readFile(file).catch(() => null);
    response.writeHead(bytes ? 200 : 404, { 'Content-Type': types[extname(file)] ?? 'application/octet-stream' });
    response.end(bytes);
});
await once(server.listen(0, '127.0.0.1').unref(), 'listening');

const published = new Map();

/** Exports a game, once, to a subfolder of the site. Gives `{folder, url}`. */
export async function publish(game, name = basename(game)) {
    const place = { folder: join(folder, 'my games', name) };
    place.url = `http://127.0.0.1:${server.address().port}/my%20games/${name}/`;
    if (!published.has(name)) published.set(name, rondo('export', game, '--target', 'web', '--out', place.folder));
    await published.get(name);
    return place;
}
