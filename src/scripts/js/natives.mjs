/** The engine's functions in C++. natives.d.ts describes them. @type {import('./natives.d.ts').Natives} */
export const natives = /** @type {any} */ (import.meta).natives;
