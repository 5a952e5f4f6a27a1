// Logs a digest of what each function of Math gives for numbers of every size.
import { Script } from 'rondo';

const result = new Float64Array(1), halves = new Int32Array(result.buffer);
const edges = [0, -0, 1, -1, 0.5, Math.PI, Infinity, -Infinity, NaN, Number.MIN_VALUE, Number.MAX_VALUE];
// Where versions of SLEEF differ.
edges.push(1.1e307, 5.3e307, 1.797692e308, 709.782712, 709.782712893384, 709.7827128933841, 1023.999999, 2);

function anyNumber() {
    const octaves = Math.random() < 0.8 ? 12 : 2100;
    return (Math.random() - 0.4) * Number(`1e${Math.floor((Math.random() - 0.5) * octaves * 0.3)}`);
}

export class Main extends Script {
    initialize() {
        const pairs = edges.flatMap((x) => edges.map((y) => [x, y]));
        while (pairs.length < 10_000) pairs.push([anyNumber(), anyNumber()]);
        for (const name of Object.getOwnPropertyNames(Math).sort()) {
            if (typeof Math[name] !== 'function') continue;
            let digest = 0;
            for (const [x, y] of pairs) {
                result[0] = Math[name](x, y);
                if (!Number.isNaN(result[0])) digest = Math.imul(Math.imul(digest ^ halves[0], 31) ^ halves[1], 31);
            }
            console.log(name, digest);
        }
    }
}
