import type { SeatRequest } from "@usher/engine";
import type { Decided, LiveEvent } from "../state/events.ts";

/** Most of the journal is decisions. Without their field names they are a third shorter, and a commit is quicker. */
type StoredDecision = [
  request: [
    vendor: string,
    feature: string,
    user: string,
    clientHost: string,
    clientAddress: string | null,
    seats: number,
    groups: string[],
    queue: string,
    project: string,
  ],
  decision: Decided["decision"],
  admission: Decided["admission"] | null,
  job: Decided["job"] | null,
  situation:
    | [
        counts: number[],
        userSeatsHeld: number,
        recentRequests: number,
        lastRoundRobin: string | null,
        charged: Readonly<Record<string, number>> | null,
      ]
    | null,
];

function store({ request, decision, admission, job, situation }: Decided): StoredDecision {
  const { vendor, feature, user, clientHost, clientAddress = null, seats, groups, queue, project } = request;
  return [
    [vendor, feature, user, clientHost, clientAddress, seats, groups, queue, project],
    decision,
    admission ?? null,
    job ?? null,
    situation === undefined
      ? null
      : [
          situation.counts,
          situation.userSeatsHeld,
          situation.recentRequests,
          situation.lastRoundRobin ?? null,
          situation.charged ?? null,
        ],
  ];
}

function restore([asked, decision, admission, job, situation]: StoredDecision): Decided {
  const [vendor, feature, user, clientHost, clientAddress, seats, groups, queue, project] = asked;
  const request: SeatRequest = { vendor, feature, user, clientHost, seats, groups, queue, project };
  // A repeated order is compared with this one key for key.
  if (clientAddress !== null) request.clientAddress = clientAddress;
  return {
    type: "decided",
    request,
    decision,
    admission: admission ?? undefined,
    job: job ?? undefined,
    situation:
      situation === null
        ? undefined
        : {
            counts: situation[0],
            userSeatsHeld: situation[1],
            recentRequests: situation[2],
            lastRoundRobin: situation[3] ?? undefined,
            charged: situation[4] ?? undefined,
          },
  };
}

export function encodeEvents(events: readonly LiveEvent[]): string {
  return JSON.stringify(events.map((event) => (event.type === "decided" ? store(event) : event)));
}

export function decodeEvents(text: string): LiveEvent[] {
  const stored: (LiveEvent | StoredDecision)[] = JSON.parse(text);
  return stored.map((event) => (Array.isArray(event) ? restore(event) : event));
}
