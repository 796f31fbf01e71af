import { useQuery } from "@tanstack/react-query";
import { CheckCheck } from "lucide-react";
import type { TaskRow } from "@/lib/services/desk/tasks";
import { tasksQuery } from "../live/queries";
import { providerReason } from "../run/effect-words";
import { runName } from "../runs/run-line";
import { Amount } from "../ui/amount";
import { Code } from "../ui/copy";
import { TextLink } from "../ui/link";
import { EmptyState, Unloaded } from "../ui/states";
import { Ago } from "../ui/time";
import { useView } from "../ui/use-view";
import { CloseTask } from "./close-task";
import { WorkList } from "./work-list";

export function Tasks() {
  const query = useQuery(tasksQuery(useView().params));
  const page = query.data;
  if (!page) return <Unloaded query={query} />;
  const empty = (
    <EmptyState icon={CheckCheck} title="No task is open">
      A task opens when something needs squaring after the fact, such as a refund that the provider fails
      later.
    </EmptyState>
  );
  return (
    <WorkList label="Tasks" page={page} empty={empty}>
      {(task, hasLeft) => (
        <>
          <Task task={task} />
          {page.mayClose && <CloseTask taskId={task.id} closed={hasLeft} />}
        </>
      )}
    </WorkList>
  );
}

function Task({ task }: { task: TaskRow }) {
  return (
    <div className="min-w-0 flex-1 basis-80">
      <h2 className="font-semibold">
        {task.title}{" "}
        {task.money && (
          <>
            · <Amount money={task.money} />
          </>
        )}
      </h2>
      <p className="mt-0.5 text-muted text-xs/5">
        <TextLink href={`/runs/${task.runId}`}>{runName(task)}</TextLink> ·{" "}
        {task.customerName ?? task.customerId ?? "No customer"} · <Ago at={task.openedAt} />
        {task.workflowVersion && ` · Workflow ${task.workflowVersion}`}
        {task.providerRef && (
          <>
            {" "}
            · <Code label="the provider’s reference" text={task.providerRef} />
          </>
        )}
      </p>
      <p className="mt-2">
        {task.happened} {task.providerReason && providerReason(task.providerReason)}
      </p>
      <p className="mt-0.5 text-muted">{task.advice}</p>
    </div>
  );
}
