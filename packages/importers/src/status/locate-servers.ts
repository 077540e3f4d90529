import { addressOf, hostSchema, LIMITS } from "@usher/engine";
import type { Warnings } from "../warnings.ts";
import { usualPort } from "./managers/table.ts";
import type { ReportedFeature, ReportedServer } from "./report.ts";
import { parseServerAddress, type ServerAddress, ServerIndex } from "./same-server.ts";

/** Stands for the host of a report that names none. The `.invalid` domain never resolves. */
export const UNKNOWN_HOST = "unknown.invalid";

export interface LocatedServer extends ReportedServer {
  host: string;
  port: number;
}

function locate(section: ReportedServer, warnings: Warnings, given: ServerAddress | undefined): LocatedServer {
  const named = hostSchema.safeParse(section.host).data;
  const host = named ?? given?.host ?? UNKNOWN_HOST;
  const port = section.port ?? given?.port ?? usualPort(section.manager);
  const { wording } = warnings;
  const { licenceFile } = section;
  warnings.file = licenceFile?.name ?? "";
  const unnamed = licenceFile && (licenceFile.hasServerLine ? wording.thisHost : wording.noServerLine);
  if (!given && !named) warnings.add("UnknownServer", unnamed ?? wording.unknownServer);
  else if (!given && !section.port) warnings.add("UnknownPort", wording.unknownPort(host, port));
  warnings.file = "";
  return { ...section, host, port, triad: section.triad?.every(parseServerAddress) ? section.triad : undefined };
}

function distinctFeatures(server: LocatedServer, warnings: Warnings): ReportedFeature[] {
  const features = new Map<string, ReportedFeature>();
  for (const entry of server.features) {
    const { vendor, feature, total, used } = entry;
    const key = `${vendor} ${feature}`;
    if (features.has(key))
      warnings.add("RepeatedFeature", warnings.wording.repeatedFeature(feature, addressOf(server)));
    features.set(key, { ...entry, total: Math.min(total, LIMITS.seats), used: Math.min(used, LIMITS.seats) });
  }
  return [...features.values()];
}

/** A status report's counts stand. Licences add the dates, the draws, the vendors that it leaves open, and the features that it lacks. */
function addLicences(server: LocatedServer, licensed: readonly ReportedFeature[]): void {
  const reported = new Map(server.features.map((entry) => [`${entry.vendor} ${entry.feature}`, entry]));
  for (const licence of licensed) {
    const entry = reported.get(`${licence.vendor} ${licence.feature}`) ?? reported.get(`null ${licence.feature}`);
    if (!entry || (entry.vendor ?? licence.vendor) !== licence.vendor) server.features.push(licence);
    else {
      Object.assign(entry, { vendor: licence.vendor, expiries: licence.expiries, draws: licence.draws });
      if (licence.draws && licence.state === "uncounted") entry.state = "uncounted";
    }
  }
}

/** Gives each server an address, and joins the sections that are about the same one. The newest report counts. */
export function locateServers(sections: ReportedServer[], warnings: Warnings, given?: ServerAddress): LocatedServer[] {
  const servers: LocatedServer[] = [];
  const index = new ServerIndex<LocatedServer>();
  for (const section of sections.toSorted((a, b) => b.source.localeCompare(a.source))) {
    const server = locate(section, warnings, given);
    const earlier = index.find(server);
    if (!earlier) {
      index.add(server);
      servers.push(server);
    } else if (section.source !== earlier.source) addLicences(earlier, server.features);
    else if ((section.reportedAt ?? Number.POSITIVE_INFINITY) < (earlier.reportedAt ?? 0)) {
      earlier.features = server.features.concat(earlier.features);
    } else if (section.host !== undefined || section.features.length > 0) {
      Object.assign(earlier, { problem: server.problem, downVendors: server.downVendors });
      earlier.reportedAt = server.reportedAt ?? earlier.reportedAt;
      for (const feature of server.features) earlier.features.push(feature);
    }
  }
  return servers.map((server) => ({ ...server, features: distinctFeatures(server, warnings) }));
}
