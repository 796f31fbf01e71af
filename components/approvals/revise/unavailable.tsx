import { useId } from "react";
import { DeliberateButton } from "../../ui/deliberate-button";
import { formKeys } from "./form-keys";

/** Stands where a form would, and says why there is none. */
export function Unavailable({ onClose, children }: { onClose(): void; children: string }) {
  const id = useId();
  return (
    <div className="flex items-center justify-between gap-4">
      <p id={id}>{children}</p>
      <DeliberateButton autoFocus aria-describedby={id} onPress={onClose} onKeyDown={formKeys(onClose)}>
        Back
      </DeliberateButton>
    </div>
  );
}
