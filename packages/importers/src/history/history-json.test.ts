import { expect, it } from "vitest";
import { read } from "../testing/histories.ts";
import { historyJson } from "./history-json.ts";

it.each([1, 500, 1201])("writes a history of %i requests as JSON", (count) => {
  const history = read(`time,feature,user\n${"2027-03-01,solver,ana\n".repeat(count)}`);
  expect(JSON.parse([...historyJson(history)].join(""))).toEqual(history);
});
