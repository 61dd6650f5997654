import { MAX_NESTING } from "../../io/limits.ts";

/**
 * Thrown inside a parser and never out of it. A parser can go on after a `syntax-error`, but not after `too-deep`.
 * It is no `Error`, because every wrong guess throws one, and recording a stack trace each time would be slow.
 */
export class Fault {
  readonly code: "syntax-error" | "too-deep";
  readonly offset: number;
  readonly message: string;

  constructor(code: Fault["code"], offset: number, message: string) {
    this.code = code;
    this.offset = offset;
    this.message = message;
  }
}

export function syntaxError(offset: number, message: string): Fault {
  return new Fault("syntax-error", offset, message);
}

export function tooDeep(offset: number, message = `nested more than ${MAX_NESTING} levels deep`): Fault {
  return new Fault("too-deep", offset, message);
}

export function isSyntaxError(thrown: unknown): thrown is Fault {
  return thrown instanceof Fault && thrown.code === "syntax-error";
}
