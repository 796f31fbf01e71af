import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import type { DraftQuery } from "./draft-query";

const TYPING_PAUSE_MS = 250;

/** The server's verdict on a text. While `isCurrent` is false, it is the verdict on an earlier one. */
export function useCheck<Data>(text: string, queryOf: (text: string) => DraftQuery<Data>) {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);

  const query = useQuery({ ...queryOf(settled), placeholderData: keepPreviousData });
  const { data, error, isPlaceholderData, refetch } = query;
  return {
    data,
    isCurrent: data !== undefined && settled === text && !isPlaceholderData,
    error,
    retry: () => void refetch(),
  };
}
export type Check<Data> = ReturnType<typeof useCheck<Data>>;
