/** Computes the value for each key once. */
export function once<Value, Key = void>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>()
  return (key) => known.get(key) ?? (known.set(key, compute(key)).get(key) as Value)
}
