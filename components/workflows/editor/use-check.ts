import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { draftCheckQuery } from "../queries";

const TYPING_PAUSE_MS = 250;

/** The server's verdict on a text. While `isCurrent` is false, it is the verdict on an earlier one. */
export function useCheck(text: string) {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);

  const query = useQuery({ ...draftCheckQuery(settled), placeholderData: keepPreviousData });
  const { data, error, isPlaceholderData, refetch } = query;

  // The preview would otherwise vanish at every half-typed quote.
  const [drawable, setDrawable] = useState(data?.document);
  if (data?.document && data.document !== drawable) setDrawable(data.document);

  return {
    problems: data?.problems,
    isCurrent: data !== undefined && settled === text && !isPlaceholderData,
    drawable,
    isDrawableStale: data?.document === null,
    error,
    retry: () => void refetch(),
  };
}
export type Check = ReturnType<typeof useCheck>;
