/** A value's stored form, as plain JSON. */
export interface Codec<Value> {
  encode(value: Value): unknown;
  decode(stored: unknown): Value;
}

type KeyOfAny<Union> = Union extends unknown ? keyof Union : never;
type FieldOfAny<Union, Key> = Union extends unknown ? (Key extends keyof Union ? Union[Key] : never) : never;

/** Every field, so that the compiler names one that would be lost. `true` stores it as it is. */
export type Fields<Value> = { [Key in KeyOfAny<Value>]: true | Codec<NonNullable<FieldOfAny<Value, Key>>> };

/**
 * Stores an object as the list of its values, without their names. No field may be null.
 * The order of `fields` is the stored format: add to its end, and move nothing.
 */
export function tupleOf<Value extends object>(fields: Fields<Value>): Codec<Value> {
  const keys = Object.keys(fields);
  const codecs = Object.values<true | Codec<unknown>>(fields).map((codec) => (codec === true ? undefined : codec));
  return {
    encode(object) {
      const tuple: unknown[] = [];
      for (let place = 0; place < keys.length; place++) {
        const value = (object as Record<string, unknown>)[keys[place] as string];
        if (value === undefined) continue;
        while (tuple.length < place) tuple.push(null);
        tuple.push(codecs[place]?.encode(value) ?? value);
      }
      return tuple;
    },
    decode(stored) {
      const tuple = stored as unknown[];
      const object: Record<string, unknown> = {};
      for (let place = 0; place < tuple.length; place++) {
        const value = tuple[place];
        if (value !== null) object[keys[place] as string] = codecs[place]?.decode(value) ?? value;
      }
      return object as Value;
    },
  };
}

export function listOf<Item>(item: Codec<Item>): Codec<readonly Item[]> & Codec<Item[]> {
  return {
    encode: (items: readonly Item[]) => items.map(item.encode),
    decode: (stored: unknown) => (stored as unknown[]).map(item.decode),
  };
}
