import { z } from "zod";

// The part of Block Kit that we send, with the limits of Slack's reference.

const plain = (most: number) =>
  z.strictObject({
    type: z.literal("plain_text"),
    text: z.string().min(1).max(most),
    emoji: z.boolean().optional(),
  });
const Markup = z.strictObject({
  type: z.literal("mrkdwn"),
  text: z.string().min(1).max(3000),
  verbatim: z.boolean().optional(),
});

const Id = z.string().max(255);
const Style = z.enum(["primary", "danger"]).optional();
const Confirm = z
  .strictObject({ title: plain(100), text: plain(300), confirm: plain(30), deny: plain(30), style: Style })
  .optional();

const Element = z.discriminatedUnion("type", [
  z.strictObject({
    type: z.literal("button"),
    action_id: Id,
    text: plain(75),
    style: Style,
    confirm: Confirm,
  }),
  z.strictObject({
    type: z.literal("static_select"),
    action_id: Id,
    placeholder: plain(150),
    options: z
      .array(z.strictObject({ text: plain(75), value: z.string().max(75) }))
      .min(1)
      .max(100),
    confirm: Confirm,
  }),
]);

const areDistinct = (field: string) => (list: object[]) => {
  const ids = list.flatMap((each) => each[field] ?? []);
  return new Set(ids).size === ids.length;
};

const Block = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("header"), text: plain(150) }),
  z.strictObject({
    type: z.literal("section"),
    block_id: Id.optional(),
    text: plain(3000).or(Markup),
    expand: z.boolean().optional(),
  }),
  z.strictObject({
    type: z.literal("actions"),
    block_id: Id.optional(),
    elements: z.array(Element).min(1).max(25).refine(areDistinct("action_id")),
  }),
]);

export const Blocks = z.array(Block).max(50).refine(areDistinct("block_id"));
