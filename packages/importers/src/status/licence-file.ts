import { type Draw, LIMITS, type LicenceManager } from "@usher/engine";
import { isReadable, MAX_RECORD_LENGTH } from "../lines.ts";
import { speller } from "../spellings.ts";
import type { Warnings } from "../warnings.ts";
import { parseExpiry } from "./expiries.ts";
import { eachLicenceStatement } from "./licence-statements.ts";
import { type Licence, sumLicences } from "./licences.ts";
import { usualPort } from "./managers/table.ts";
import { emptyServer, portNumber, type ReportedServer } from "./report.ts";
import type { ServerAddress } from "./same-server.ts";

const LICENCE = /^(FEATURE|INCREMENT|LICENSE)\s+(\S+)\s+(\S+)\s+\S+\s+(\S+)\s+(\S+)(.*)/i;
const SERVER = /^(SERVER|HOST)\s+(\S+)(?:\s+("[^"]*"|\S+)(?:\s+(\d+)\b)?)?/i;
const PACKAGE = /^PACKAGE\s+(\S+)\s+(\S+)\s/i;
const NO_SEATS = /^(?:VENDOR|DAEMON|ISV|USE_SERVER|UPGRADE|FEATURESET|CUSTOMER)\b/i;
const UNCOUNTED = /^(?:uncounted|single|meter|token\w*)$/i;
const MOST_COMPONENTS = 1_000;

interface LicenceLine extends Licence {
  /** Of a feature's FEATURE lines only the first counts, while its INCREMENT lines add up. */
  isExclusive: boolean;
  issued: string;
  /** The features whose lines of an earlier issue it replaces. */
  supersedes: string[];
}

interface PlacedLine extends LicenceLine {
  file: string;
  line: number;
}

interface Package {
  components: { feature: string; seats: number }[];
  /** A suite's own name is a feature too, of which each checkout of a component takes a seat. */
  isSuite: boolean;
}

/** The lines for one server or triad, from whichever files. */
interface Licensed {
  /** The host is empty for `this_host`. */
  members: { host: string; hostId?: string; port: number | undefined }[];
  /** The first that has a line of it. */
  file: string;
  manager: LicenceManager;
  /** By their text, since a line that is there twice counts once. */
  lines: Map<string, PlacedLine>;
  packages: Map<string, Package>;
}

const OPTION = /\s(START|ISSUED|SUPERSEDE|REPLACE|COMPONENTS|OPTIONS|TOKEN)(?:=(?:"([^"]*)"|(\S*)))?(?=\s|$)|"[^"]*"/gi;

/** The few options that bear on the count. Signatures are never taken out of the text. */
function readOptions(text: string): Record<string, string | undefined> {
  const options: Record<string, string> = {};
  for (let found = OPTION.exec(text); found; found = OPTION.exec(text)) {
    if (found[1]) options[found[1].toLowerCase()] = found[2] ?? found[3] ?? "";
  }
  return options;
}

const words = (text: string): string[] => text.split(/\s+/, MOST_COMPONENTS).filter(Boolean);

/** `<units 1.0 10><gpu 1.0 1>`: a checkout takes all of them. */
function readTokens(definition: string): Draw[] {
  return Array.from(
    definition.matchAll(/<\s*([^\s<>]{1,200})\s+[^\s<>]{1,200}\s+([1-9]\d{0,8})\s*>/g),
    ([, feature = "", seats]) => ({
      feature,
      seats: Number(seats),
    }),
  );
}

function readLicence(statement: string): LicenceLine | undefined {
  const [, keyword = "", first = "", second = "", date = "", count = "", rest = ""] = LICENCE.exec(statement) ?? [];
  const expires = parseExpiry(date);
  if (expires === undefined || !(/^\d{1,12}$/.test(count) || UNCOUNTED.test(count))) return undefined;
  if (!isReadable(first + second)) return undefined;
  const [vendor, feature] = /^LICENSE$/i.test(keyword) ? [first, second] : [second, first];
  const { start, issued, supersede, replace = supersede, token = "" } = readOptions(rest);
  const draws = /^token/i.test(count) ? readTokens(token) : undefined;
  if (draws && (draws.length === 0 || draws.length > LIMITS.draws || !isReadable(token))) return undefined;
  const starts = (start && parseExpiry(start)) || undefined;
  return {
    vendor,
    feature,
    seats: Number(count) || 0,
    draws,
    expires,
    starts,
    isExclusive: /^FEATURE$/i.test(keyword),
    issued: (issued && parseExpiry(issued)) || starts || "",
    mayAdd: replace === undefined && !/^FEATURE$/i.test(keyword),
    supersedes: replace === undefined ? [] : words(replace || feature),
  };
}

function readPackage(statement: string): Package {
  const { components = "", options = "" } = readOptions(statement);
  const parts = words(components).map((component) => component.split(":"));
  return {
    components: parts.flatMap(([feature, , seats]) =>
      feature && isReadable(feature) ? { feature, seats: Math.abs(Number.parseInt(seats ?? "", 10)) || 1 } : [],
    ),
    isSuite: /^SUITE/i.test(options),
  };
}

/** The lines that the server would serve, with each package opened into its components. */
function* linesInForce({ lines, packages }: Licensed, today: string, warnings: Warnings): Generator<Licence> {
  const leaveOut = ({ file, line, feature }: PlacedLine, why: "supersededLine" | "secondFeatureLine"): void => {
    warnings.file = file;
    warnings.add("LineNotUsed", warnings.wording[why](line, feature), { line });
    warnings.file = "";
  };
  const supersededBefore = new Map<string, string>();
  for (const { vendor, supersedes, issued, starts = today } of lines.values()) {
    for (const key of starts > today ? [] : supersedes.map((feature) => `${vendor} ${feature}`)) {
      if (issued > (supersededBefore.get(key) ?? "")) supersededBefore.set(key, issued);
    }
  }
  const hasFeatureLine = new Set<string>();
  for (const line of lines.values()) {
    const key = `${line.vendor} ${line.feature}`;
    const standing = line.isExclusive && line.seats > 0 && `${key} ${(line.expires ?? today) >= today}`;
    const isSuperseded = line.issued < (supersededBefore.get(key) ?? "");
    if (isSuperseded || (standing && hasFeatureLine.has(standing))) {
      leaveOut(line, isSuperseded ? "supersededLine" : "secondFeatureLine");
      continue;
    }
    if (standing) hasFeatureLine.add(standing);
    const bundle = packages.get(key);
    if (!bundle || bundle.isSuite) yield line;
    const draws = bundle?.isSuite && line.seats > 0 ? [{ feature: line.feature, seats: 1 }] : undefined;
    for (const { feature, seats } of bundle?.components ?? []) {
      if (!draws || feature !== line.feature) yield { ...line, feature, seats: seats * line.seats, draws };
    }
  }
}

/** Reads FlexLM and RLM licence files. Those that name the same server add up. */
export class LicenceFileReader {
  readonly #warnings: Warnings;
  readonly #servers = new Map<string, Licensed>();
  readonly #spell = speller();

  constructor(warnings: Warnings) {
    this.#warnings = warnings;
  }

  /** `given` is the server of a file that names none. */
  read(text: string, given?: ServerAddress): void {
    let members: Licensed["members"] = [];
    let server: Licensed | undefined;
    eachLicenceStatement(text, (statement, number) => {
      const fits = statement.length <= MAX_RECORD_LENGTH;
      const [, keyword, host = "", hostId, port] = (fits && SERVER.exec(statement)) || [];
      const licence = fits ? readLicence(statement) : undefined;
      const [, name, vendor] = (fits && !licence && PACKAGE.exec(statement)) || [];
      if (keyword) {
        if (server || members.length === 3) [members, server] = [[], undefined];
        const isThisHost = /^this_host$/i.test(host);
        const address = { host: isThisHost ? (given?.host ?? "") : host, port: portNumber(port) ?? given?.port };
        members.push({ ...address, hostId });
      } else if (licence || name) {
        if (given && members.length === 0) members.push(given);
        server ??= this.#server(members, /^LICENSE/i.test(statement) ? "rlm" : "flexlm");
        if (licence) this.#add(server, Object.assign(licence, { file: this.#warnings.file, line: number }), statement);
        else server.packages.set(`${vendor} ${name}`, readPackage(statement));
      } else if (!NO_SEATS.test(statement)) {
        // The rest of the line may be a signature.
        this.#warnings.notUnderstood(number, /^(?:FEATURE|INCREMENT|LICENSE)\s+\S+/i.exec(statement)?.[0] ?? "");
      }
    });
  }

  #add({ manager, lines }: Licensed, licence: PlacedLine, statement: string): void {
    if (manager === "rlm") {
      licence.vendor = this.#spell(licence.vendor);
      licence.feature = this.#spell(licence.feature);
      for (const draw of licence.draws ?? []) draw.feature = this.#spell(draw.feature);
      licence.supersedes = licence.supersedes.map(this.#spell);
    }
    const { line, feature } = licence;
    const text = statement.replace(/\s{2,}|\t/g, " ");
    const key = manager === "rlm" ? text.toLowerCase() : text;
    if (lines.has(key)) this.#warnings.add("LineNotUsed", this.#warnings.wording.repeatedLine(line, feature), { line });
    else lines.set(key, licence);
  }

  /** Files that say `this_host` are of one server if they have one host id. */
  #server(members: Licensed["members"], manager: LicenceManager): Licensed {
    const [first] = members;
    const { file } = this.#warnings;
    const hostId = /^(?:ANY)?$/i.test(first?.hostId ?? "") ? first && file : first?.hostId;
    const key = `${manager} ${first?.host || hostId} ${first?.port}`.toLowerCase();
    const server = this.#servers.get(key) ?? { members, file, manager, lines: new Map(), packages: new Map() };
    this.#servers.set(key, server);
    return server;
  }

  servers(today: string): ReportedServer[] {
    return [...this.#servers.values()].map((licensed) => {
      const { members, manager } = licensed;
      const features = sumLicences(linesInForce(licensed, today, this.#warnings), today, this.#warnings);
      const addresses = members.map(({ host, port }) => `${host}:${port ?? usualPort(manager)}`);
      return {
        ...emptyServer(manager, "licences"),
        licenceFile: { name: licensed.file, hasServerLine: members.length > 0 },
        host: members[0]?.host || undefined,
        port: members[0]?.port,
        triad: members.length === 3 ? addresses : undefined,
        vendors: new Set(features.flatMap(({ vendor }) => vendor ?? [])),
        features,
      };
    });
  }
}
