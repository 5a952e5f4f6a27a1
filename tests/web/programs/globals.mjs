// Logs every built-in that a script can reach, in order.
import { Script } from 'rondo';

const { getPrototypeOf } = Object;
const unnamed = {
    ArrayIterator: [].values(),
    MapIterator: new Map().values(),
    SetIterator: new Set().values(),
    StringIterator: ''[Symbol.iterator](),
    RegExpIterator: 'a'.matchAll(/a/g),
    Generator: function* () {},
    AsyncFunction: async () => {},
    AsyncGenerator: async function* () {},
};

export class Main extends Script {
    initialize() {
        const queue = [['', globalThis], ...Object.entries(unnamed).map(([name, it]) => [name, getPrototypeOf(it)])];
        console.log(/(?<name>a\/)/dgimsuy);
        const seen = new Set();
        for (const [path, object] of queue) {
            if (Object(object) !== object || seen.has(object)) continue;
            seen.add(object);
            queue.push([`${path}.__proto__`, getPrototypeOf(object)]);
            for (const key of Reflect.ownKeys(object).sort((a, b) => String(a) < String(b) ? -1 : 1)) {
                const { value, get, enumerable, writable } = Object.getOwnPropertyDescriptor(object, key);
                const name = `${path}.${String(key)}`;
                const what = get ? 'getter' : Object(value) === value ? typeof value : String(value);
                console.log(name, what, enumerable, writable);
                queue.push([name, value]);
            }
        }
    }
}
