import { expect, test } from "vitest";
import { describeReservation, describeRule, serverNamer } from "../index.ts";
import {
  allOf,
  anyOf,
  cascade,
  deny,
  is,
  keepOff,
  not,
  prefer,
  roundRobin,
  sendTo,
  throttle,
} from "../testing/builders.ts";

const lic = (n) => `lic0${n}.example.com:27000`;

test.each([
  [
    allOf(is("feature", "eq", "MATLAB")),
    [cascade({ target: lic(1), maxUsagePct: 80 }, lic(2), lic(3))],
    "When feature is MATLAB, fill lic01 to 80%, then lic02, then lic03.",
    "フィーチャーがMATLABの場合、まずlic01を80%まで使い、次にlic02を、その次にlic03を使います。",
  ],
  [
    allOf(),
    [roundRobin()],
    "For every request, take the servers in turn.",
    "すべてのリクエストについて、サーバーを順番に使います。",
  ],
  [
    allOf(is("feature", "eq", "sim"), not(is("user", "in", ["ana", "bo"]))),
    [deny("Ask first")],
    "When feature is sim and user is none of ana, bo, deny the request, saying “Ask first”.",
    "フィーチャーがsimで、かつユーザーがana、boのいずれでもない場合、「Ask first」と伝えて拒否します。",
  ],
  [
    is("serverSaturationPct", "gte", 95),
    [keepOff("@candidate")],
    "When server saturation is at least 95%, keep off the server that matched.",
    "サーバーの使用率が95%以上の場合、条件に一致したサーバーを除外します。",
  ],
  [
    allOf(
      is("userGroups", "containsAny", ["eda"]),
      anyOf(is("dayOfWeek", "eq", "Sat"), is("timeOfDay", "between", ["18:00", "08:00"])),
    ),
    [prefer(lic(1)), keepOff(lic(2))],
    "When user groups include eda and (day of week is Sat or time of day is between 18:00 and 08:00), prefer lic01 and keep off lic02.",
    "ユーザーのグループがedaを含み、かつ（曜日が土曜であるか、時刻が18:00から08:00の間である）場合、lic01を優先します。また、lic02を除外します。",
  ],
  [
    not(is("poolFreeSeats", "gt", 2), is("serverHealthy", "eq", true)),
    [throttle({ maxPerSecond: 1 })],
    "When pool free seats are at most 2 and server is not healthy, start at most 1 job a second, holding each for up to 5 s.",
    "プールの空きシート数が2以下で、かつサーバーが正常ではない場合、開始を毎秒1件までに抑え、超えた分は最大5秒待たせます。",
  ],
])("rule %# reads as a sentence in both languages", (when, then, english, japanese) => {
  expect([describeRule({ when, then }), describeRule({ when, then }, "ja")]).toEqual([english, japanese]);
});

test("a half-written rule shows what is missing", () => {
  expect(describeRule({ when: allOf(is("user", "eq", undefined), anyOf()), then: [sendTo("")] })).toBe(
    "When user is … and …, send only to …",
  );
});

test("a long rule says how much it leaves out", () => {
  const when = anyOf(...Array.from({ length: 2_000 }, (_, index) => is("user", "eq", `u${index}`)));
  expect(describeRule({ when, then: [deny()] })).toMatch(/user is u23 or 1,976 more conditions, deny the request\.$/);
});

test("a server's name is shortened only as far as it stays its own", () => {
  const name = serverNamer(["a.x.com:1", "b.x.com:1", "b.x.com:2", "c.x.com:1", "c.y.com:1", "10.0.0.1:1"]);
  const targets = ["a.x.com:1", "a.x.com:9", "a.typo.com:1", "b.x.com:2", "c.y.com:1", "10.0.0.1:1"];
  expect(targets.map(name)).toEqual(["a", "a:9", "a.typo.com:1", "b:2", "c.y.com:1", "10.0.0.1"]);
});

test("a reservation reads as a sentence in both languages", () => {
  const reservation = {
    vendor: "MLM",
    feature: "MATLAB",
    seats: 4,
    when: is("project", "eq", "apollo"),
    during: is("dayOfWeek", "ne", "Sun"),
  };
  expect(describeReservation(reservation)).toBe(
    "Hold 4 seats of MLM:MATLAB for requests where project is apollo, while day of week is not Sun.",
  );
  expect(describeReservation(reservation, "ja")).toBe(
    "曜日が日曜以外のとき、プロジェクトがapolloのリクエストのために、MLM:MATLABを4シート確保します。",
  );
});
