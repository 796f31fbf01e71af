import { Tabs } from "../../ui/tabs";
import { useView } from "../../ui/use-view";

/** Where there is room, the test pane is always at the side, and needs no tab. */
export function ViewTabs({ withTest }: { withTest: boolean }) {
  const { params, addressWith } = useView();
  const views = [
    { label: "Form", view: undefined },
    { label: "YAML", view: "yaml" },
    ...(withTest ? [{ label: "Test", view: "test", className: "xl:hidden" }] : []),
  ];
  const tabs = views.map(({ view, ...tab }) => ({
    ...tab,
    href: addressWith({ view }),
    current: view === params.view,
  }));
  return <Tabs label="Views of the configuration" tabs={tabs} />;
}
