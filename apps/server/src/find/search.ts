import { addressAsIn, addressOf, type PoolName, poolLabel, type SeatRequest } from "@usher/engine";
import { inSteps } from "../live/polls/in-steps.ts";
import type { Scheduler } from "../live/schedulers/agent-reports.ts";
import type { LiveState } from "../live/state/live-state.ts";
import { serverKey } from "../live/state/observation.ts";
import type { PolicyState } from "../policy/policy-state.ts";
import { type Matches, Shortlist } from "./shortlist.ts";
import { visitNamedUsers } from "./user-rules.ts";

interface Described {
  id: string;
  description?: string;
}

interface FoundJob {
  scheduler: string;
  id: string;
  user: string;
}

export interface Found {
  pools: Matches<PoolName>;
  users: Matches<string>;
  jobs: Matches<FoundJob>;
  rules: Matches<Described>;
  reservations: Matches<Described>;
  lists: Matches<Described>;
  /** As `host:port`. */
  servers: Matches<string>;
}

interface Searched {
  saved: PolicyState;
  state: LiveState;
  schedulers: readonly Scheduler[];
  /** Without it, an outside checkout makes nobody findable. */
  recordNames: boolean;
}

const SHOWN = 5;

function* findDocuments(documents: readonly Described[], search: string): Generator<void, Matches<Described>> {
  const found = new Shortlist<Described>(search, SHOWN);
  yield* inSteps(documents, ({ id, description }) => found.offer({ id, description }, id, description));
  return found.matches();
}

function* findInInventory(
  { pools: all }: PolicyState,
  search: string,
): Generator<void, Pick<Found, "pools" | "servers">> {
  const pools = new Shortlist<PoolName>(search, SHOWN);
  const servers = new Shortlist<string>(search, SHOWN);
  yield* inSteps(all, (pool) => {
    const { vendor, feature } = pool;
    const label = poolLabel(pool);
    pools.offer({ vendor, feature }, search.includes(":") ? label : feature, label, label);
    for (const server of pool.servers)
      servers.offer(addressOf(server), addressAsIn(search, server), "", serverKey(server));
  });
  return { pools: pools.matches(), servers: servers.matches() };
}

/** Those who hold or wait now come before those whom a rule only names. The history is never read. */
function* findPeople(searched: Searched, search: string): Generator<void, Pick<Found, "users" | "jobs">> {
  const { saved, state, schedulers, recordNames } = searched;
  const users = new Shortlist<string>(search, SHOWN);
  const jobs = new Shortlist<FoundJob>(search, SHOWN);
  const offerUser = (user: string): void => users.offer(user, user);
  function offerJob(requests: readonly SeatRequest[], scheduler?: string, id?: string): void {
    const { user } = requests[0] as SeatRequest;
    offerUser(user);
    if (scheduler !== undefined && id !== undefined) jobs.offer({ scheduler, id, user }, id, "", `${scheduler} ${id}`);
  }

  yield* inSteps(state.engine.jobs.values(), ({ spec, data: { schedulerJob } }) =>
    offerJob(spec.requests, schedulerJob?.scheduler, schedulerJob?.id),
  );
  for (const { name, listing } of schedulers)
    yield* inSteps(listing.jobs, ({ id, requests }) => offerJob(requests, name, id));
  if (recordNames) yield* inSteps(outsideUsers(state), offerUser);
  yield* visitNamedUsers(saved, offerUser);
  return { users: users.matches(), jobs: jobs.matches() };
}

function* outsideUsers({ polls }: LiveState): Generator<string> {
  for (const { servers } of polls.values())
    for (const { checkouts } of servers.values()) for (const { request } of checkouts.values()) yield request.user;
}

/** One pass over every name, in steps, so that admissions go on and no index has to be kept up on their path. */
export function* findAnything(searched: Searched, search: string): Generator<void, Found> {
  const { saved } = searched;
  return {
    ...(yield* findInInventory(saved, search)),
    ...(yield* findPeople(searched, search)),
    rules: yield* findDocuments(saved.policy.rules, search),
    reservations: yield* findDocuments(saved.reservations, search),
    lists: yield* findDocuments(saved.lists, search),
  };
}
