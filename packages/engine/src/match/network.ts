import ipaddr from "ipaddr.js";

/**
 * A place on one line of all addresses: IPv4 from 0, then IPv6, so that no IPv6 range holds an IPv4 address.
 * IPv4 addresses are plain numbers, which compare far faster.
 */
export type Address = number | bigint;

const FIRST_IPV6 = 1n << 32n;
export const LAST_ADDRESS = FIRST_IPV6 + (1n << 128n) - 1n;

export interface Network {
  first: Address;
  last: Address;
}

const MAPPED_PREFIX_BITS = 96;
const FOUR_PARTS = /^\d+\.\d+\.\d+\.\d+$/;
const REMEMBERED_ADDRESSES = 50_000;
const remembered = new Map<string, Address>();

function parseIp(text: string): ipaddr.IPv4 | ipaddr.IPv6 | undefined {
  // ipaddr.js also reads "10" and "0x7f.1" as IPv4; here those are names.
  if (FOUR_PARTS.test(text)) return ipaddr.IPv4.isValidFourPartDecimal(text) ? ipaddr.IPv4.parse(text) : undefined;
  return text.includes(":") && ipaddr.IPv6.isValid(text) ? ipaddr.IPv6.parse(text) : undefined;
}

function addressBits(ip: ipaddr.IPv4 | ipaddr.IPv6): bigint {
  return ip.toByteArray().reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
}

function position(ip: ipaddr.IPv4 | ipaddr.IPv6, bits = addressBits(ip)): Address {
  return ip.kind() === "ipv4" ? Number(bits) : FIRST_IPV6 + bits;
}

function isMapped(ip: ipaddr.IPv4 | ipaddr.IPv6): ip is ipaddr.IPv6 {
  return ip instanceof ipaddr.IPv6 && ip.isIPv4MappedAddress();
}

/** Where an address lies on the line; nothing for a name. A cluster has few hosts, so answers are remembered. */
export function parseAddress(text: string): Address | undefined {
  let address = remembered.get(text);
  if (address !== undefined) return address;
  const ip = parseIp(text);
  if (ip === undefined) return undefined;
  address = position(isMapped(ip) ? ip.toIPv4Address() : ip);
  if (remembered.size >= REMEMBERED_ADDRESSES) remembered.clear();
  remembered.set(text, address);
  return address;
}

export function formatAddress(address: Address): string {
  const [length, bits] = address < FIRST_IPV6 ? [4, BigInt(address)] : [16, BigInt(address) - FIRST_IPV6];
  const bytes = Array.from({ length }, (_, index) => Number((bits >> BigInt(8 * (length - 1 - index))) & 0xffn));
  return ipaddr.fromByteArray(bytes).toString();
}

export function parseNetwork(text: string): Network | undefined {
  const [, base = "", prefix] = /^([^/]+)\/(\d{1,3})$/.exec(text.trim()) ?? [];
  const ip = parseIp(base);
  if (ip === undefined) return undefined;
  const hostBits = (ip.kind() === "ipv4" ? 32 : 128) - Number(prefix);
  if (hostBits < 0) return undefined;
  const hostMask = (1n << BigInt(hostBits)) - 1n;
  const start = isMapped(ip) && Number(prefix) >= MAPPED_PREFIX_BITS ? ip.toIPv4Address() : ip;
  return {
    first: position(start, addressBits(start) & ~hostMask),
    last: position(start, addressBits(start) | hostMask),
  };
}
