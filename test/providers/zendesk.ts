import { createHmac, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import { z } from "zod";
import { ZENDESK } from "@/lib/after-sales/templates/zendesk";
import { pointedAt } from "../connect";

const SECRETS = { client_secret: "the-oauth-clients-secret", webhook_secret: "the-webhooks-signing-secret" };
const TAG = "countersign_refund";

/** The user who made the OAuth client, and so the author of every comment that comes through the API. */
export const ADMIN = "admin@shop.example";

const Grant = z.strictObject({
  grant_type: z.literal("client_credentials"),
  client_id: z.literal("countersign"),
  client_secret: z.string(),
  scope: z.enum(["read", "read tickets:write"]),
});

const Update = z.strictObject({
  ticket: z.strictObject({
    comment: z.strictObject({ html_body: z.string().min(1), public: z.boolean() }),
    metadata: z.record(z.string(), z.string()),
  }),
});

const Creation = z.strictObject({
  ticket: Update.shape.ticket.extend({
    requester: z.strictObject({ name: z.string().min(1), email: z.email() }),
    subject: z.string().min(1),
    tags: z.array(z.string()),
    external_id: z.string().max(255),
  }),
});

const Page = z.strictObject({
  "page[size]": z.coerce.number().int().min(1).max(100),
  "page[after]": z.string().optional(),
  include_boundary_indicators: z.literal("true").optional(),
});

const FAULTS = {
  throttle: { status: 429, headers: { "retry-after": "1" }, body: { error: "APIRateLimitExceeded" } },
  collide: { status: 409, body: { error: "DatabaseConflict", description: "A database collision" } },
  refuse: { status: 422, body: { error: "RecordInvalid", description: "Record validation errors" } },
  quiet: { status: 200, body: { error: "RecordInvalid" } },
};

const NOT_FOUND = { status: 404, body: { error: "RecordNotFound", description: "Not found" } };

/** As a reader sees it: placeholders are filled in, and tags are markup. */
function render(html: string): string {
  return html
    .replace(/\{\{.*?\}\}|\{%.*?%\}/g, "[filled in]")
    .replaceAll("<br>", "\n")
    .replace(/<[^>]*>/g, "")
    .replace(/&(lt|gt|amp);/g, (_, name) => ({ lt: "<", gt: ">", amp: "&" })[name]);
}

function paged(name: string, records: unknown[], query: object) {
  const { "page[size]": size, "page[after]": cursor, include_boundary_indicators } = Page.parse(query);
  const start = cursor ? Number(atob(cursor)) : 0;
  // Of audits, Zendesk says whether there are more only when asked to. The last page has a cursor too.
  const saysIfMore = name !== "audits" || include_boundary_indicators;
  const meta = {
    has_more: saysIfMore ? start + size < records.length : undefined,
    after_cursor: btoa(String(start + size)),
  };
  return { body: { [name]: records.slice(start, start + size), meta } };
}

/** Zendesk's tickets, OAuth and webhooks. A request that Zendesk would not understand fails the test. */
export async function openZendesk() {
  const users = new Map<string, { id: number; email: string | null }>();
  const tickets = new Map();
  const creations = new Map();
  const scopesByToken = new Map<string, string[]>();
  const faults: (keyof typeof FAULTS | "drop")[] = [];
  const misuses: string[] = [];
  const calls: string[] = [];
  let gate = Promise.resolve();
  let lastId = 48_000_000_000_000;

  function userCalled(email: string) {
    if (!users.has(email)) users.set(email, { id: ++lastId, email: email.includes("@") ? email : null });
    return users.get(email);
  }

  function comment(
    ticket,
    from: string,
    plain_body: string,
    { flags = undefined, custom = {}, isPublic = true } = {},
  ) {
    const event = {
      id: ++lastId,
      type: "Comment",
      author_id: userCalled(from).id,
      public: isPublic,
      plain_body,
    };
    const events = [{ id: ++lastId, type: "Change", field_name: "status" }, event];
    const audit = { id: ++lastId, metadata: { system: {}, custom, flags }, events };
    ticket.audits.push(audit);
    return audit;
  }

  function update(ticket, body: string) {
    const { comment: added, metadata } = Update.parse(JSON.parse(body)).ticket;
    if (ticket.status === "closed") {
      const details = { status: [{ description: "Status: closed prevents ticket update" }] };
      return {
        status: 422,
        body: { error: "RecordInvalid", description: "Record validation errors", details },
      };
    }
    const audit = comment(ticket, ADMIN, render(added.html_body), {
      custom: metadata,
      isPublic: added.public,
    });
    return { body: { ticket: { id: ticket.id }, audit } };
  }

  /** A key that is sent again gets its first answer, and is refused with another body. */
  function create(key: string | undefined, body: string) {
    const earlier = key && creations.get(key);
    if (earlier && earlier.body !== body) return { status: 400, body: { error: "IdempotentRequestError" } };
    if (earlier) return { ...earlier.reply, headers: { "x-idempotency-lookup": "hit" } };

    const { comment: first, metadata, requester, ...fields } = Creation.parse(JSON.parse(body)).ticket;
    const id = tickets.size + 1;
    const via = { channel: "api", source: { rel: null } };
    const ticket = { id, status: "new", via, requester: requester.email, audits: [], ...fields };
    tickets.set(id, ticket);
    // With no submitter named, the first comment is the requester's.
    const options = { custom: metadata, isPublic: first.public };
    const audit = comment(ticket, requester.email, render(first.html_body), options);
    const reply = { status: 201, body: { ticket: { id, ...fields }, audit } };
    creations.set(key, { body, reply });
    return { ...reply, headers: { "x-idempotency-lookup": "miss" } };
  }

  function list({ external_id, ...page }: Record<string, string>) {
    const found = [...tickets.values()].filter(
      (ticket) => !external_id || ticket.external_id === external_id,
    );
    const records = found.map(({ id, external_id = null }) => ({ id, external_id }));
    return paged("tickets", records, page);
  }

  function show({ audits, requester, ...ticket }, query: object) {
    expect(query).toEqual({ include: "users" });
    const { id: requester_id } = userCalled(requester);
    return { body: { ticket: { ...ticket, requester_id }, users: [...users.values()] } };
  }

  function grant(body: string) {
    const { client_secret, scope } = Grant.parse(Object.fromEntries(new URLSearchParams(body)));
    if (client_secret !== SECRETS.client_secret) return { status: 401, body: { error: "invalid_client" } };
    const access_token = randomUUID();
    scopesByToken.set(`Bearer ${access_token}`, scope.split(" "));
    return { body: { access_token, token_type: "bearer", scope, expires_in: 1800 } };
  }

  function answer({ method, url, headers }, body: string) {
    const { pathname, searchParams } = new URL(url, "http://127.0.0.1");
    if (method === "POST" && pathname === "/oauth/tokens") return grant(body);
    expect(headers.accept).toBe("application/json");
    const scopes = scopesByToken.get(headers.authorization);
    if (!scopes) return { status: 401, body: { error: "invalid_token" } };
    expect(scopes).toContain(method === "GET" ? "read" : "tickets:write");

    calls.push(`${method} ${pathname}`);
    const query = Object.fromEntries(searchParams);
    if (method === "GET" && pathname === "/api/v2/tickets") return list(query);
    if (method === "POST" && pathname === "/api/v2/tickets") {
      expect(headers["content-type"]).toBe("application/json");
      const fault = faults.shift();
      return FAULTS[fault] ?? { ...create(headers["idempotency-key"], body), drop: fault === "drop" };
    }
    const [, id, part] = pathname.match(/^\/api\/v2\/tickets\/(\d+)(?:\/(comments|audits))?$/);
    const ticket = tickets.get(Number(id));
    if (!ticket) return NOT_FOUND;
    if (method === "PUT" && !part) {
      expect(headers["content-type"]).toBe("application/json");
      const fault = faults.shift();
      return FAULTS[fault] ?? { ...update(ticket, body), drop: fault === "drop" };
    }
    expect(method).toBe("GET");
    if (!part) return show(ticket, query);
    const comments = ticket.audits.map(({ events, metadata }) => ({ ...events[1], metadata }));
    return paged(part, part === "audits" ? ticket.audits : comments, query);
  }

  const server = createServer(async (request, response) => {
    if (request.method === "PUT") await gate;
    try {
      const { status = 200, headers, body, drop } = answer(request, await text(request));
      if (drop) request.socket.destroy();
      else
        response
          .writeHead(status, { "content-type": "application/json", ...headers })
          .end(JSON.stringify(body));
    } catch (error) {
      misuses.push(`${request.method} ${request.url}: ${error.message}`);
      response.writeHead(400).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
    expect(misuses).toEqual([]);
  });

  return {
    document: pointedAt(ZENDESK.document, `http://127.0.0.1:${server.address().port}`, {
      timeout_ms: 30_000,
    }),
    secrets: SECRETS,
    calls,
    tickets,
    /** As two hours do. */
    forgetKeys: () => creations.clear(),
    comment,
    /** For the next creation or update of a ticket. */
    fail: (fault: (typeof faults)[number]) => faults.push(fault),
    /** Keeps updates waiting, until what it returns is called. */
    holdUpdates() {
      let release: () => void;
      gate = new Promise((resolve) => {
        release = resolve;
      });
      return release;
    },
    revokeTokens: () => scopesByToken.clear(),

    /** A requester without an @ is one who has no email address. */
    openTicket(requester: string, words: string, { flags = undefined, ...fields } = {}) {
      const via = { channel: "email", source: { rel: null } };
      const id = tickets.size + 1;
      const ticket = {
        id,
        subject: words.slice(0, 20),
        status: "open",
        tags: ["vip", TAG],
        via,
        requester,
        audits: [],
        ...fields,
      };
      tickets.set(id, ticket);
      comment(ticket, requester, words, { flags });
      return ticket;
    },

    /** The text of each public comment that came through the API. */
    written: (ticket) =>
      ticket.audits
        .filter(({ metadata, events }) => Object.keys(metadata.custom).length > 0 && events[1].public)
        .map(({ events }) => events[1].plain_body),

    /** What the trigger of the template's steps posts. */
    delivery(ticket, body = undefined) {
      const [template] = ZENDESK.steps.join("\n").match(/\{"ticket_id".*\}/);
      const sent = body ?? template.replace("{{ticket.id}}", ticket.id);
      const timestamp = new Date().toISOString().replace(/\.\d+/, "");
      const signature = createHmac("sha256", SECRETS.webhook_secret)
        .update(timestamp + sent)
        .digest("base64");
      const headers = {
        "x-zendesk-webhook-invocation-id": String(++lastId),
        "x-zendesk-webhook-signature": signature,
        "x-zendesk-webhook-signature-timestamp": timestamp,
      };
      return { body: sent, headers };
    },
  };
}
