import { z } from "zod";
import { Rating } from "@/lib/platform/db/generated/enums";
import type { Customer } from "../actor";
import type { App } from "../app";
import { parseInput } from "../service-error";
import { arrive } from "./presence";

export async function rateChat(app: App, customer: Customer, body: unknown): Promise<void> {
  const { rating } = parseInput(z.object({ rating: z.enum(Rating) }), body);
  await app.conversations.handling.rate(await arrive(app, customer), rating);
}
