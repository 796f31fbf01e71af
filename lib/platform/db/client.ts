import { PrismaPg } from "@prisma/adapter-pg";
import { type Prisma, PrismaClient } from "./generated/client";

export type Database = PrismaClient;
export type Transaction = Prisma.TransactionClient;

const CONNECT_TIMEOUT_MS = 10_000;

export function openDatabase(url: string, connections: number): Database {
  const adapter = new PrismaPg({
    connectionString: url,
    // The adapter drops a timestamp's offset, so in any other zone every deadline would be hours out.
    options: "-c TimeZone=UTC",
    max: connections,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
  });
  // The embedded database serves one transaction at a time, so one may wait longer for its turn than Prisma allows.
  return new PrismaClient({ adapter, transactionOptions: { maxWait: 10_000, timeout: 20_000 } });
}
