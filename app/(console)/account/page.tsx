import { AccountScreen } from "@/components/account/account-screen";
import { accountQuery } from "@/components/account/queries";
import { viewAccount } from "@/lib/services/alerts/accounts";
import { type SearchParams, screen } from "../screen";

export const metadata = { title: "Linked accounts" };

export default function AccountPage({ searchParams }: { searchParams: SearchParams }) {
  return screen("/account", searchParams, async ({ app, staff, queries }) => {
    queries.setQueryData(accountQuery.queryKey, await viewAccount(app, staff));
    return <AccountScreen />;
  });
}
