import { saveSecret } from "@/app/(console)/connectors/actions";
import type { SecretRow } from "@/lib/services/connectors/secrets";
import { Input, Label, Tick } from "../../ui/field";
import { FormDialog } from "../../ui/form-dialog";
import { useDialogAction } from "../use-dialog-action";
import { SecretInput } from "./secret-input";

/** Without a row it adds a secret, for a draft to name. */
export function SecretDialog({ connector, row }: { connector: string; row?: SecretRow }) {
  const { send, dialog } = useDialogAction(saveSecret);
  const { standing, scope } = row ?? {};
  const label = standing?.label ?? row?.name;
  const verb = scope ? "Change" : "Enter";
  const suggested = (standing?.refusal ? standing.need : scope) ?? standing?.need;

  return (
    <FormDialog
      {...dialog}
      trigger={row ? verb : "Add a secret"}
      triggerProps={{ size: "small", "aria-label": row && `${verb} ${label}` }}
      title={row ? `${verb} ${label}` : "Add a secret"}
      description={
        standing?.help ?? "It is encrypted, and cannot be shown again. Every run uses it from then on."
      }
      submit="Save"
      onSubmit={(field) =>
        send({
          connector,
          name: row?.name ?? field("name").trim(),
          value: field("value"),
          hosts: field("hosts")
            .split(/[\s,]+/)
            .filter(Boolean),
          access: field("access") === "write" ? "write" : "read",
        })
      }
    >
      {!row && (
        <div>
          <Label htmlFor="secret-name">Name, as the configuration refers to it</Label>
          <Input id="secret-name" name="name" required placeholder="api_key" autoComplete="off" />
        </div>
      )}
      <div>
        <Label htmlFor="secret-value">Secret</Label>
        <SecretInput id="secret-value" name="value" required={!scope} aria-describedby="secret-kept" />
        <p id="secret-kept" className="mt-1.5 text-muted text-xs empty:hidden">
          {scope && "Leave it empty only to narrow the scope. To widen it, enter the secret again."}
        </p>
      </div>
      <div>
        <Label htmlFor="secret-hosts">Hosts that it may be sent to</Label>
        <Input
          id="secret-hosts"
          name="hosts"
          defaultValue={suggested?.hosts.join(", ")}
          placeholder="None"
          autoComplete="off"
          aria-describedby="secret-hosts-help"
        />
        <p id="secret-hosts-help" className="mt-1.5 text-muted text-xs">
          With commas between them. Runs on an earlier version need that version’s host too.
        </p>
      </div>
      <fieldset>
        <legend className="mb-1 font-medium">It may be used to</legend>
        <Tick type="radio" name="access" value="read" defaultChecked={suggested?.access !== "write"}>
          Only read
        </Tick>
        <Tick type="radio" name="access" value="write" defaultChecked={suggested?.access === "write"}>
          Read and write, as a refund does
        </Tick>
      </fieldset>
    </FormDialog>
  );
}
