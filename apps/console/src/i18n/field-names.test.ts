import { expect, it } from "vitest";
import { describePath } from "./field-names.ts";

it.each([
  ["pools.3.servers.0.total", "en", "Pool 4 › Server 1 › Total seats"],
  ["pools.3.servers.0.total", "ja", "プール 4 › サーバー 1 › 総シート数"],
  ["edits.0.value.when.items.1.value", "en", "Change 1 › Condition 2 › Value"],
  ["then.0.params.maxHoldMs", "en", "Action 1 › Max hold"],
  ["constructor", "en", "Constructor"],
  ["", "en", ""],
])("words %j in %s", (path, locale, words) => {
  expect(describePath(path, locale)).toBe(words);
});
