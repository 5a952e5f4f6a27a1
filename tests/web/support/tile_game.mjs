// A game that is cheap to draw: one picture in the middle of the view, and one script class.
import { Buffer } from 'node:buffer';
import { writeFiles } from './programs.mjs';

/** A TGA file of one pixel. */
export const pictureOf = ([red, green, blue]) =>
    Buffer.from([0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, blue, green, red]);

/** `body` begins on line 3. */
export const classOf = (body) => `import { Script } from 'rondo';\nexport class Main extends Script {\n${body}\n}\n`;

export function gameFileOf({ name = 'Tile', attributes = {}, entities = [] } = {}) {
    const sprite = { assetId: 'tile.tga', width: 2 }, scripts = [{ file: 'main.mjs', attributes }];
    const all = [{ id: 'tile', sprite, scripts }, { id: 'camera', camera2d: { height: 4 } }, ...entities];
    return JSON.stringify({ name, dimension: '2d', scenes: [{ id: 'main', entities: all }] });
}

export const red = [255, 0, 0];

/** Gives its folder. */
export function writeTileGame(folder, body, options) {
    const files = { 'game.json': gameFileOf(options), 'main.mjs': classOf(body), 'tile.tga': pictureOf(red) };
    return writeFiles(folder, files);
}
