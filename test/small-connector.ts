import { takes } from "@/lib/after-sales/templates/takes";
import { pointedAt } from "./connect";

/** A connector with one read, `look`, and one action, `pay`. `change` edits it before it is used. */
export function smallConnector(url: string, change = (_document) => {}) {
  const operation = { description: "For a test.", input: takes({ "id?": "string" }) };
  const document = pointedAt(
    {
      title: "Small",
      protocol: { type: "http" },
      identity: { type: "none" },
      mapping: {
        operations: {
          look: { ...operation, kind: "read", request: { method: "GET", path: "/things" }, result: "body" },
          pay: {
            ...structuredClone(operation),
            kind: "action",
            risk: "low",
            request: { method: "POST", path: "/payments", body: `{"key": key, "callback": callback_url}` },
            result: `{"provider_ref": body.id}`,
          },
        },
      },
    },
    url,
  );
  change(document);
  return document;
}
