import { join } from "node:path";
import { Books, type Entry } from "./books";
import { Journal } from "./journal";
import { makeUpStore } from "./made-up/make-up-store";
import { readStoreFile } from "./store-file";

/** Reopens a directory's books, or begins them from the store file or the made-up shop. */
export async function openBooks(dataDir: string, storeFile?: string): Promise<Books> {
  const loaded = storeFile === undefined ? undefined : await readStoreFile(storeFile);
  const { journal, entries } = await Journal.open<Entry>(join(dataDir, "books.jsonl"));
  const [first] = entries;

  if (first?.type === "opening") {
    if (!loaded || loaded.fileHash === first.store.fileHash) return new Books(journal, first.store, entries);
    await journal.close();
    throw new Error(`${dataDir} already holds another shop, so load ${storeFile} into a new data directory.`);
  }

  const store = loaded ?? makeUpStore(Date.now());
  const books = new Books(journal, store, []);
  books.record({ type: "opening", store });
  await books.durable();
  return books;
}
