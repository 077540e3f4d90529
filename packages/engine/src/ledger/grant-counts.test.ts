import { expect, test } from "vitest";
import { BY_USER, compilePolicy, PoolLedger, reservationSchema } from "../index.ts";
import { is, NOON, pool, request } from "../testing/builders.ts";

test("a user's seats count once when a new reservation is the first to read them", () => {
  const stock = pool([{ total: 10 }]);
  const ledger = new PoolLedger(stock);
  const server = `${stock.servers[0].host}:${stock.servers[0].port}`;
  ledger.hold(request({ user: "bo" }), { server, started: true, outsideSince: NOON });
  const grant = ledger.hold(request({ user: "ana", seats: 2 }), { server, started: true });
  const { vendor, feature } = stock;
  const small = reservationSchema.parse({ id: "small", vendor, feature, seats: 3, when: is("userSeats", "lte", 2) });

  ledger.held.countUnder(compilePolicy({ rules: [], reservations: [small], timeZone: "UTC" }));
  expect(ledger.held.count(BY_USER, "ana")).toBe(2);
  ledger.release(grant, NOON);
  expect(ledger.held.count(BY_USER, "ana")).toBe(0);
});
