import { z } from "zod";

/** Prisma reports the driver's error under `meta`, or throws the adapter's own with it as `cause`. */
const DriverCause = z.object({ kind: z.string(), originalCode: z.string().optional() });
const DatabaseError = z.object({
  code: z.string().optional(),
  cause: DriverCause.optional().catch(undefined),
  meta: z.object({ driverAdapterError: z.object({ cause: DriverCause }).optional() }).optional(),
});

/** Prisma's kinds and codes, Node's socket errors, and SQLSTATEs, for a server that is away or full. */
const UNREACHABLE =
  /^(DatabaseNotReachable|ConnectionClosed|SocketTimeout|TooManyConnections|P1001|P1008|P1017|P2024|P2028|ECONNREFUSED|ECONNRESET|EPIPE|ENOENT|ETIMEDOUT)$/;
const PASSING_SQLSTATE = /^(08...|53300|57P0[123]|40001|40P01)$/;

/** node-postgres gives these no code. */
const DROPPED =
  /^(Connection terminated|timeout exceeded when trying to connect|Client has encountered a connection)/;

/** Whether the same statement may well succeed if it is sent again: a lost connection, or a deadlock. */
export function isPassingDatabaseError(error: unknown): boolean {
  if (error instanceof Error && DROPPED.test(error.message)) return true;
  const { code, cause, meta } = DatabaseError.safeParse(error).data ?? {};
  const driver = meta?.driverAdapterError?.cause ?? cause;
  return [code, driver?.kind, driver?.originalCode].some(
    (name) => name !== undefined && (UNREACHABLE.test(name) || PASSING_SQLSTATE.test(name)),
  );
}
