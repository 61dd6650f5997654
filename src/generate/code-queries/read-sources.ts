import { containerOf } from "../../code/containers/registry.ts";
import { withContainers } from "../../code/containers/unpack.ts";
import { decodeSource } from "../../code/decode-source.ts";
import { builtInLanguage, modulePathOf } from "../../code/registry.ts";
import { MAX_SOURCE_BYTES } from "../../io/limits.ts";
import { absolutePath } from "../../io/paths.ts";
import { type FileStamp, readInputFile } from "../../io/read.ts";
import type { Problem } from "../../io/warnings.ts";
import type { Batch } from "../../io/workers.ts";
import { cutsOf, type Proposal, proposeQueries } from "./candidates.ts";
import { cutFile } from "./cut-file.ts";

export interface SourceFile {
  path: string;
  language: string;
}

/** What is kept of a source file once its text is let go. */
export interface SourceFacts extends SourceFile, Proposal {
  /** Missing if the file can't be read. */
  stamp?: FileStamp;
  /** Why it gives no queries. */
  problem?: Problem;
}

/** Runs in workers too. */
export default async function readSources({
  items,
  settings,
}: Batch<SourceFile, { root: string }>): Promise<SourceFacts[]> {
  const facts: SourceFacts[] = [];
  for (const file of items) {
    const read = readInputFile(absolutePath(settings.root, file.path), MAX_SOURCE_BYTES);
    const found = "problem" in read ? read : { stamp: read.stamp, ...(await readProposal(file, read.bytes)) };
    facts.push({ ...file, candidates: [], skipped: [], ...found });
  }
  return facts;
}

async function readProposal({ path, language }: SourceFile, bytes: Buffer): Promise<Proposal | { problem: Problem }> {
  const decoded = decodeSource(bytes, language, path);
  if ("problem" in decoded) return decoded;
  const { loadHandler, loadDocStyle } = builtInLanguage(language) ?? {};
  if (!loadHandler || !loadDocStyle || containerOf(path)?.keepsOffsets === false)
    return { candidates: [], skipped: [] };
  const [handler, style] = [withContainers(await loadHandler()), await loadDocStyle()];
  const { text } = decoded;
  const proposal = proposeQueries({ text, fileName: path, modulePath: modulePathOf(language, path), handler, style });
  if ("problem" in proposal || cutFile(bytes, { path, language }, cutsOf(proposal.candidates))) return proposal;
  return {
    problem: {
      code: "not-maskable",
      message: "no queries: it can't be written back in its encoding. Save it as UTF-8.",
    },
  };
}
