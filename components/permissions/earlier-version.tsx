import { History } from "lucide-react";
import type { PermissionsView } from "@/lib/services/permissions/view";
import { Button } from "../ui/button";
import { FormDialog } from "../ui/form-dialog";
import { ViewLink } from "../ui/link";
import { Notice } from "../ui/notice";
import { useView } from "../ui/use-view";
import { Changes } from "./changes";
import { usePublishing } from "./use-publishing";

export function EarlierVersion({ view, mayEdit }: { view: PermissionsView; mayEdit: boolean }) {
  const { addressWith, replace } = useView();
  const { dialog, news, rules, publish } = usePublishing(view);
  return (
    <Notice
      tone="accent"
      icon={History}
      title={`This is version ${view.version}. Version ${view.latest} is in force.`}
    >
      <div className="flex flex-wrap gap-2 pt-1">
        <Button size="small" asChild>
          <ViewLink href={addressWith({ version: undefined })}>Show the current rules</ViewLink>
        </Button>
        {mayEdit && (
          <FormDialog
            {...dialog}
            trigger="Restore this version"
            triggerProps={{ size: "small" }}
            title={`Restore version ${view.version}?`}
            description="Its rules replace the current ones as a new version, in runs that are under way too."
            submit="Restore and publish"
            onSubmit={() => publish(view.rules, () => replace({ version: undefined }))}
          >
            <Changes before={rules} after={view.rules} named={view.named} />
            {news}
          </FormDialog>
        )}
      </div>
    </Notice>
  );
}
