import { issueSetUpLink } from "@/lib/services/accounts/first-admin";
import type { App } from "@/lib/services/app";
import { claimDatabase, isDemo, prepareWorkspace } from "@/lib/services/install";
import { supervise, webChild } from "../children";
import { DataDirectory } from "../data-directory";
import { serveUntilStopped } from "../lifetime";
import { openInstall } from "../open-install";
import { localUrl, requireFreePort } from "../ports";
import { asInvitation } from "../welcome";

/** It serves a demo's database as it finds it. A new one becomes a real install's. */
async function verify(app: App): Promise<void> {
  await claimDatabase(app, { demo: await isDemo(app) });
}

export function webCommand(flags: { host: string; port: number; dataDir?: string }) {
  return serveUntilStopped(async (defer) => {
    const port = await requireFreePort(flags.host, flags.port);
    const { app, settings, env } = await openInstall(new DataDirectory(flags.dataDir), defer, { verify });
    const workspaceId = (await isDemo(app)) ? null : await prepareWorkspace(app);
    await supervise(webChild(env, flags.host, port), defer);

    const url = settings.publicUrl ?? localUrl(flags.host, port);
    const setUpUrl = workspaceId && (await issueSetUpLink(app, workspaceId, url));
    const ready = `The console is ready at ${url}`;
    console.log(setUpUrl ? `${ready}\n\n${asInvitation(setUpUrl)}` : ready);
  });
}
