import { seatRequestSchema } from "@usher/engine";
import { expect, test } from "vitest";
import { decodeEvents, encodeEvents } from "./event-codec.ts";

const least = seatRequestSchema.parse({ vendor: "MLM", feature: "MATLAB", user: "安奈", clientHost: "login1" });
const whole = { ...least, clientAddress: "10.0.0.7", seats: 3, groups: ["cad"], queue: "long", project: "apollo" };

test("every field of a request and of its decision comes back, among other events", () => {
  expect(Object.keys(whole).sort()).toEqual(Object.keys(seatRequestSchema.shape).sort());
  const events = [
    {
      type: "decided",
      request: whole,
      job: { scheduler: "slurm-main", id: "7", attempt: 1 },
      decision: { outcome: "Admitted", server: "lic1:27000", method: "RoundRobin", reservationId: "apollo" },
      situation: {
        counts: [10, 2, 1, 1],
        userSeatsHeld: 2,
        recentRequests: 5,
        lastRoundRobin: "lic2:27000",
        charged: { apollo: 1 },
      },
      admission: { id: "a", key: "k", index: 1, of: 2 },
    },
    { type: "released", id: "a", cause: "caller" },
  ];
  expect(decodeEvents(encodeEvents(events))).toStrictEqual(events);
});

test("what was left out stays out", () => {
  const event = { type: "decided", request: least, decision: { outcome: "UnknownPool" } };
  const [decoded] = decodeEvents(encodeEvents([event]));
  expect(decoded).toEqual(event);
  expect(decoded.request).toStrictEqual(least);
});
