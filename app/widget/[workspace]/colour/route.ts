import { getApp } from "@/lib/services/app";
import { shopOf } from "@/lib/services/chat/front";
import { shadesOf } from "@/widget/colours";
import { respond } from "../../../api/respond";

/** The colour of the loader's button. Every page of a shop asks, so browsers keep it for a while. */
export function GET(_request: Request, { params }: { params: Promise<{ workspace: string }> }) {
  return respond(async () => {
    const { colour } = (await shopOf(getApp(), (await params).workspace)).settings;
    const headers = { "access-control-allow-origin": "*", "cache-control": "public, max-age=300" };
    return Response.json({ colour: colour ? shadesOf(colour).light : "" }, { headers });
  });
}
