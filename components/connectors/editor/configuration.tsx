import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ConnectorDetail } from "@/lib/services/connectors/detail";
import { CodeField } from "../../editor/code-field";
import { Unloaded } from "../../ui/states";
import { useView } from "../../ui/use-view";
import { DocumentForm } from "../form/document-form";
import { formShapesQuery, versionQuery } from "../queries";
import { DraftEditor } from "./draft-editor";
import { ViewTabs } from "./view-tabs";

/** The latest version as a form or as YAML: an admin's to edit, and an auditor's to read. */
export function Configuration({ connector, mayEdit }: { connector: ConnectorDetail; mayEdit: boolean }) {
  const { params } = useView();
  const version = useQuery({
    ...versionQuery(connector.name, connector.version),
    placeholderData: keepPreviousData,
  });
  const shapes = useQuery(formShapesQuery);
  if (!version.data) return <Unloaded query={version} />;
  if (!shapes.data) return <Unloaded query={shapes} />;
  if (mayEdit) return <DraftEditor connector={connector} published={version.data} shapes={shapes.data} />;

  const { text } = version.data;
  return (
    <div className="max-w-3xl space-y-4">
      <ViewTabs withTest={false} />
      {params.view === "yaml" ? (
        <CodeField key={text} label="Connector YAML" language="yaml" text={text} />
      ) : (
        <DocumentForm shapes={shapes.data} text={text} />
      )}
    </div>
  );
}
