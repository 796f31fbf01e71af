import { type ChildProcess, execFileSync, spawn } from "node:child_process";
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
  let server: ChildProcess;
  let exited: Promise<unknown>;

  async function start() {
    const started = spawn(join(programs, "postgres"), ["-D", "data", ...flags], options);
    server = started;
    exited = once(started, "exit");
    await new Promise<void>((resolve, reject) => {
      let lastLine = "";
      createInterface(started.stderr).on("line", (line) => {
        lastLine = line;
        if (line.includes("ready to accept connections")) resolve();
      });
      started.once("close", () => reject(new Error(`PostgreSQL did not start: ${lastLine}`)));
    });
  }

  /** With no checkpoint and no goodbye to its clients, so the next start recovers from the log. */
  async function crash() {
    server.kill("SIGQUIT");
    await exited;
  }

  await start();
  return {
    url: `postgresql://postgres@localhost:5432/postgres?host=${encodeURIComponent(directory)}`,
    crash,
    /** After a crash, on the same data. */
    start,
    restart: () => crash().then(start),
    /** For good: its data goes too. */
    async stop() {
      await crash();
      await rm(directory, { recursive: true, force: true });
    },
  };
}
