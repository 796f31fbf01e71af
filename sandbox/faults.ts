import { setTimeout as delay } from "node:timers/promises";
import type { HttpBindings } from "@hono/node-server";
import type { MiddlewareHandler } from "hono";
import { z } from "zod";
import { seededRandom } from "./random";
import { errorResponse } from "./refusal";

const Probability = z.number().min(0).max(1).default(0);

export const FaultSetting = z.strictObject({
  idempotency: z.boolean().default(true),
  lookup: z.boolean().default(true),
  /** Refunds are accepted as pending, for lack of funds. */
  low_balance: z.boolean().default(false),
  drop_response: Probability,
  error_5xx: Probability,
  rate_limit: Probability,
  latency_ms: z.number().min(0).max(3_600_000).default(0),
  seed: z.int().default(0),
});
export type FaultSetting = z.infer<typeof FaultSetting>;

export const ScriptedFault = z.strictObject({
  method: z
    .string()
    .toUpperCase()
    .pipe(z.enum(["GET", "POST"])),
  path: z.string().startsWith("/api"),
  fault: z.enum(["drop_response", "drop_request", "rate_limit", "error_5xx"]),
  /** Only writes about this order, so that no other caller's meets the fault first. */
  order_id: z.string().min(1).optional(),
  times: z.int().positive().default(1),
});
export type ScriptedFault = z.infer<typeof ScriptedFault>;

type Fault = ScriptedFault["fault"] | "error_5xx_after_commit";

/** Decides what goes wrong with each API call. It lives in memory, so a restart mends the shop. */
export class FaultSwitch {
  setting = FaultSetting.parse({});
  private random = seededRandom(this.setting.seed);
  private script: ScriptedFault[] = [];

  replace(setting: FaultSetting): void {
    this.setting = setting;
    this.random = seededRandom(setting.seed);
    this.script = [];
  }

  schedule(fault: ScriptedFault): void {
    this.script.push({ ...fault });
  }

  next(method: string, path: string, orderId?: string): Fault | undefined {
    const scripted = this.script
      .filter((line) => line.order_id === undefined || line.order_id === orderId)
      .find((line) => line.method === method && path.startsWith(line.path));
    if (!scripted) return this.draw();
    scripted.times -= 1;
    this.script = this.script.filter((line) => line.times > 0);
    return scripted.fault;
  }

  serverErrorStatus(): 500 | 503 {
    return this.random.pick([500, 503] as const);
  }

  private draw(): Fault | undefined {
    const { chance } = this.random;
    if (chance(this.setting.rate_limit)) return "rate_limit";
    if (chance(this.setting.error_5xx)) return chance(0.5) ? "error_5xx" : "error_5xx_after_commit";
    if (chance(this.setting.drop_response)) return "drop_response";
    return undefined;
  }
}

const AboutOrder = z.object({ order_id: z.string() });

export function injectFaults(faults: FaultSwitch): MiddlewareHandler<{ Bindings: HttpBindings }> {
  return async (context, next) => {
    const { method, path } = context.req;
    // A body that is not JSON is for the route to refuse.
    const body = method === "POST" ? await context.req.json().catch(() => null) : null;
    const fault = faults.next(method, path, AboutOrder.safeParse(body).data?.order_id);
    const latencyMs = faults.setting.latency_ms;
    if (fault === "rate_limit") {
      context.header("Retry-After", "1");
      return errorResponse(context, 429, "rate_limited", "Too many requests.");
    }
    if (fault === "error_5xx" || fault === "error_5xx_after_commit") {
      const status = faults.serverErrorStatus();
      if (fault === "error_5xx_after_commit") await next();
      context.res = errorResponse(context, status, "server_error", "Something went wrong at the shop.");
    } else if (fault === "drop_request") {
      context.res = context.body(null);
    } else {
      await next();
    }
    if (latencyMs > 0) await delay(latencyMs, undefined, { ref: false });
    if (fault === "drop_request" || fault === "drop_response") context.env.incoming.socket.destroy();
  };
}
