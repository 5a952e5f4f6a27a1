// Writes a TrueType font whose glyphs are made of square pixels.

const PIXEL = 128, EM = 8 * PIXEL, CAPITAL = 7, ASCENT = 8 * PIXEL, DESCENT = -2 * PIXEL;

/** Big-endian, with 16 bits each. @param {number[]} values */
const words = (...values) => Buffer.from(Uint16Array.from(values).buffer).swap16();

/** Likewise, with 32. @param {number[]} values */
const longs = (...values) => Buffer.from(Uint32Array.from(values).buffer).swap32();

/** @param {Buffer} data */
const padded = (data) => Buffer.concat([data, Buffer.alloc(-data.length & 3)]);

/** @param {Buffer} data */
const checksum = (data) => data.reduce((sum, byte, index) => sum + (byte << 24 - 8 * (index % 4)) >>> 0, 0);

/** A rectangle for each run of pixels. @param {string[]} rows */
function outline(rows) {
    const corners = rows.flatMap((row, y) => [...row.matchAll(/#+/g)].flatMap(({ index: left, 0: run }) => {
        const right = left + run.length, top = CAPITAL - y;
        return [[left, top], [right, top], [right, top - 1], [left, top - 1]];
    }));
    if (corners.length === 0) return Buffer.alloc(0);
    const ends = corners.map((_corner, index) => index).filter((index) => index % 4 === 3);
    const steps = [0, 1].flatMap((axis) => corners.map((at, i) => PIXEL * (at[axis] - (corners[i - 1]?.[axis] ?? 0))));
    const head = words(ends.length, 0, DESCENT, PIXEL * rows[0].length, ASCENT, ...ends, 0);
    return padded(Buffer.concat([head, Buffer.alloc(corners.length, 1), words(...steps)]));
}

/** @param {string} name @param {Map<string, string[]>} drawings Rows from the top, in which '#' is ink. */
export function truetype(name, drawings) {
    const sorted = [...drawings].sort(([a], [b]) => a.charCodeAt(0) - b.charCodeAt(0));
    const glyphs = [['...'], ...sorted.map(([, rows]) => rows)], outlines = glyphs.map(outline), count = glyphs.length;
    const ranges = sorted.flatMap(([letter], index) => [letter.charCodeAt(0), letter.charCodeAt(0), index + 1]);
    let end = 0;
    const tables = Object.entries({
        cmap: [words(0, 1, 3, 10, 0, 12, 12, 0), longs(16 + 4 * ranges.length, 0, sorted.length, ...ranges)],
        glyf: outlines,
        head: [longs(0x10000, 0x10000, 0, 0x5f0f3cf5), words(3, EM), Buffer.alloc(16),
            words(0, DESCENT, EM, ASCENT, 0, 8, 2, 1, 0)],
        hhea: [words(1, 0, ASCENT, DESCENT, 0, EM, 0, 0, EM, 1), Buffer.alloc(14), words(count)],
        hmtx: glyphs.map((rows) => words(PIXEL * (rows[0].length + 1), 0)),
        loca: [longs(0, ...outlines.map(({ length }) => end += length))],
        maxp: [words(1, 0, count, 256, 64, 0, 0, 1), Buffer.alloc(16)],
        name: [words(0, 1, 18, 3, 1, 0x409, 1, 2 * name.length, 0), Buffer.from(name, 'utf16le').swap16()],
    }).map(([tag, parts]) => ({ tag, data: Buffer.concat(parts) }));
    let offset = 12 + 16 * tables.length;
    const directory = tables.flatMap(({ tag, data }) => {
        const entry = [Buffer.from(tag), longs(checksum(data), offset, data.length)];
        offset += padded(data).length;
        return entry;
    });
    const header = words(1, 0, tables.length, 128, 3, 0);
    return Buffer.concat([header, ...directory, ...tables.map(({ data }) => padded(data))]);
}
