import { Agent, type RequestInit, fetch as send } from "undici";
import { Egress } from "@/lib/connectors/egress";

const LARGEST_RESPONSE_BYTES = 4_000_000;

/** A model often runs on the shop's own network. What no grant can open, such as cloud metadata, stays shut. */
const egress = new Egress({ hosts: [], private: ["0.0.0.0/0", "::/0"] });

const dispatcher = new Agent({ connect: { lookup: egress.lookup }, maxResponseSize: LARGEST_RESPONSE_BYTES });

/** A `fetch` that reaches one host, and follows no redirect, which would take the key along. */
export function fetchOnly(baseUrl: string): typeof fetch {
  const { host } = new URL(baseUrl);
  return async (address, init) => {
    const url = new URL(String(address));
    egress.check([host], url);
    const response = await send(url, { ...(init as RequestInit), redirect: "manual", dispatcher });
    return response as unknown as Response;
  };
}
