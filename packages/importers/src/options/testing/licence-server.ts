/**
 * What the manuals say that a licence server does with an options file. It shares no code with the reader or the
 * writer, and throws on whatever the manuals leave open.
 */
export function licenceServer(text: string, { isRlm, suites }: { isRlm: boolean; suites: Record<string, string> }) {
  const lines = (isRlm ? text.toLowerCase() : text)
    .split(/\r?\n/)
    .filter((line) => /^[^#]/.test(line))
    .map((line) => line.split(" "));
  const groups: Record<string, string[]> = {};
  const options: { word: string; seats: number; feature?: string; type: string; name: string }[] = [];
  for (const [first = "", ...rest] of lines) {
    const word = first.toUpperCase();
    if (word === "GROUP") groups[rest[0]] = [...(groups[rest[0]] ?? []), ...rest.slice(1)];
    else if (word !== "TIMEOUTALL") {
      const seats = ["MAX", "RESERVE"].includes(word) ? Number(rest.shift()) : 0;
      const feature = word.endsWith("ALL") ? undefined : rest.shift();
      const [type, name] = [rest[0].toUpperCase(), rest[1]];
      if (rest.length !== 2 || (type === "GROUP" && name !== "ALL_GROUPS" && !groups[name]))
        throw new Error(`Bad line: ${first} ${rest}`);
      options.push({ word: word.replace(/ALL$/, ""), seats, feature, type, name });
    }
  }

  const names = ({ type, name }, { user, host }) =>
    type === "GROUP" ? groups[name].includes(user) : name === (type === "USER" ? user : host);

  function isLetIn(checkout) {
    const about = options.filter(({ feature }) =>
      [undefined, checkout.feature, suites[checkout.feature]].includes(feature),
    );
    const [excludes, includes] = ["EXCLUDE", "INCLUDE"].map((wanted) => about.filter(({ word }) => word === wanted));
    const isOn = (list) => list.length === 0 || list.some((line) => names(line, checkout));
    return !excludes.some((line) => names(line, checkout)) && isOn(includes);
  }

  /** Each MAX that counts, with the users whose seats it adds up. */
  function limits(feature, user) {
    const bySubject = new Map();
    const closed = new Set();
    for (const { word, type, name, seats } of options.filter((line) => line.feature === feature)) {
      if (word !== "MAX" || closed.has(type)) continue;
      const isForAll = ["ALL_USERS", "ALL_GROUPS", "*"].includes(name);
      if (isForAll && !isRlm) closed.add(type);
      for (const each of !isForAll ? [name] : type === "USER" ? [user] : Object.keys(groups)) {
        const earlier = bySubject.get(`${type} ${each}`);
        if (earlier && !earlier.isForAll && !isForAll) throw new Error(`Two MAX lines for ${each}`);
        if (!earlier || !isForAll)
          bySubject.set(`${type} ${each}`, { isForAll, seats, users: type === "USER" ? [each] : groups[each] });
      }
    }
    return [...bySubject.values()].filter(({ users }) => users.includes(user));
  }

  return {
    /** A component's checkout is also one of its suite. `held` are the seats that each user has of the feature. */
    serves(checkout: { user: string; host: string; feature: string; seats: number }, held: Record<string, number>) {
      const within = ({ seats, users }) =>
        [...new Set<string>(users)].reduce((sum, user) => sum + (held[user] ?? 0), checkout.seats) <= seats;
      return (
        isLetIn(checkout) &&
        [checkout.feature, suites[checkout.feature]].every(
          (feature) => !feature || limits(feature, checkout.user).every(within),
        )
      );
    },
    /** The seats of a feature that are kept from a user while nothing is checked out. */
    reservedFrom: (checkout) =>
      options
        .filter((line) => line.word === "RESERVE" && line.feature === checkout.feature && !names(line, checkout))
        .reduce((sum, { seats }) => sum + seats, 0),
  };
}
