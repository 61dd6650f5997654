import type { Entity, EntityType, ParseOptions, ParseWarning } from "../entity.ts";
import { indentationEnd, lineEnd } from "./characters.ts";
import { docCommentText } from "./docstring.ts";
import { Fault, isSyntaxError, tooDeep } from "./fault.ts";
import type { Span } from "./source-text.ts";
import { TokenCursor } from "./token-cursor.ts";

/** Each recovery may read the rest of the file again, so their number is bounded. */
const MAX_RECOVERIES = 20;

/** Where entities are declared. */
export interface Scope {
  /** What their qualified names start with. */
  prefix: string;
  parentClass: string | null;
}

export interface Reading {
  entities: Entity[];
  /** The first fault. Later ones mostly follow from it. */
  warning: ParseWarning | undefined;
}

export function memberScope(outer: Scope, typeName: string): Scope {
  return { prefix: `${outer.prefix}${typeName}.`, parentClass: typeName };
}

/** Hands a reading to the caller of `parse`. */
export function deliver({ entities, warning }: Reading, options: ParseOptions | undefined): Entity[] {
  if (warning) options?.onWarning?.(warning);
  return entities;
}

/** A parser that builds no tree: it lists entities as it meets them, and goes on after a syntax error. */
export abstract class EntityReader extends TokenCursor {
  protected readonly entities: Entity[] = [];
  #firstFault: Fault | undefined;
  #recoveries = 0;
  /** Recovery never goes back before this offset, or it would list an entity twice. */
  #settled = 0;

  protected abstract file(scope: Scope): void;

  read(modulePath: string | undefined): Reading {
    try {
      this.resumeAt(0);
      this.file({ prefix: modulePath ? `${modulePath}.` : "", parentClass: null });
    } catch (thrown) {
      // The nesting limit fits the usual stack, but the caller may have used up most of it.
      const fault = thrown instanceof RangeError ? tooDeep(this.start, "nested too deeply for the stack") : thrown;
      if (!(fault instanceof Fault)) throw fault;
      this.#firstFault ??= fault;
    }
    const fault = this.#firstFault;
    // A fault at the end of the file is on its last line, not after it.
    const line = this.source.lineAt(Math.min(fault?.offset ?? 0, this.text.length - 1));
    return { entities: this.entities, warning: fault && { code: fault.code, line, message: fault.message } };
  }

  /** Lists an entity that runs from `start` to the previous token. The caller fills in the other fields. */
  protected addEntity(scope: Scope, name: string, type: EntityType, start: number, signature: string): Entity {
    const entity: Entity = {
      name,
      entity_type: type,
      qualified_name: scope.prefix + name,
      line_start: this.source.lineAt(start),
      line_end: this.previousLine(),
      signature,
      docstring: null,
      parent_class: scope.parentClass,
      decorators: [],
      base_classes: [],
      parameters: [],
      is_async: false,
      is_static: false,
      enum_members: [],
    };
    this.entities.push(entity);
    this.#settled = this.previousEnd;
    return entity;
  }

  /** The line on which the previous token ends. */
  protected previousLine(): number {
    return this.source.lineAt(this.previousEnd - 1);
  }

  protected signatureFrom(start: number, prefix?: string): string {
    return this.source.signatureOf(start, this.previousEnd, prefix);
  }

  protected docstringOf(comment: Span | undefined): string | null {
    return comment ? docCommentText(this.source.slice(comment.start, comment.end)) : null;
  }

  /** Reads one declaration. After a syntax error in it, goes on at the line where the next seems to start. */
  protected recovering(readDeclaration: () => void): void {
    const { start, depth } = this;
    try {
      readDeclaration();
    } catch (thrown) {
      if (!isSyntaxError(thrown)) throw thrown;
      this.#firstFault ??= thrown;
      if (++this.#recoveries > MAX_RECOVERIES) throw thrown;
      this.depth = depth;
      this.#settled = nextSiblingLine(this.text, start, Math.max(start, this.#settled));
      this.resumeAt(this.#settled);
    }
  }

  /** Starts to scan afresh at the start of a line. */
  protected resumeAt(offset: number): void {
    this.source.forgetGapsFrom(offset);
    this.setToken("", offset, offset);
    this.next();
  }
}

/** The first line after `offset` that is indented less than the declaration, or as much and closes nothing. */
function nextSiblingLine(text: string, declarationStart: number, offset: number): number {
  const ownLine = text.lastIndexOf("\n", declarationStart) + 1;
  const ownIndentation = indentationEnd(text, ownLine) - ownLine;
  for (let line = lineEnd(text, offset) + 1; line < text.length; line = lineEnd(text, line) + 1) {
    const first = indentationEnd(text, line);
    if (text[first] === "\n" || first - line > ownIndentation) continue;
    if (first - line < ownIndentation || !")]}{".includes(text.charAt(first))) return line;
  }
  return text.length;
}
