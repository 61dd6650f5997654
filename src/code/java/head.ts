// The annotations and modifiers with which every declaration starts, and what an entity takes from them.

import type { Entity, EntityType } from "../entity.ts";
import { syntaxError } from "../syntax/fault.ts";
import { wordSet } from "../syntax/lexicon.ts";
import { addEntity, documentEntity, type Scope } from "../syntax/listing.ts";
import type { Span } from "../syntax/source-text.ts";
import type { JavaCursor } from "./cursor.ts";
import { lastDocComment, readJavadoc } from "./markdown-comment.ts";
import { parseAnnotation } from "./types.ts";

const MODIFIERS = wordSet(
  "abstract default final native private protected public static strictfp synchronized transient volatile",
);

/** What stands before a declaration's keyword or type. */
export interface Head {
  /** The first token that is no annotation. */
  start: number;
  docComment: Span | undefined;
  annotations: string[];
  modifiers: string[];
}

/** Annotations and modifiers, in any order. It also takes the `@` of `@interface`, which is then like `interface`. */
export function parseHead(cursor: JavaCursor): Head {
  const { source, previousEnd, start } = cursor;
  const docComment = lastDocComment(source, { start: previousEnd, end: start }, cursor.docComment);
  const head: Head = { start, docComment, annotations: [], modifiers: [] };
  for (;;) {
    // The start moves past each annotation, until a modifier fixes it.
    if (head.modifiers.length === 0) head.start = cursor.start;
    if (cursor.eat("@")) {
      if (cursor.at("interface")) return head;
      head.annotations.push(parseAnnotation(cursor));
    } else if (eatNonBeforeSealed(cursor) || MODIFIERS.has(cursor.token) || atSealedModifier(cursor)) {
      // A repeated modifier shows that the member between the two is lost.
      if (head.modifiers.includes(cursor.token)) throw syntaxError(cursor.start, `"${cursor.token}" is repeated`);
      head.modifiers.push(cursor.token);
      cursor.next();
    } else {
      return head;
    }
  }
}

/** `non-sealed` is scanned as three tokens. This moves to the last, which then stands for the modifier. */
function eatNonBeforeSealed(cursor: JavaCursor): boolean {
  if (!cursor.at("non") || !cursor.text.startsWith("non-sealed", cursor.start)) return false;
  cursor.next();
  cursor.next();
  return true;
}

/** `sealed` is a modifier if more of a class's head follows, and else a name. */
function atSealedModifier(cursor: JavaCursor): boolean {
  if (!cursor.at("sealed")) return false;
  return cursor.lookAhead((ahead) => ahead.wordKind === "reserved" || ahead.at("@") || ahead.at("non"));
}

/** Lists the declaration that runs from its head to the previous token. */
export function addDeclaration(cursor: JavaCursor, scope: Scope, head: Head, name: string, type: EntityType): Entity {
  const { start } = head;
  const entity = addEntity(cursor, scope, { name, type, start, signature: cursor.signatureFrom(start) });
  documentEntity(cursor, entity, readJavadoc(cursor.source, head.docComment));
  entity.decorators = head.annotations;
  entity.is_static = head.modifiers.includes("static");
  return entity;
}
