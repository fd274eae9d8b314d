/** Gives the same value for the same owner and key, for as long as something else holds that value. */
export function weakMemory<Value extends object>(): (owner: object, key: string, make: () => Value) => Value {
  const byOwner = new WeakMap<object, Map<string, WeakRef<Value>>>();
  return (owner, key, make) => {
    const known = byOwner.get(owner) ?? new Map<string, WeakRef<Value>>();
    byOwner.set(owner, known);
    const kept = known.get(key)?.deref();
    if (kept) return kept;
    for (const [other, value] of known) if (!value.deref()) known.delete(other);
    const made = make();
    known.set(key, new WeakRef(made));
    return made;
  };
}

/** Works something out once for each object, which must never change. */
export function oncePer<Owner extends object, Value>(make: (owner: Owner) => Value): (owner: Owner) => Value {
  const known = new WeakMap<Owner, Value>();
  return (owner) => {
    if (!known.has(owner)) known.set(owner, make(owner));
    return known.get(owner) as Value;
  };
}

let objectCount = 0;
/** Stands for an object in a key. */
export const serialOf = oncePer<object, number>(() => objectCount++);

/** From each name to its place in the list. */
export const placesIn = oncePer(
  (names: readonly string[]) => new Map(names.map((name, index) => [name, index])),
);
