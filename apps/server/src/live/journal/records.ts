/** Of the journal's events and the snapshot's records. A change of shape raises it, with a migration of the store. */
const RECORD_VERSION = 3;

export function encodeRecords(records: readonly object[]): string {
  return JSON.stringify({ version: RECORD_VERSION, records });
}

/** Refuses another version, which an instance meets only if a newer one has upgraded the store under it. */
export function decodeRecords<Record>(text: string): Record[] {
  const { version, records }: { version: number; records: Record[] } = JSON.parse(text);
  if (version !== RECORD_VERSION) {
    throw new Error(`The admission journal has version ${version}, and this Usher reads ${RECORD_VERSION}.`);
  }
  return records;
}
