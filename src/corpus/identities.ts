import type { Warning } from "../io/warnings.ts";
import { sampleLineHashes } from "../notes/line-hashes.ts";
import type { Corpus, DocumentIdentity } from "./corpus.ts";

/** Reads every document's identity in this thread. A corpus's own `readIdentities` may be quicker. */
export function listIdentities(corpus: Corpus, warnings: Warning[]): DocumentIdentity[] {
  return Array.from(corpus.searchDocuments(warnings), ({ path, title, body }) => {
    const read = corpus.read(path);
    const bodyStart = "text" in read ? read.text.length - body.length : 0;
    const lineHashes = sampleLineHashes(body, 0);
    return { path, title, stamp: read.stamp, lineHashes, isBlank: !/\S/.test(body), bodyStart };
  });
}
