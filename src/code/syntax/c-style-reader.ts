import { codeAt, SLASH, slashCommentEnd, UNCLOSED } from "./characters.ts";
import { isDocComment } from "./docstring.ts";
import { INVALID } from "./lexicon.ts";
import { SkimmingReader } from "./skimming-reader.ts";

/** Scans a language with `//` and block comments, whose literals have no prefix. */
export abstract class CStyleReader extends SkimmingReader {
  /** The end of the literal that starts at `offset`; `offset` itself if none does. */
  protected abstract literalEnd(offset: number): number;

  protected override scan(from: number): void {
    const { text } = this;
    this.startsLine = false;
    this.docComment = undefined;
    for (let offset = from; ; ) {
      offset = this.skipWhiteSpace(offset);
      const code = codeAt(text, offset);
      const end = this.opaqueEnd(offset);
      if (end === offset) this.scanPlain(offset);
      else if (end === UNCLOSED) this.setToken(INVALID, offset, offset + 1);
      else if (code !== SLASH) this.setString(offset, end);
      else {
        if (isDocComment(text, offset, end)) this.docComment = { start: offset, end };
        this.startsLine ||= text.slice(offset, end).includes("\n");
        offset = end;
        continue;
      }
      return;
    }
  }

  protected override opaqueEnd(offset: number): number {
    if (codeAt(this.text, offset) !== SLASH) return this.literalEnd(offset);
    const end = slashCommentEnd(this.text, offset);
    if (end > offset) this.source.addGap(offset, end);
    return end;
  }
}
