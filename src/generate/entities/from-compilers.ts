import { type CompilerInput, type CompilerOutput, parseWithCompiler } from "../../code/compiler.ts";
import { groupBy } from "../../io/collections.ts";
import { type Extracted, readSourceFile, toDocument } from "./extract.ts";
import type { SourceFile, Sources } from "./sources.ts";

/** A compiler takes about as long to start and warm up as to parse so many files. */
const FILES_PER_PROCESS = 400;

/** Runs each language's compiler, several at once for many files, and yields their documents in the files' order. */
export async function* extractWithCompilers({ root, files }: Sources, jobs: number): AsyncGenerator<Extracted[]> {
  const laneOf = new Map<SourceFile, AsyncGenerator<Extracted>>();
  for (const [language, ofLanguage] of groupBy(files, (file) => file.language)) {
    const laneCount = Math.min(jobs, Math.ceil(ofLanguage.length / FILES_PER_PROCESS));
    for (let index = 0; index < laneCount; index++) {
      const share = ofLanguage.filter((_, place) => place % laneCount === index);
      const lane = runLane(root, language, share);
      for (const file of share) laneOf.set(file, lane);
    }
  }
  try {
    for (const file of files) yield [(await laneOf.get(file)?.next())?.value];
  } finally {
    for (const lane of new Set(laneOf.values())) await lane.return(undefined);
  }
}

async function* runLane(root: string, language: string, files: readonly SourceFile[]): AsyncGenerator<Extracted> {
  const reads = new Map<string, ReturnType<typeof readSourceFile>>();
  function* inputs(): Generator<CompilerInput> {
    for (const source of files) {
      const read = readSourceFile(root, source);
      reads.set(source.file, "problem" in read ? read : { ...read, text: "" });
      // An unreadable file goes as an empty one, which keeps the answers in step.
      yield { file: source.file, text: "problem" in read ? "" : read.text, modulePath: source.modulePath };
    }
  }
  let index = 0;
  for await (const output of parseWithCompiler(language, inputs(), { projectDir: root })) {
    const source = files[index++] as SourceFile;
    yield combine(source, reads.get(source.file) as ReturnType<typeof readSourceFile>, output);
  }
}

function combine(source: SourceFile, read: ReturnType<typeof readSourceFile>, output: CompilerOutput): Extracted {
  if ("problem" in read) return { file: source.file, problem: read.problem };
  if ("problem" in output)
    return { file: source.file, problem: { ...output.problem, message: `skipped: ${output.problem.message}` } };
  return toDocument(source, output.entities, read.stamp);
}
