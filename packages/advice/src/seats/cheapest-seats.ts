/**
 * The number of seats in a range with the least cost. It closes in on the best of those tried, by halving the wider
 * gap beside it, which finds the least of a cost that falls and then rises. A tie goes to fewer seats.
 */
export function cheapestSeats(
  cost: (seats: number) => number,
  range: { least: number; most: number },
  tried: Iterable<number>,
): number {
  const { least, most } = range;
  const known = [least, ...tried].filter((seats) => seats >= least && seats <= most).sort((a, b) => a - b);
  let best = known.reduce((cheapest, seats) => (cost(seats) < cost(cheapest) ? seats : cheapest));
  let below = known.findLast((seats) => seats < best) ?? least - 1;
  let above = known.find((seats) => seats > best) ?? most + 1;
  while (above - below > 2) {
    const goesUp = above - best > best - below;
    const next = goesUp ? best + Math.min(Math.floor((above - best) / 2), best + 1) : Math.ceil((below + best) / 2);
    if (goesUp && cost(next) < cost(best)) [below, best] = [best, next];
    else if (goesUp) above = next;
    else if (cost(next) <= cost(best)) [above, best] = [best, next];
    else below = next;
  }
  return best;
}
