import { hashValue } from "@/lib/core/hash";
import { audit, lockStream } from "./audit";
import { cached, FRESH_MS } from "./cache";
import type { Transaction } from "./db/client";
import type { Prisma } from "./db/generated/client";
import type { WorkspaceScope } from "./db/scope";

type Compile<Compiled> = (name: string, version: number, body: unknown) => Compiled;

type NewVersion = {
  workspaceId: string;
  kind: string;
  name: string;
  version: number;
  body: Prisma.InputJsonObject;
  by: string;
};

/** The caller holds the lock on the workspace's stream. */
export async function addVersion(tx: Transaction, { by, ...document }: NewVersion): Promise<void> {
  const { workspaceId, kind, name, version, body } = document;
  await tx.document.create({ data: { ...document, publishedBy: by } });
  await audit(tx, workspaceId, {
    type: `${kind}.published`,
    data: { name, version, bodyHash: hashValue(body), by },
  });
}

/** The versioned documents of one kind. A version never changes, so each is compiled once and kept. */
export class Documents<Compiled> {
  constructor(
    private readonly workspace: WorkspaceScope,
    private readonly kind: string,
    /** Throws on a body that is not valid. */
    private readonly compile: Compile<Compiled>,
  ) {}

  readonly at = cached(async (workspaceId: string, name: string, version: number) => {
    const where = { kind: this.kind, name, version };
    const { body } = await this.workspace(workspaceId).document.findFirstOrThrow({ where });
    return this.compile(name, version, body);
  });

  private readonly latestVersions = cached(async (workspaceId: string) => {
    const rows = await this.workspace(workspaceId).document.groupBy({
      by: "name",
      where: { kind: this.kind },
      _max: { version: true },
      orderBy: { name: "asc" },
    });
    return new Map(rows.map((row) => [row.name, row._max.version]));
  }, FRESH_MS);

  async names(workspaceId: string): Promise<string[]> {
    return [...(await this.latestVersions(workspaceId)).keys()];
  }

  async latest(workspaceId: string, name: string): Promise<Compiled | null> {
    const version = (await this.latestVersions(workspaceId)).get(name);
    return version ? this.at(workspaceId, name, version) : null;
  }

  /** For a document that every workspace is given when it is made. */
  async require(workspaceId: string, name: string): Promise<Compiled> {
    const document = await this.latest(workspaceId, name);
    if (!document) throw new Error(`The workspace has no ${this.kind} called ${name}`);
    return document;
  }

  /**
   * Adds a version, unless the latest already says the same. Returns the version that is now the latest.
   * `check` sees the version that would be replaced, under the lock, and may throw to keep it.
   */
  publish(
    workspaceId: string,
    name: string,
    value: object,
    by: string,
    check?: (latest: number) => void,
  ): Promise<number> {
    return this.revise(workspaceId, name, by, () => value, check);
  }

  /** As `publish`, with what `change` makes of the latest version's body. No other change can come between. */
  async revise(
    workspaceId: string,
    name: string,
    by: string,
    change: (latest: unknown) => object,
    check?: (latest: number) => void,
  ): Promise<number> {
    const { kind } = this;
    const version = await this.workspace(workspaceId).$transaction(async (tx) => {
      await lockStream(tx, { workspaceId, streamId: workspaceId });
      const latest = await tx.document.findFirst({ where: { kind, name }, orderBy: { version: "desc" } });
      const value = change(latest?.body);
      const body: Prisma.InputJsonObject = JSON.parse(JSON.stringify(value));
      this.compile(name, 0, body);
      if (latest && hashValue(latest.body) === hashValue(body)) return latest.version;

      check?.(latest?.version ?? 0);
      const next = (latest?.version ?? 0) + 1;
      await addVersion(tx, { workspaceId, kind, name, version: next, body, by });
      return next;
    });
    this.refresh(workspaceId);
    return version;
  }

  /** For a caller that has added a version in a transaction of its own. */
  refresh(workspaceId: string): void {
    this.latestVersions.forget(workspaceId);
  }
}
