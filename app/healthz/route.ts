/** The process is alive. It asks nothing of the database, so an outage there restarts nobody. */
export function GET() {
  return Response.json({ status: "ok" });
}
