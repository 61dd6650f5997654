import { readDocuments } from "../../notes/documents.ts";
import type { Vault } from "../../notes/vault.ts";
import type { BuiltInSystems } from "../connect.ts";
import type { LinkRequest, SearchRequest } from "../system.ts";
import { buildBm25 } from "./bm25.ts";
import { buildMention, searchAnchor } from "./mention.ts";

export function searchBaselines(vault: Vault): BuiltInSystems<SearchRequest> {
  return {
    bm25: async ({ warnings }) => {
      const search = await buildBm25(readDocuments(vault, warnings));
      return { pace: "serial", ask: ({ query, k }) => search(query, k) };
    },
  };
}

export function linkBaselines(vault: Vault): BuiltInSystems<LinkRequest> {
  return {
    mention: async ({ warnings }) => {
      const documents = [...readDocuments(vault, warnings)];
      return { pace: "serial", ask: buildMention(documents, await buildBm25(documents)) };
    },
    bm25: async ({ warnings }) => {
      const search = await buildBm25(readDocuments(vault, warnings));
      return { pace: "serial", ask: (request) => searchAnchor(search, request) };
    },
  };
}
