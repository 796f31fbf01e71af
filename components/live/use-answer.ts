import type { Answer } from "@/app/(console)/staff-action";
import { useAction } from "./use-action";

/** Calls a server action, and hands on its result unless it was refused. */
export function useAnswer<Input, Result>(
  action: (input: Input) => Promise<Answer<Result>>,
  onResult: (result: Result, input: Input) => void,
) {
  return useAction(async (input: Input) => {
    const { refusal, result } = await action(input);
    if (result) onResult(result, input);
    return refusal;
  });
}
