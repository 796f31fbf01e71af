import { useState } from "react";
import { v4 as randomId } from "uuid";
import { act, preview } from "@/app/(console)/conversations/actions";
import { ACTION_TITLES, type ActionName } from "@/lib/after-sales/actions/names";
import type { ActionPreview } from "@/lib/services/conversations/act";
import type { CustomerOrder, CustomerOrders } from "@/lib/services/conversations/orders";
import { useAction } from "../../live/use-action";
import { useAnswer } from "../../live/use-answer";
import { Asked, AskedWorking } from "../../run/asked";
import { Button } from "../../ui/button";
import { FormDialog } from "../../ui/form-dialog";
import { ActionFields } from "./action-fields";
import { Choose, TextField } from "./controls";
import { readRequest } from "./read-request";

type Props = { conversationId: string; shop: CustomerOrders; order?: CustomerOrder; actions: ActionName[] };

/** A form, then the card that the server makes of it, and only then the run. */
export function ActionDialog({ conversationId: id, shop, order, actions }: Props) {
  const [open, setOpen] = useState(false);
  const [chosen, setChosen] = useState<string>();
  const [shown, setShown] = useState<ActionPreview & { key: string }>();
  const [omission, setOmission] = useState<string>();
  const previewing = useAnswer(preview, (result) => setShown({ ...result, key: randomId() }));
  const starting = useAction(act);
  const action = actions.find((name) => name === chosen) ?? actions[0];
  if (!action) return null;

  function backToForm() {
    setShown(undefined);
    setOmission(undefined);
    previewing.reset();
    starting.reset();
  }

  function toggle(open: boolean) {
    backToForm();
    setOpen(open);
  }

  const review = (field: (name: string) => string) => {
    try {
      previewing.send({ id, request: readRequest(action, order, field) });
      setOmission(undefined);
    } catch (error) {
      setOmission((error as Error).message);
    }
  };

  function start({ key, request }: NonNullable<typeof shown>, word: string) {
    starting.send({ id, key, request, word }, (refusal) => refusal || toggle(false));
  }

  return (
    <FormDialog
      trigger={order ? "Start an action" : "Change default address"}
      triggerProps={{ size: "small", "aria-label": order && `Start an action on order ${order.id}` }}
      title={shown?.card.title ?? (order ? `Order ${order.id}` : "Change the default address")}
      description={describe(shown)}
      submit={shown ? "Confirm and start" : "Review"}
      open={open}
      onOpenChange={toggle}
      onSubmit={(field) => (shown ? start(shown, field("word")) : review(field))}
      busy={previewing.busy || starting.busy}
      problem={omission ?? previewing.problem ?? starting.problem}
    >
      <div hidden={Boolean(shown)} className="space-y-4">
        {order && (
          <Choose
            name="action"
            label="Action"
            options={actions.map((name) => [name, ACTION_TITLES[name]])}
            value={action}
            onChange={({ target }) => {
              backToForm();
              setChosen(target.value);
            }}
          />
        )}
        <ActionFields key={action} conversationId={id} action={action} shop={shop} order={order} />
      </div>
      {shown && <Review preview={shown} onChange={backToForm} />}
    </FormDialog>
  );
}

function describe(preview: ActionPreview | undefined): string {
  if (!preview) return "You act for the customer. Nothing is done until you have reviewed it.";
  const money = " Money that it pays out passes the policy, and you cannot approve it yourself.";
  return `It starts in your name.${preview.card.total ? money : ""}`;
}

/** It takes the focus, so that the Enter that asked for the card cannot also confirm it. */
const takeFocus = (card: HTMLElement | null) => card?.focus();

function Review({ preview: { card, word }, onChange }: { preview: ActionPreview; onChange(): void }) {
  return (
    <>
      <div ref={takeFocus} tabIndex={-1} className="space-y-5 rounded-lg border p-4 outline-none">
        <Asked level="h3" card={card} />
        <AskedWorking level="h3" card={card} />
        <Button size="small" onClick={onChange}>
          Change
        </Button>
      </div>
      {word && <TextField name="word" label={`Type “${word}” to go ahead`} />}
    </>
  );
}
