import {
  type CheckInput,
  type Compare,
  type Condition,
  checksSchema,
  DOCUMENT_KINDS,
  type DocumentKind,
  documentId,
  documentsIn,
  type PolicyDocument,
  type PolicySet,
  type Pool,
  poolsSchema,
  type ReservationInput,
  type RuleInput,
  reservationsSchema,
  rulesSchema,
} from "@usher/engine";
import { findDocument, type WritePlan } from "./changes.ts";
import { isSameDocument } from "./fingerprint.ts";
import { type SavedPolicy, savedVersion } from "./policy-state.ts";

export const SAMPLE_VENDOR = "sample";

/** Seats issued and in use on lic01 and lic02, which are prepaid, and on lic03, which is metered. */
const SEATS = [
  { feature: "MATLAB", totals: [40, 30, 100], consumed: [12, 8, 0], price: 1.5, yearlyPrice: 940 },
  { feature: "Simulink", totals: [12, 8, 30], consumed: [3, 2, 0], price: 2.25, yearlyPrice: 1400 },
  { feature: "solver", totals: [16, 16, 16], consumed: [4, 2, 0], price: 4, yearlyPrice: 5200 },
];

const SAMPLE_POOLS: Pool[] = poolsSchema.parse(
  SEATS.map(({ feature, totals, consumed, price, yearlyPrice }) => ({
    vendor: SAMPLE_VENDOR,
    feature,
    servers: totals.map((total, index) => ({
      host: `lic0${index + 1}.example.com`,
      port: 27000,
      total,
      consumed: consumed[index],
      ...(index === 2
        ? { costPerSeatHour: price }
        : { pricePerSeatYear: yearlyPrice, expiries: [{ date: "2030-06-30" }] }),
    })),
  })),
);

const IS_SAMPLE_VENDOR: Compare = { type: "compare", fact: "vendor", op: "eq", value: SAMPLE_VENDOR };

function forFeature(feature: string, ...others: Omit<Compare, "type">[]): Condition {
  const isFeature: Compare = { type: "compare", fact: "feature", op: "eq", value: feature };
  return {
    type: "allOf",
    items: [IS_SAMPLE_VENDOR, isFeature, ...others.map((other): Compare => ({ type: "compare", ...other }))],
  };
}

// MATLAB has no rule, so its jobs spill onto the metered server until the newcomer writes one.
const rules: RuleInput[] = [
  {
    id: "sample-no-login-nodes",
    description: "Solver jobs belong on compute nodes.",
    when: forFeature("solver", { fact: "clientHost", op: "matches", value: "login*" }),
    then: [{ kind: "Deny", params: { reason: "Run the solver on a compute node" } }],
    priority: 10,
  },
  {
    id: "sample-user-cap",
    description: "Nobody holds more than 8 solver seats. Their further jobs wait.",
    when: forFeature("solver"),
    then: [{ kind: "Limit", params: { seats: 8, per: "user" } }],
  },
  {
    id: "sample-pace-regressions",
    description: "A regression run starts many jobs at once, which can swamp a licence server.",
    when: forFeature("Simulink", { fact: "queue", op: "eq", value: "regression" }),
    then: [{ kind: "Throttle", params: { maxPerSecond: 5, maxHoldSeconds: 10 } }],
  },
  {
    id: "sample-shed-load",
    description: "One rule protects every server of the pool.",
    when: forFeature("Simulink", { fact: "serverSaturationPct", op: "gte", value: 95 }),
    then: [{ kind: "KeepOff", params: { target: "@candidate" } }],
  },
];

const reservation: ReservationInput = {
  id: "sample-apollo",
  description: "The apollo project can always start a simulation.",
  vendor: SAMPLE_VENDOR,
  feature: "Simulink",
  seats: 4,
  when: { type: "allOf", items: [{ type: "compare", fact: "project", op: "eq", value: "apollo" }] },
};

const check: CheckInput = {
  id: "sample-login-node-is-denied",
  description: "Disable sample-no-login-nodes to see this check stop the change.",
  expect: { outcome: "PolicyDenied" },
  start: "2027-03-01T09:00:00Z",
  pools: SAMPLE_POOLS.filter(({ feature }) => feature === "solver"),
  requests: [{ vendor: SAMPLE_VENDOR, feature: "solver", user: "ana", clientHost: "login1" }],
};

export const SAMPLES: PolicySet = {
  rules: rulesSchema.parse(rules),
  reservations: reservationsSchema.parse([reservation]),
  lists: [],
  pools: SAMPLE_POOLS,
  checks: checksSchema.parse([check]),
};

/** Whether it has a sample's id. A pool that does is made up, edited or not. */
export function isSample(kind: DocumentKind, document: PolicyDocument): boolean {
  return findDocument(SAMPLES, kind, documentId(document)) !== null;
}

/** A sample that someone has edited is theirs, and outlives the others. */
export function isUneditedSample(saved: SavedPolicy, kind: DocumentKind, id: string): boolean {
  const sample = findDocument(SAMPLES, kind, id);
  const document = sample && findDocument(saved, kind, id);
  // The samples of another version of Usher may differ, but are always a store's first revision.
  const isAsAdded = savedVersion(saved, { kind, id }) === 1 && JSON.stringify(document).includes(`"${SAMPLE_VENDOR}"`);
  return document !== null && (isSameDocument(document, sample) || isAsAdded);
}

export function removingSamples(saved: SavedPolicy): WritePlan {
  const names = DOCUMENT_KINDS.flatMap((kind) =>
    documentsIn(SAMPLES, kind).map((each) => ({ kind, id: documentId(each) })),
  );
  return {
    edits: names.filter(({ kind, id }) => isUneditedSample(saved, kind, id)).map((name) => ({ ...name, value: null })),
  };
}
