// The keys of the engine's bookkeeping on objects that scripts hold. Fingerprints and the inspector leave these out.

/** On an event handler: its listeners, by event. */
export const LISTENERS = Symbol('listeners');
/** On a script: the timers and listeners that end with it. */
export const OWNED = Symbol('owned');
/** On an entity: the objects of its components, other than the script component, by kind. */
export const PARTS = Symbol('parts');
/** On an entity: its `tags`, and its `components`. */
export const TAGS = Symbol('tags'), VIEWS = Symbol('views');
/** On those two, and on a view of a component: the entity. */
export const ENTITY = Symbol('entity');
/** On a script: the attributes given to `create`, and those from the game file. */
export const GIVEN = Symbol('given'), SCENE = Symbol('scene');
/** On a script component: what `create` was asked for under names that are not registered yet. */
export const AWAITED = Symbol('awaited');
/** On a component, a material or a device: what it keeps to itself. */
export const INNER = Symbol('inner');
