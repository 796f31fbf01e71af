import { z } from "zod";
import { WECOM } from "@/lib/after-sales/templates/wecom";
import { pointedAt } from "../connect";
import { jsonServer } from "./json-server";

const Message = z.strictObject({
  msgtype: z.literal("text"),
  text: z.strictObject({
    content: z
      .string()
      .refine((content) => content.isWellFormed() && content !== "" && Buffer.byteLength(content) <= 2048),
  }),
});

/** One WeCom group's robot. Every answer has status 200. */
export async function openWecom() {
  const robot = { key: "the-robot-key" };
  const posts: string[] = [];
  const server = await jsonServer(({ method, url, body }) => {
    if (method !== "POST" || url.pathname !== "/cgi-bin/webhook/send") return { status: 404, body: {} };
    if (url.search !== `?key=${robot.key}`)
      return { body: { errcode: 93000, errmsg: `invalid webhook url ${url.search}` } };
    const { data } = Message.safeParse(JSON.parse(body));
    if (!data) return { body: { errcode: 40058, errmsg: "invalid request parameter" } };
    posts.push(data.text.content);
    return { body: { errcode: 0, errmsg: "ok" } };
  });
  return {
    ...server,
    document: pointedAt(WECOM.document, `${server.url}/cgi-bin/webhook`),
    secrets: { webhook_key: robot.key },
    robot,
    posts,
  };
}
