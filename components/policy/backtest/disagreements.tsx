import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Amount } from "../../ui/amount";
import { useView } from "../../ui/use-view";
import { disagreementsQuery } from "./queries";
import { RequestList, RequestRow } from "./request-list";

const WOULD = {
  automatic: "The policy would have approved this by itself",
  people: "The policy would have asked a person too",
  declined: "The policy would have declined this",
};

export function Disagreements({ among }: { among: string }) {
  const { params } = useView();
  const query = useQuery({
    ...disagreementsQuery({ among, after: params.before }),
    placeholderData: keepPreviousData,
  });
  return (
    <RequestList label="Disagreements" query={query} cursor="before">
      {(row) => (
        <RequestRow key={row.runId} {...row} people={row.verdict} amount={<Amount money={row.money} />}>
          {WOULD[row.would]}
        </RequestRow>
      )}
    </RequestList>
  );
}
