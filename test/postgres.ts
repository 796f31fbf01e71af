import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chown, mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** PostgreSQL refuses to run as root. */
function unprivilegedUser() {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

/** Starts a throwaway PostgreSQL that listens only on a socket in a private directory. */
export async function startPostgres(programs: string, settings: Record<string, string> = {}) {
  // Not TMPDIR, which may be too long for a socket or closed to the unprivileged user.
  const directory = await mkdtemp("/tmp/countersign-postgres-");
  const user = unprivilegedUser();
  if (user) await chown(directory, user.uid, user.gid);
  const options = { ...user, cwd: directory, env: { LC_ALL: "C" } as unknown as NodeJS.ProcessEnv };

  const layout = ["--pgdata=data", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-sync"];
  execFileSync(join(programs, "initdb"), layout, options);
  // Far from UTC, so that code which leans on the server's zone fails here first.
  const timezone = "Asia/Tokyo";
  const all = { listen_addresses: "", unix_socket_directories: directory, timezone, ...settings };
  const flags = Object.entries(all).map(([name, value]) => `--${name}=${value}`);
  const server = spawn(join(programs, "postgres"), ["-D", "data", ...flags], options);
  const exited = once(server, "exit");

  await new Promise<void>((resolve, reject) => {
    let lastLine = "";
    createInterface(server.stderr).on("line", (line) => {
      lastLine = line;
      if (line.includes("ready to accept connections")) resolve();
    });
    server.once("close", () => reject(new Error(`PostgreSQL did not start: ${lastLine}`)));
  });

  return {
    url: `postgresql://postgres@localhost:5432/postgres?host=${encodeURIComponent(directory)}`,
    async stop() {
      server.kill("SIGQUIT");
      await exited;
      await rm(directory, { recursive: true, force: true });
    },
  };
}
