import { PermissionsScreen } from "@/components/permissions/permissions-screen";
import { permissionsQuery, refusalsQuery } from "@/components/permissions/queries";
import { can } from "@/lib/services/actor";
import { listRefusals } from "@/lib/services/permissions/refusals";
import { viewPermissions } from "@/lib/services/permissions/view";
import { type SearchParams, screen } from "../screen";

export const metadata = { title: "Permissions" };

export default function PermissionsPage({ searchParams }: { searchParams: SearchParams }) {
  return screen("/permissions", searchParams, async ({ app, staff, params, queries }) => {
    const [view, refusals] = await Promise.all([
      viewPermissions(app, staff, params),
      listRefusals(app, staff),
    ]);
    queries.setQueryData(permissionsQuery(params.version).queryKey, view);
    queries.setQueryData(refusalsQuery().queryKey, refusals);
    return <PermissionsScreen mayEdit={can(staff, "permissions.edit")} />;
  });
}
