import { z } from "zod";
import type { Verdict } from "../policy/judge";
import type { PeoplesVerdict } from "./past-request";

/** Who settles a request. */
export const Route = z.enum(["automatic", "one_person", "two_people", "declined"]);
export type Route = z.infer<typeof Route>;

export function routeOf({ outcome, approversNeeded }: Verdict): Route {
  if (outcome !== "people") return outcome;
  return approversNeeded > 1 ? "two_people" : "one_person";
}

/** The ways in which a draft can treat a request differently. Each is a figure, a chart and a list. */
export const Change = z.enum([
  "more_automatic",
  "rejected",
  "edited",
  "fewer_automatic",
  "declined",
  "two_people",
  "one_person",
  "no_longer_declined",
  "paid_less",
  "paid_more",
]);
export type Change = z.infer<typeof Change>;

/** Each change that applies to a request, with the money that it concerns. */
export function changesOf(
  before: Verdict,
  after: Verdict,
  people: PeoplesVerdict | null,
): [Change, number][] {
  const from = routeOf(before);
  const to = routeOf(after);
  const becomes = (route: Route) => to === route && from !== route;
  const leaves = (route: Route) => from === route && to !== route;
  const wouldBePaid =
    from !== "declined" && to !== "declined" && (to === "automatic" || people !== "rejected");
  const difference = wouldBePaid ? after.amount - before.amount : 0;

  const changes: [Change, number][] = [];
  if (becomes("automatic")) changes.push(["more_automatic", after.amount]);
  if (becomes("automatic") && (people === "rejected" || people === "edited"))
    changes.push([people, after.amount]);
  if (leaves("automatic")) changes.push(["fewer_automatic", before.amount]);
  if (becomes("declined")) changes.push(["declined", before.amount]);
  if (becomes("two_people")) changes.push(["two_people", after.amount]);
  if (leaves("two_people") && to === "one_person") changes.push(["one_person", after.amount]);
  if (leaves("declined")) changes.push(["no_longer_declined", after.amount]);
  if (difference !== 0) changes.push([difference < 0 ? "paid_less" : "paid_more", Math.abs(difference)]);
  return changes;
}
