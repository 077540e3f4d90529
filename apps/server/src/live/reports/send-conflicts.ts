import { mayMeet } from "@usher/analysis";
import {
  type Action,
  addressOf,
  comparesOf,
  FACTS,
  groupBy,
  type Policy,
  type Rule,
  type Server,
  targetKeysOf,
} from "@usher/engine";

const readsServer = ({ when }: Rule): boolean =>
  [...comparesOf(when)].some(({ compare }) => FACTS[compare.fact].group === "server");

export function isSendTo(server: Server, { kind, params }: Action): boolean {
  return kind === "SendTo" && targetKeysOf(server).includes(params.target.toLowerCase());
}

/**
 * Whether a request may match two of the rules that send it to different servers. They then cancel each other, and
 * still end the pass. Rules of different priorities can meet only if one of them tells servers apart.
 */
export function mayCancel(senders: Rule[], servers: readonly Server[], { lists }: Policy): boolean {
  const sendings = senders.flatMap((rule) =>
    rule.then.flatMap((action) => {
      const to = servers
        .filter((server) => isSendTo(server, action))
        .map(addressOf)
        .join();
      return to ? [{ rule, to }] : [];
    }),
  );
  const byServer = sendings.filter(({ rule }) => readsServer(rule));
  return [...groupBy(sendings, ({ rule }) => rule.priority).values()].some((level) => {
    const rivals = [...groupBy(new Set([...level, ...byServer]), ({ to }) => to).values()].map((alike) =>
      alike.map(({ rule }) => rule),
    );
    return rivals.some((rules, index) => index > 0 && mayMeet(rules, rivals.slice(0, index).flat(), lists));
  });
}
