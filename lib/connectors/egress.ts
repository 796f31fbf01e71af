import { lookup } from "node:dns/promises";
import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import type { EgressRules } from "./document/protocol";
import { NotSent } from "./not-sent";

/** The ranges that a grant can open. The rest, such as link-local with its cloud metadata, stay shut. */
const GRANTABLE = new Set(["private", "loopback", "uniqueLocal", "carrierGradeNat"]);

const GLOBAL_IPV6 = "2000::/3";

/** Alibaba's, Azure's, Amazon's and Google's services for their own machines, in ranges that are otherwise reachable. */
const METADATA = new Set(["100.100.100.200", "168.63.129.16", "fd00:ec2::254", "fd20:ce::254"]);

function covers(grant: string, address: ipaddr.IPv4 | ipaddr.IPv6): boolean {
  const whole = `${grant}/${grant.includes(":") ? 128 : 32}`;
  const [network, bits] = ipaddr.parseCIDR(grant.includes("/") ? grant : whole);
  return network.kind() === address.kind() && address.match(network, bits);
}

/** Why a resolved address may not be reached, or null. */
export function addressRefusal(address: string, grants: string[]): string | null {
  // An IPv4 address written as IPv6 is judged as what it is.
  const parsed = ipaddr.process(address);
  const range = parsed.range();
  const isPublic = range === "unicast" && (parsed.kind() === "ipv4" || covers(GLOBAL_IPV6, parsed));
  if (!(isPublic || GRANTABLE.has(range)) || METADATA.has(parsed.toString()))
    return `${address} is an address that no connector may reach.`;
  if (isPublic || grants.some((grant) => covers(grant, parsed))) return null;
  return `${address} is a private address. To allow it, add it under protocol.egress.private.`;
}

/** Why a request may not go to a URL, as far as can be said before its name is resolved, or null. */
export function targetRefusal(
  rules: EgressRules,
  ownHosts: string[],
  url: URL,
  method?: string,
): string | null {
  const host = hostOf(url);
  if (!ownHosts.includes(host) && !rules.hosts.includes(host))
    return `${host} is not among the connector's hosts.`;
  if (method && rules.methods?.every((allowed) => allowed !== method))
    return `${method} is not among the connector's methods.`;
  const name = hostnameOf(url);
  return isIP(name) ? addressRefusal(name, rules.private) : null;
}

/** Only the web's own schemes have their hosts put in lower case by `URL`. */
export function hostOf(url: URL): string {
  return url.host.toLowerCase();
}

/** Without the brackets of an IPv6 address. */
export function hostnameOf(url: URL): string {
  return url.hostname.toLowerCase().replace(/^\[|\]$/g, "");
}

function refuse(reason: string | null): void {
  if (reason) throw new NotSent("UNKNOWN", "egress_refused", reason);
}

/** Keeps a connector to its own hosts. A connection is made to the very address that was judged. */
export class Egress {
  constructor(readonly rules: EgressRules) {}

  check(ownHosts: string[], url: URL, method?: string): void {
    refuse(targetRefusal(this.rules, ownHosts, url, method));
  }

  /** The name's addresses that may be reached. There is at least one. */
  async resolve(hostname: string) {
    const found = await lookup(hostname, { all: true });
    const refusals = found.map(({ address }) => addressRefusal(address, this.rules.private));
    const [first, ...rest] = found.filter((_, index) => refusals[index] === null);
    if (!first) throw new NotSent("UNKNOWN", "egress_refused", `${hostname}: ${refusals[0]}`);
    return [first, ...rest] as const;
  }

  /** For `net.connect`, which calls it for names only: `check` has judged a bare address. */
  readonly lookup: LookupFunction = (hostname, options, callback) => {
    this.resolve(hostname).then(
      (found) =>
        options.all ? callback(null, [...found]) : callback(null, found[0].address, found[0].family),
      (error) => callback(error, []),
    );
  };
}
