import { once } from "node:events";
import { bootstrap, DefaultLogger, LogLevel, PaymentMethodHandler, Populator } from "@vendure/core";

// A Vendure server for one test file. It talks to its parent over IPC, and ends with it.
process.on("disconnect", () => process.exit());

/** A gateway that pays at once, but for a payment marked `held`, whose refunds wait for the parent's word. */
const card = new PaymentMethodHandler({
  code: "card",
  description: [{ languageCode: "en", value: "Card" }],
  args: {},
  createPayment: (_context, _order, amount) => ({ amount, state: "Settled" }),
  settlePayment: () => ({ success: true }),
  async createRefund(_context, _input, _amount, _order, payment) {
    if (payment.metadata.held) {
      process.send("holding");
      await once(process, "message");
    }
    return { state: payment.metadata.refundState ?? "Settled" };
  },
});

const app = await bootstrap({
  apiOptions: { hostname: "127.0.0.1", port: 0 },
  authOptions: {
    tokenMethod: ["bearer", "api-key"],
    superadminCredentials: { identifier: "owner", password: process.env.OWNER_PASSWORD },
  },
  dbConnectionOptions: {
    type: "postgres",
    synchronize: true,
    extra: { connectionString: process.env.DATABASE_URL },
  },
  paymentOptions: { paymentMethodHandlers: [card] },
  logger: new DefaultLogger({ level: LogLevel.Error }),
});

await app.get(Populator).populateInitialData({
  defaultLanguage: "en",
  defaultZone: "Europe",
  countries: [{ code: "IE", name: "Ireland", zone: "Europe" }],
  taxRates: [
    { name: "Untaxed", percentage: 0 },
    { name: "Reduced", percentage: 7 },
    { name: "Standard", percentage: 20 },
  ],
  shippingMethods: [
    { name: "Collection", price: 0 },
    { name: "Post", price: 500, taxRate: 20 },
  ],
  paymentMethods: [{ name: "Card", handler: { code: "card", arguments: [] } }],
  collections: [],
});
process.send({ port: app.getHttpServer().address().port });
