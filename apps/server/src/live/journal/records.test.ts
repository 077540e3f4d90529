import { expect, it } from "vitest";
import type { LiveEvent } from "../state/events.ts";
import { decodeEvents, encodeEvents } from "./records.ts";

const request = {
  vendor: "MLM",
  feature: "MATLAB",
  user: "ana",
  clientHost: "n1",
  seats: 2,
  groups: [],
  queue: "",
  project: "",
};
const events: LiveEvent[] = [
  {
    type: "refused",
    job: { id: "j", requests: [request], waits: false, priority: 0, askedAt: 5, timeLimitMs: undefined },
    verdicts: [
      {
        index: 0,
        decision: { outcome: "NoCapacity", matchedRuleIds: ["r"], cause: "full" },
        situation: { counts: [1, 0, 0, 1], userSeatsHeld: 0, recentRequests: 3 },
        serverId: undefined,
      },
    ],
    key: "k",
  },
  { type: "heard", id: "j" },
];
const STORED =
  '{"version":4,"records":[["refused",["j",[["MLM","MATLAB","ana","n1",2,[],"",""]],false,0,5],' +
  '[[0,["NoCapacity",["r"],null,null,null,null,null,null,"full"],[[1,0,0,1],0,3]]],null,null,"k"],{"type":"heard","id":"j"}]}';

it("keeps each field of an answer in its stored place", () => {
  expect(encodeEvents(events)).toBe(STORED);
  expect(decodeEvents(STORED)).toEqual(events);
});

it("adds no field to a request, which a repeated order is compared with", () => {
  const [answer] = decodeEvents(STORED);
  expect(answer?.type === "refused" && answer.job.requests).toStrictEqual([request]);
});

it("reads version 3, and refuses a newer one", () => {
  expect(decodeEvents(JSON.stringify({ version: 3, records: events }))).toEqual(events);
  expect(() => decodeEvents('{"version":5,"records":[]}')).toThrow("version 5");
});
