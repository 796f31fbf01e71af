import { getApp } from "@/lib/services/app";
import { authenticateKey } from "@/lib/services/authenticate-key";
import { startRun } from "@/lib/services/runs/start";
import { bearerToken, readJson, respond } from "../../respond";

export function POST(request: Request) {
  return respond(async () => {
    const app = getApp();
    const program = await authenticateKey(app, bearerToken(request));
    return startRun(app, program, request.headers.get("idempotency-key"), await readJson(request));
  }, 202);
}
