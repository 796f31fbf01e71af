import { supervise, webChild } from "../children";
import { DataDirectory } from "../data-directory";
import { serveUntilStopped } from "../lifetime";
import { openInstall } from "../open-install";
import { localUrl, requireFreePort } from "../ports";

export function webCommand(flags: { host: string; port: number; dataDir?: string }) {
  return serveUntilStopped(async (defer) => {
    const port = await requireFreePort(flags.host, flags.port);
    const { settings, env } = await openInstall(new DataDirectory(flags.dataDir), defer);
    await supervise(webChild(env, flags.host, port), defer);
    console.log(`The console is ready at ${settings.publicUrl ?? localUrl(flags.host, port)}`);
  });
}
