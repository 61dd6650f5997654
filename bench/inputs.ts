import { appendFileSync, cpSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { seededRandom, toIndex } from "../src/io/random.ts";

const SYLLABLES = "ba ce di fo gu ha ki lo mu ne pa ri so tu ve wo za lin mor tas".split(" ");
const VOCABULARY_SIZE = 60_000;
const FILES_PER_FOLDER = 200;
const METHODS_PER_CLASS = 6;

function wordAt(index: number): string {
  const syllable = SYLLABLES[index % SYLLABLES.length] as string;
  return index < SYLLABLES.length ? syllable : syllable + wordAt(Math.floor(index / SYLLABLES.length));
}

/** The words follow Zipf's law. */
function drawWords(random: () => number, length: number): string {
  return Array.from({ length }, () => wordAt(Math.floor(VOCABULARY_SIZE ** (random() / 2 ** 32)))).join(" ");
}

function writeNumbered(folder: string, index: number, name: string, text: string): void {
  const part = join(folder, `part ${Math.floor(index / FILES_PER_FOLDER)}`);
  if (index % FILES_PER_FOLDER === 0) mkdirSync(part, { recursive: true });
  writeFileSync(join(part, name), text);
}

/** Notes of about 1.5 kB, with front matter, headings, links and code. */
export function generateVault(folder: string, count: number): string {
  const random = seededRandom("bench");
  const words = (length: number): string => drawWords(random, length);
  const nameAt = (index: number): string => `${wordAt(index + 400)} ${wordAt((index * 7919) % 3000)}`;
  const link = (): string => `[[${nameAt(toIndex(random(), count))}${random() % 4 === 0 ? `|${words(2)}` : ""}]]`;
  const section = (): string =>
    `## ${words(3)}\n\n${words(15)}. ${words(20)} ${link()} ${words(8)}. ${words(12)}.\n\n- ${words(8)} \`${words(1)}\`\n- ${words(6)}\n\n`;
  for (let index = 0; index < count; index++) {
    const frontMatter = `---\ntitle: ${nameAt(index)}\n${index % 5 === 0 ? `aliases:\n  - ${words(3)}\n` : ""}tags: [${words(1)}]\n---\n`;
    writeNumbered(folder, index, `${nameAt(index)}.md`, frontMatter + section() + section() + section());
  }
  return folder;
}

/** Python modules of one class each. Copies of real code would give no queries, since they share every docstring. */
export function generateSource(folder: string, count: number): string {
  const random = seededRandom("bench");
  const name = (): string => drawWords(random, 2).replace(" ", "_");
  const method = (): string =>
    `\n    def ${name()}(self, ${name()}):\n        """${drawWords(random, 8)}."""\n` +
    `        self.${name()} = ${name()}(${name()}, ${name()})\n        return ${name()}.${name()}\n`;
  for (let index = 0; index < count; index++) {
    const methods = Array.from({ length: METHODS_PER_CLASS }, method).join("");
    writeNumbered(folder, index, `${wordAt(index)}.py`, `class ${name()}:${methods}`);
  }
  return folder;
}

export function copyTimes(source: string, folder: string, times: number): string {
  for (let copy = 0; copy < times; copy++) cpSync(source, join(folder, `copy ${copy}`), { recursive: true });
  return folder;
}

export function countNotes(folder: string): number {
  return listNotes(folder).length;
}

export function listNotes(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) =>
    /\.(?:md|markdown|mdx)$/i.test(path),
  );
}

/** A TREC run of `depth` results a query, with the right note at a random rank in most of them. */
export function writeRun(file: string, qrels: readonly string[][], depth: number): void {
  const random = seededRandom("run");
  const notes = [...new Set(qrels.map(([, , note]) => note))];
  writeFileSync(file, "");
  for (const [query, , answer] of qrels) {
    const ranking = new Set<string | undefined>();
    const answerRank = toIndex(random(), 15);
    while (ranking.size < Math.min(depth, notes.length))
      ranking.add(
        ranking.size === answerRank && !ranking.has(answer) ? answer : notes[toIndex(random(), notes.length)],
      );
    const rows = [...ranking].map((note, rank) => `${query} Q0 ${note} ${rank + 1} ${(depth - rank) / 4} bench\n`);
    appendFileSync(file, rows.join(""));
  }
}
