import type { Candidate, Change, Listing, NoteView, Pool, Saved } from "../protocol.ts";

const token = new URLSearchParams(location.search).get("token") ?? "";

async function request<T>(route: string, parameters: Record<string, string>, init?: RequestInit): Promise<T> {
  const response = await fetch(`/api/${route}?${new URLSearchParams({ ...parameters, token })}`, init).catch(() => {
    throw new Error("The server has stopped, so nothing more is saved. Run `gigamind eval review` again.");
  });
  const body = await response.json();
  if (!response.ok) throw new Error(body.error);
  return body;
}

export const api = {
  /** `null` if nothing has changed since `revision`. */
  listing: (revision: string, looksAtNotes: boolean): Promise<Listing | null> =>
    request("listing", { revision, notes: looksAtNotes ? "1" : "" }),
  pool: (id: string): Promise<Pool> => request("pool", { id }),
  search: (text: string, query: string): Promise<Candidate[]> => request("search", { text, query }),
  note: (path: string, query: string, near: number): Promise<NoteView> =>
    request("note", { path, query, near: `${near}` }),
  change: (change: Change): Promise<Saved> =>
    request(
      "change",
      {},
      { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(change) },
    ),
};
