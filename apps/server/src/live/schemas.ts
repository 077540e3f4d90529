import { boundedList, nameSchema, OUTCOMES, queueingShape, seatRequestSchema, textSchema } from "@usher/engine";
import { z } from "zod";
import { DECISION_ID } from "../history/decisions.ts";
import { grantedSchema } from "./operations/granted.ts";

export const MAX_REQUESTS_IN_JOB = 256;
const MAX_HOSTS = 20_000;
const MAX_RUNNING_JOBS = 1_000_000;
const MAX_LEASE_SECONDS = 366 * 86_400;

export const attemptSchema = z.int().min(0).default(0).describe("Higher after each requeue");
export const requestsSchema = boundedList(seatRequestSchema, { min: 1, max: MAX_REQUESTS_IN_JOB });
export const hostsSchema = boundedList(nameSchema, { max: MAX_HOSTS })
  .optional()
  .describe("Where the job runs, to match its checkouts: each node's name, and its host name if that differs");
export const schedulerPath = z.object({ name: nameSchema });

const jobSchema = z.strictObject({
  scheduler: nameSchema.describe("Tells one cluster's job ids from another's"),
  id: nameSchema,
  attempt: attemptSchema,
});

/** A whole number in a query. */
const counted = (min: number, max: number): z.ZodType<number, string> =>
  z.string().min(1).transform(Number).pipe(z.int().min(min).max(max));

const orderShape = {
  job: jobSchema.optional(),
  wait: z.boolean().optional().describe("Join the queue if there is no seat. It needs a job or an Idempotency-Key"),
  ...queueingShape,
};

// Compiled, because zod's interpreter would cost as much as the decision.
export const admissionSchema = z.compile(seatRequestSchema.extend(orderShape));

export const batchSchema = z.strictObject({
  requests: requestsSchema,
  ...orderShape,
});

export const dispatchSchema = z.strictObject({
  hosts: hostsSchema,
  leaseSeconds: z
    .int()
    .min(1)
    .max(MAX_LEASE_SECONDS)
    .optional()
    .describe("Release the seats unless the dispatch is repeated this often"),
});

export const resolveSchema = z.strictObject({ names: boundedList(nameSchema, { max: MAX_REQUESTS_IN_JOB }) });
export const reconcileSchema = z.strictObject({ running: boundedList(z.string(), { max: MAX_RUNNING_JOBS }) });
export const attemptQuery = z.strictObject({ attempt: counted(0, Number.MAX_SAFE_INTEGER).optional() });
export const grantedListSchema = z.object({ admissions: z.array(grantedSchema) });

export const listQuery = z.strictObject({ search: textSchema.default(""), limit: counted(1, 1000).default(50) });

export const poolsQuery = listQuery.extend({
  pool: z.string().optional().describe("Only this vendor:feature, and then the pools that it draws on"),
});

const whose = {
  user: z.string().optional().describe("A user's whole name"),
  job: z.string().optional().describe("A job's whole id in its scheduler"),
};

export const holdersQuery = listQuery.extend({
  ...whose,
  pool: z.string().optional(),
  server: z.string().optional(),
  only: z
    .enum(["strays", "admitted"])
    .optional()
    .describe("Overdrawn and undeclared checkouts alone, or admissions alone"),
});
export const queueQuery = listQuery.extend({ ...whose, pool: z.string().optional() });
export const historyQuery = z.strictObject({
  span: z.enum(["day", "month"]).default("day"),
  pool: z.string().optional().describe("vendor:feature; the whole site if left out"),
});
export const decisionsQuery = listQuery.extend({
  outcome: z.enum([...OUTCOMES, "Released"]).optional(),
  before: z.string().regex(DECISION_ID).optional(),
});
