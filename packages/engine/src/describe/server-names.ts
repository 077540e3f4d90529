export type ServerNamer = (target: string) => string;

function split(target: string): { label: string; host: string; port: string } {
  const [, host = target, port = ""] = /^(.*?)(:\d+)?$/s.exec(target) ?? [];
  // The first part of an IP address names nothing.
  return { label: /^[\d.]+$|^\[/.test(host) ? host : (host.split(".")[0] as string), host: host.toLowerCase(), port };
}

/** Names each of `known` as briefly as tells it from the others: `lic01`, then `lic01:27000`, then in full. */
export function serverNamer(known: Iterable<string>): ServerNamer {
  const byLabel = new Map<string, { hosts: Set<string>; ports: Set<string> }>();
  for (const target of known) {
    const { label, host, port } = split(target);
    const seen = byLabel.get(label.toLowerCase()) ?? { hosts: new Set(), ports: new Set() };
    byLabel.set(label.toLowerCase(), { hosts: seen.hosts.add(host), ports: seen.ports.add(port) });
  }
  return (target) => {
    const { label, host, port } = split(target);
    const seen = byLabel.get(label.toLowerCase());
    if (seen?.hosts.size !== 1 || !seen.hosts.has(host)) return target;
    return seen.ports.size === 1 && seen.ports.has(port) ? label : label + port;
  };
}
