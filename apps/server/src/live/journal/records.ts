import { isAnswer, type LiveEvent } from "../state/events.ts";
import { ANSWER } from "./answer-tuple.ts";

/** Of the journal's events and the snapshot's records. A change of shape raises it. */
const RECORD_VERSION = 4;
/** It differs only in that its answers are objects. The store's migrations convert anything older. */
const OLDEST_VERSION = 3;

export function encodeRecords(records: readonly unknown[]): string {
  return JSON.stringify({ version: RECORD_VERSION, records });
}

/** Refuses any other version, which an instance meets only if a newer one has upgraded the store under it. */
export function decodeRecords<Record>(text: string): Record[] {
  const { version, records }: { version: number; records: Record[] } = JSON.parse(text);
  if (version !== RECORD_VERSION && version !== OLDEST_VERSION) {
    throw new Error(`The admission journal has version ${version}, and this Usher reads ${RECORD_VERSION}.`);
  }
  return records;
}

export function encodeEvents(events: readonly LiveEvent[]): string {
  return encodeRecords(events.map((event) => (isAnswer(event) ? ANSWER.encode(event) : event)));
}

export function decodeEvents(text: string): LiveEvent[] {
  return decodeRecords<LiveEvent | unknown[]>(text).map((event) =>
    Array.isArray(event) ? ANSWER.decode(event) : event,
  );
}
