import { LIMITS } from "@usher/engine";
import { eachLine, isReadable, MAX_RECORD_LENGTH } from "../lines.ts";
import { SECOND } from "../time/wall-time.ts";
import { AN_INSTANT } from "./demands.ts";
import { type HistoryRequest, UNKNOWN } from "./history.ts";
import { type JobSize, parseLsfRequirement } from "./lsf-requirement.ts";
import type { Reading } from "./reading.ts";
import type { PoolSeats } from "./recorded-job.ts";

const QUOTED = '[^"]*(?:""[^"]*)*';
const text = `"${QUOTED}" `;
const keptText = `"(${QUOTED})" `;
const number = "[-+\\d.e]+ ";
const keptNumber = "(\\d{1,10}) ";

/** The end, jobId, numProcessors, submitTime, beginTime, startTime, userName, queue, resReq and fromHost. */
const HEAD = new RegExp(
  `"JOB_FINISH" ${text}${keptNumber}${keptNumber}${number}${number}${keptNumber}${keptNumber}${keptNumber}${number}` +
    `${keptNumber}${keptText}${keptText}${keptText}${text}${text}${keptText}(?:${text}){5}`,
  "y",
);
const HOST_COUNT = /(\d{1,6}) /y;
/** After the hosts: projectName and, where the record goes on, the index within an array. */
const TAIL = new RegExp(
  `${number}${number}${text}${text}(?:${number}){19}${text}"(${QUOTED})"(?: ${number}${number}${text}${text}(\\d{1,10}))?`,
  "y",
);
/** Where effectiveResReq stands varies by version, but it follows runLimit and options3, in either order, and avgMem. */
const EFFECTIVE = new RegExp(
  ` (-?\\d{1,10}) (-?\\d{1,10}) -?\\d{1,20} "((?:\\d+\\*\\{ ?)?(?:select|order|rusage)\\[${QUOTED})"`,
  "g",
);

/** What LSF itself lets a job reserve, and the words that qualify an amount. */
const BUILT_IN =
  /^(?:mem|swa?p|tmp|ut|pg|io|ls|it|r15s|r1m|r15m|slots|ncpus|cpu|n?gpus?(?:_\w+)?|nmics|duration|decay|threshold|)$/i;
const MOST_CACHED = 10_000;
const LATEST = Date.UTC(2070, 0);
const LONGEST_REQUIREMENT = 4_096;

function matchAt(pattern: RegExp, line: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(line);
}

/** Passes over a count and that many host names. Gives where they end, or -1. */
function readHosts(line: string, from: number, hosts?: Set<string>): number {
  const count = from < 0 ? null : matchAt(HOST_COUNT, line, from);
  let at = count ? HOST_COUNT.lastIndex : -1;
  for (let left = Number(count?.[1] ?? 0); left > 0; left--) {
    const end = line[at] === '"' ? line.indexOf('" ', at + 1) : -1;
    if (end < 0) return -1;
    hosts?.add(line.slice(at + 1, end));
    at = end + 2;
  }
  return at;
}

/** A run limit is whole minutes, which the flags beside it are not. */
function runLimitMs(effective: RegExpExecArray | null): number | undefined {
  const seconds = [Number(effective?.[2]), Number(effective?.[1])].find((value) => value > 0 && value % 60 === 0);
  return seconds && Math.min(seconds * SECOND, LIMITS.spanMs);
}

/** Of alternatives, the first: the record does not say which the job got, unless its effective requirement does. */
function licencesIn(requirement: string, size: JobSize, { licences }: Reading): PoolSeats[] {
  const [demands = []] = parseLsfRequirement(requirement.slice(0, LONGEST_REQUIREMENT), size);
  return licences.seats(demands.filter(({ name }) => !BUILT_IN.test(name) && isReadable(name)));
}

/** Nothing marks a resource as a licence. Where some are known pools, the rest are taken to be something else. */
function dropOtherResources(lists: PoolSeats[][], { licences, warnings }: Reading): void {
  const isPool = ({ vendor }: PoolSeats): boolean => vendor !== UNKNOWN;
  if (!lists.some((list) => list.some(isPool))) return;
  const dropped = new Set<string>();
  for (const list of lists) {
    for (const licence of list.splice(0)) {
      if (isPool(licence)) list.push(licence);
      else dropped.add(licence.feature);
    }
  }
  licences.unknown = licences.unknown.filter((name) => !dropped.has(name));
  if (dropped.size > 0) warnings.add("NotLicences", warnings.wording.notLicences([...dropped]));
}

/** Reads LSF's `lsb.acct`: one request for each licence that a finished job reserved. */
export function readLsbAcct(reading: Reading): void {
  const { warnings, demands, jobs } = reading;
  const cache = new Map<string, PoolSeats[]>();
  const lists: PoolSeats[][] = [];
  const name = (quoted = ""): string => demands.name(quoted.includes('"') ? quoted.replaceAll('""', '"') : quoted);
  for (const fact of ["clientHost", "queue", "project"] as const) reading.facts.add(fact);

  function readJob(line: string): boolean {
    const head = line.length > MAX_RECORD_LENGTH ? null : matchAt(HEAD, line, 0);
    if (!head) return false;
    const hostsAt = readHosts(line, HEAD.lastIndex);
    const hosts = new Set<string>();
    const tailAt = readHosts(line, hostsAt, hosts);
    const tail = tailAt < 0 ? null : matchAt(TAIL, line, tailAt);
    if (!tail) return false;
    const effective = matchAt(EFFECTIVE, line, TAIL.lastIndex);
    const requirement = (effective?.[3]?.includes("rusage") ? effective[3] : head[9]) ?? "";

    let licences = cache.get(requirement);
    if (!licences) {
      licences = licencesIn(requirement, { tasks: Number(head[3]) || 1, hosts: hosts.size || 1 }, reading);
      lists.push(licences);
      // An amount for each task or host depends on the job's size.
      if (cache.size < MOST_CACHED && !requirement.includes("/")) cache.set(requirement, licences);
    }
    if (licences.length === 0) return true;

    const ended = Number(head[1]) * SECOND;
    const started = Number(head[6]) * SECOND;
    const notBefore = Math.max(Number(head[4]), Number(head[5])) * SECOND;
    const eligible = started > 0 ? Math.min(notBefore, started) : notBefore;
    const request: HistoryRequest = {
      atMs: eligible,
      vendor: "",
      feature: "",
      user: name(head[7]),
      clientHost: name(head[10]) || UNKNOWN,
      seats: 0,
      durationMs: started > 0 ? Math.max(AN_INSTANT, ended - started) : AN_INSTANT,
      queue: name(head[8]),
      project: name(tail[1]),
      job: undefined,
      timeLimitMs: runLimitMs(effective),
      recordedWaitMs: started > 0 ? started - eligible : undefined,
      giveUpMs: started > 0 ? undefined : Math.max(0, ended - eligible),
    };
    const names = `${request.user}${request.clientHost}${request.queue}${request.project}`;
    if (request.user === "" || eligible === 0 || ended < started || ended > LATEST || eligible > LATEST) return false;
    if (!isReadable(names)) return false;
    for (const host of hosts) reading.nodes.add(host.slice(host.indexOf("*") + 1));
    const id = Number(tail[2] ?? 0) > 0 ? `${head[2]}[${tail[2]}]` : (head[2] ?? "");
    // A job that is run again has a record for each run.
    jobs.add({ request, licences, state: started > 0 ? "ended" : ended < eligible ? "held" : "cancelled" }, id, ended);
    return true;
  }

  eachLine(reading.text, (line, lineNumber, offset) => {
    reading.reached(offset);
    const isUnderstood = line.startsWith('"JOB_FINISH" ') ? readJob(line) : /^(?:"[A-Z_\d]+" "|#)/.test(line);
    if (!isUnderstood) warnings.notUnderstood(lineNumber, line);
  });
  dropOtherResources(lists, reading);
}
