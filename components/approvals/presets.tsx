import {
  PRESET_NAMES,
  REJECTION_PRESETS,
  type RejectionPreset,
} from "@/lib/after-sales/wording/rejection-presets";
import { DeliberateButton } from "../ui/deliberate-button";
import { KeyHint } from "../ui/key-hint";

export const LANGUAGES = { en: "English", zh: "Chinese" };

type Props = { chosen?: RejectionPreset; numbered?: boolean; onChoose(preset: RejectionPreset): void };

export function Presets({ chosen, numbered, onChoose }: Props) {
  return (
    <fieldset aria-label="Presets" className="flex flex-wrap gap-1.5">
      {PRESET_NAMES.map((preset, index) => (
        <DeliberateButton
          key={preset}
          size="small"
          aria-pressed={preset === chosen}
          className="gap-1.5 px-2 text-xs aria-pressed:border-primary aria-pressed:bg-accent-soft aria-pressed:text-accent"
          onPress={() => onChoose(preset)}
        >
          {numbered && <KeyHint>{index + 1}</KeyHint>}
          {REJECTION_PRESETS[preset].label}
        </DeliberateButton>
      ))}
    </fieldset>
  );
}
