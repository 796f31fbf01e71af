import { GitBranch } from "lucide-react";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";

type Props = { version: number; by: string | undefined; href: string; onAccept(): void };

/** Someone has published a version since this draft was begun. */
export function Overtaken({ version, by, href, onAccept }: Props) {
  return (
    <Notice tone="waiting" icon={GitBranch} title={`There is a newer version ${version}, from ${by}`}>
      <p>Your text is kept, and does not have its changes. Bring over what you need before you publish.</p>
      <div className="flex flex-wrap gap-2 pt-1">
        <Button asChild size="small">
          <a href={href} target="_blank" rel="noopener">
            Open version {version} in a new tab
          </a>
        </Button>
        <Button size="small" onClick={onAccept}>
          Let mine replace it
        </Button>
      </div>
    </Notice>
  );
}
