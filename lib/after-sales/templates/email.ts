import { takes } from "./takes";
import type { Template } from "./template";

const sender = { from: "$from_address", from_name: "$from_name" };

// SMTP has neither a key nor a lookup, so a mail whose acknowledgement is lost is never sent again.
const mailing = {
  kind: "action",
  risk: "low",
  undo: { kind: "irreversible" },
  result: `{"provider_ref": body.message_id}`,
} as const;

export const EMAIL: Template<"smtp"> = {
  summary: "Writes to customers and alerts staff by email, through your own SMTP server.",
  steps: [
    "Make an SMTP user, or an app password, at your mail provider.",
    "Allow it to send from the address below, and publish that domain's SPF and DKIM records.",
  ],
  fields: [
    {
      path: ["protocol", "url"],
      label: "Server",
      help: "smtp://host:587 for STARTTLS, or smtps://host:465 for TLS from the start.",
    },
    { path: ["identity", "username"], label: "User name" },
    {
      path: ["parameters", "values", "from_address"],
      label: "Sender's address",
      help: "Customers' replies go here.",
    },
    { path: ["parameters", "values", "from_name"], label: "Sender's name" },
    {
      path: ["parameters", "values", "staff_address"],
      label: "Address for alerts",
      help: "One address, such as a mailing list. Escalations come here too, unless you set admin_address.",
    },
  ],
  secrets: { password: { label: "Password" } },
  scopes: [],
  testedAgainst: "a real SMTP server",
  document: {
    title: "Email",
    template: "email",
    protocol: { type: "smtp", url: "smtp://smtp.example.com:587" },
    identity: { type: "basic", username: "support@example.com", password: { secret: "password" } },
    parameters: {
      values: {
        from_address: "support@example.com",
        from_name: "Example Shop",
        staff_address: "after-sales@example.com",
        admin_address: "",
      },
      // Servers scan a mail before they acknowledge it, and limit how often and how many may sign in.
      timeout_ms: 20_000,
      max_in_flight: 3,
      health_every_ms: 300_000,
    },
    mapping: {
      error: "body.response",
      health: { request: {} },
      operations: {
        send_message: {
          ...mailing,
          description: "Emails a customer. Use it to tell them what became of their request.",
          input: takes({ email: "string", subject: "string", text: "string" }),
          request: { mail: { ...sender, to: "args.email", subject: "args.subject", text: "args.text" } },
        },
        notify_staff: {
          ...mailing,
          description: "Emails the staff. Use it when something waits for a person.",
          input: takes({ "subject?": "string", text: "string", "url?": "string", "for_admins?": "boolean" }),
          request: {
            mail: {
              ...sender,
              to: "args.for_admins and $admin_address ? $admin_address : $staff_address",
              subject: `args.subject ? args.subject : "Countersign needs your attention"`,
              text: String.raw`$join([args.text, args.url], "\n\n")`,
            },
          },
        },
      },
    },
  },
};
