import { getApp } from "@/lib/services/app";
import { authenticateKey } from "@/lib/services/authenticate-key";
import { getRun } from "@/lib/services/runs/get";
import { bearerToken, respond } from "../../../respond";

export function GET(request: Request, { params }: { params: Promise<{ id: string }> }) {
  return respond(async () => {
    const app = getApp();
    const program = await authenticateKey(app, bearerToken(request));
    return getRun(app, program, (await params).id);
  });
}
