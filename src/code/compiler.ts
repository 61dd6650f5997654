import { stripByteOrderMark } from "../io/encoding.ts";
import { GigamindError } from "../io/errors.ts";
import { CompilerProcess, findProgram } from "./compiler-process.ts";
import { moveToFileLines, type Unpacked, unpack } from "./containers/unpack.ts";
import type { Entity } from "./entity.ts";
import type { Compiler, Problem } from "./language.ts";
import { builtInLanguage } from "./registry.ts";

/** How far the input may run ahead of the answers: enough to keep the compiler busy. */
const WINDOW_FILES = 32;
const WINDOW_BYTES = 4 * 1024 * 1024;
/** With the `.d` of `.d.ts`, since a file of declarations is parsed differently. */
const EXTENSION = /(?:\.d)?\.\w+$/;

export interface CompilerInput {
  file: string;
  text: string;
  modulePath: string;
}

export type CompilerOutput = { file: string; entities: Entity[] } | { file: string; problem: Problem };

interface Request {
  file: string;
  modulePath: string;
  source: Buffer;
  unpacked: ReturnType<typeof unpack>;
}

/** The entities of each source as the language's own parser sees them, in order. Nothing is built or run. */
export async function* parseWithCompiler(
  language: string,
  sources: AsyncIterable<CompilerInput> | Iterable<CompilerInput>,
  options: { projectDir: string },
): AsyncGenerator<CompilerOutput> {
  const findCompiler = builtInLanguage(language)?.findCompiler;
  if (!findCompiler) {
    throw new GigamindError(`No compiler is known for ${language}. Take its entities from its handler.`);
  }
  let session: Session | undefined;
  try {
    for await (const { file, text, modulePath } of sources) {
      // With no source to read, the compiler need not be installed.
      session ??= new Session(language, findCompiler(options.projectDir), options.projectDir);
      const unpacked = unpack(file, text);
      // A container that can't be read goes as an empty source, which keeps the answers in step.
      const code = "fault" in unpacked ? "" : unpacked.code;
      // Line breaks are made alike here, so that no referee has to.
      const source = Buffer.from(stripByteOrderMark(code).replace(/\r\n?/g, "\n"));
      await session.ask({ file, modulePath, source, unpacked });
      while (session.isFull()) yield await session.nextAnswer();
    }
    while (session?.isWaiting()) yield await session.nextAnswer();
  } finally {
    await session?.stop();
  }
}

/** The requests that await an answer, and the process that gives them, which is replaced if a file crashes it. */
class Session {
  readonly #language: string;
  readonly #compiler: Compiler;
  readonly #projectDir: string;
  readonly #waiting: Request[] = [];
  #process: CompilerProcess | undefined;
  /** Goes with every complaint, since the usual cause is a compiler that is older than the source. */
  #version = "";

  constructor(language: string, compiler: Compiler, projectDir: string) {
    this.#language = language;
    this.#compiler = compiler;
    this.#projectDir = projectDir;
  }

  isWaiting(): boolean {
    return this.#waiting.length > 0;
  }

  isFull(): boolean {
    const bytes = this.#waiting.reduce((sum, { source }) => sum + source.length, 0);
    return this.#waiting.length >= WINDOW_FILES || bytes >= WINDOW_BYTES;
  }

  async ask(request: Request): Promise<void> {
    send(this.#process ?? (await this.#start()), request);
    this.#waiting.push(request);
  }

  async nextAnswer(): Promise<CompilerOutput> {
    const line = await (this.#process ?? (await this.#start())).nextLine();
    const { file, modulePath, unpacked } = this.#waiting.shift() as Request;
    const answer = parseAnswer(line);
    if (!answer) {
      // Answers come in order, so it was this file that crashed it. The next call starts another process.
      const cause = await this.stop();
      const message = `crashed the compiler${cause && `: ${cause}`} (${this.#version})`;
      return { file, problem: { code: "compiler-crash", message } };
    }
    if ("fault" in unpacked) {
      const { code, line, message } = unpacked.fault;
      return { file, problem: { code, message: `line ${line}: ${message}` } };
    }
    if ("problem" in answer) {
      const { code, message } = atFileLine(answer.problem, unpacked);
      return { file, problem: { code, message: `${message} (${this.#version})` } };
    }
    if (modulePath !== "") {
      for (const entity of answer.entities) entity.qualified_name = `${modulePath}.${entity.qualified_name}`;
    }
    return { file, entities: moveToFileLines(answer.entities, unpacked) };
  }

  /** Ends the process, and gives what it complained of. */
  async stop(): Promise<string> {
    const running = this.#process;
    this.#process = undefined;
    return (await running?.stop()) ?? "";
  }

  /** Starts the first command that works, and sends it the requests that a crashed process left unanswered. */
  async #start(): Promise<CompilerProcess> {
    let cause = "";
    for (const command of this.#compiler.commands) {
      const program = findProgram(command.program);
      if (program === undefined) continue;
      const candidate = new CompilerProcess({ ...command, program }, this.#projectDir);
      const version = await candidate.awaitVersion();
      if (version !== undefined) {
        this.#version = version;
        this.#process = candidate;
        for (const request of this.#waiting) send(candidate, request);
        return candidate;
      }
      const complaint = await candidate.stop();
      if (cause === "" && complaint !== "") cause = `\n${command.program} said: ${complaint}`;
    }
    throw new GigamindError(`To ask the compiler about ${this.#language}, install ${this.#compiler.needs}.${cause}`);
  }
}

function send(referee: CompilerProcess, { source, unpacked }: Request): void {
  const file = "fault" in unpacked ? "" : unpacked.fileName;
  // A dot stands for no extension, since a request's header must have two words.
  referee.send(source, EXTENSION.exec(file)?.[0] ?? ".");
}

function atFileLine({ code, message }: Problem, { fileLine }: Unpacked): Problem {
  return { code, message: message.replace(/(?<=\bline )\d+/g, (line) => String(fileLine(Number(line)))) };
}

function parseAnswer(line: string | undefined): { entities: Entity[] } | { problem: Problem } | undefined {
  try {
    return JSON.parse(line ?? "");
  } catch {
    // A crashing virtual machine may print its report to standard output.
    return undefined;
  }
}
