export const RULES = "/rules/router-admission";
export const LIC01 = "lic01.example.com:27000";
export const LIC02 = "lic02.example.com:27000";

export const is = (fact: string, value: unknown) => ({ type: "compare", fact, op: "eq", value });
export const ifMatch = (etag: string | null) => ({ "If-Match": etag ?? "" });
export const idsOf = (items: { id: string }[]) => items.map(({ id }) => id);

export function rule(id: string, fields = {}) {
  return {
    id,
    when: { type: "allOf", items: [is("feature", "MATLAB")] },
    then: [{ kind: "Prefer", params: { target: LIC01 } }],
    ...fields,
  };
}

export function reservation(id: string, fields = {}) {
  return { id, vendor: "MLM", feature: "MATLAB", seats: 2, when: is("project", "apollo"), ...fields };
}

export function pool(feature = "MATLAB", total = 10) {
  const servers = ["lic01", "lic02"].map((name) => ({ host: `${name}.example.com`, port: 27000, total }));
  return { vendor: "MLM", feature, servers };
}

export const request = { vendor: "MLM", feature: "MATLAB", user: "ana", clientHost: "n01" };

export function check(id: string, fields = {}) {
  const expect = { outcome: "Admitted", server: LIC01 };
  return { id, expect, start: "2027-03-01T09:00:00Z", pools: [pool()], requests: [request], ...fields };
}

type Named = { id?: string; vendor?: string; feature?: string };

export function put(kind: string, value: Named, version: number | null = null) {
  return { kind, id: value.id ?? `${value.vendor}:${value.feature}`, value, version };
}

export const remove = (kind: string, id: string, version?: number) => ({ kind, id, value: null, version });
