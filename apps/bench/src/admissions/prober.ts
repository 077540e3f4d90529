import { callApi, TEST_TOKENS } from "@usher/server/testing/call-api.ts";
import { makeRequests } from "../workloads.ts";

// Asks for seats and gives them back, one call after another, in a process that has nothing else to do. Its argument is
// the server's URL. Each message from its parent is answered with the times of the admissions since the last.
const url = `${process.argv[2]}/api/v1/admissions`;
const token = TEST_TOKENS.admin;
const requests = makeRequests(1000);
let times: number[] = [];
let isAsked = false;
process.on("message", () => {
  isAsked = true;
});
process.on("disconnect", () => process.exit());

for (let index = 0; ; index++) {
  let start = performance.now();
  const { status, body } = await callApi("POST", url, { token, body: requests[index % requests.length] });
  times.push(performance.now() - start);
  if (status === 201) {
    start = performance.now();
    await callApi("DELETE", `${url}/${body.id}`, { token });
    times.push(performance.now() - start);
  } else if (![403, 409, 503].includes(status)) throw new Error(`An admission was answered ${status}.`);
  if (!isAsked) continue;
  process.send?.(times);
  [times, isAsked] = [[], false];
}
