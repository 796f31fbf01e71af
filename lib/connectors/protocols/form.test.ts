import { conformance } from "@/test/conformance/suite";
import { pointedAt } from "@/test/connect";
import { creditBook, GRANT_CREDIT } from "@/test/providers/credit-book";
import { jsonServer } from "@/test/providers/json-server";

const grant_credit = {
  ...GRANT_CREDIT,
  idempotency: { ...GRANT_CREDIT.idempotency, header: "Idempotency-Key" },
  request: {
    method: "POST",
    path: "/credits",
    encoding: "form",
    body: `{"amount": args.amount, "details": {"note": args.note}}`,
  },
  result: `{"provider_ref": body.id}`,
  lookup: {
    request: { method: "GET", path: "/credits", query: `{"after": cursor}` },
    records: "body.credits",
    next: "body.next",
    key: "key",
    result: `{"provider_ref": id}`,
  },
};

conformance("HTTP with forms", async () => {
  const book = creditBook();
  const server = await jsonServer(({ method, url, headers, body }) => {
    if (!book.accepts(headers.authorization)) return { status: 401, body: {} };
    if (method === "GET") return { body: book.list(url.searchParams.get("after")) };
    const form = new URLSearchParams(body);
    const isForm = headers["content-type"] === "application/x-www-form-urlencoded";
    if (!isForm || [...form.keys()].join() !== "amount,details[note]") return { status: 400, body: {} };
    const fields = { amount: Number(form.get("amount")), note: form.get("details[note]") };
    return { body: book.grant({ ...fields, key: headers["idempotency-key"] }) };
  });
  const document = {
    title: "Credits",
    protocol: { type: "http" },
    identity: book.identity,
    mapping: { operations: { grant_credit } },
  };
  return {
    ...book.subject,
    document: pointedAt(document, server.url),
    loseResponse: server.loseResponse,
    throttle: () => server.answerNext({ status: 429, body: {} }),
    failQuietly: () => server.answerNext({ body: { error: "The account is closed" } }),
  };
});
