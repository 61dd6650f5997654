// Most inline Markdown is a few links, code spans and emphases, side by side. Such text is read here, which spares the
// parser its tokens. Anything that nests, or could be read in two ways, is left to the parser.

/** Text without any of this reads as it is typed. */
const INLINE_SYNTAX = /[\\`*~[<]|&#?\w+;|(?<![a-z0-9])_|_(?![a-z0-9])|==|%%/i;
const UNMARKED = String.raw`[^\\\x60*_~[\]<&$%=]`;
/** An emphasis that has a letter at both ends is one whatever stands around it. */
const LETTER = String.raw`[a-z0-9\u4e00-\u9fff]`;

const PIECE = new RegExp(
  [
    String.raw`\\(?<escaped>[!-/:-@[-\x60{-~])`,
    String.raw`\x60(?<code>[^\x60\s](?:[^\x60]*[^\x60\s])?)\x60(?!\x60)`,
    String.raw`\[\[(?<wikilink>[^[\]\s][^[\]\r\n]*)\]\](?!\()`,
    String.raw`\[(?!\^)(?<linked>${UNMARKED}+)\]\([^\0- \x7f()<\\]*\)`,
    String.raw`(?<stars>\*\*?)(?<stressed>${LETTER}(?:${UNMARKED}*${LETTER})?)\k<stars>(?!\*)`,
    '<(?!br)[a-z]+(?: [a-z]+="[^"]*")?>|</[a-z]+>',
    String.raw`(?<other>${INLINE_SYNTAX.source}|\$|!\[)`,
  ].join("|"),
  "gi",
);

/** What a reader sees of the text, but for its white space. It is `undefined` if that takes the parser. */
export function readSimpleInline(inline: string, showWikilink: (inside: string) => string): string | undefined {
  if (!INLINE_SYNTAX.test(inline)) return inline;
  if (inline.includes("\0")) return undefined;
  let shown = "";
  for (let at = 0; ; ) {
    PIECE.lastIndex = at;
    const piece = PIECE.exec(inline);
    if (!piece) return shown + inline.slice(at);
    const { escaped, code, wikilink, linked, stressed, other } = piece.groups as Record<string, string | undefined>;
    if (other !== undefined) return undefined;
    shown += inline.slice(at, piece.index);
    shown += wikilink === undefined ? (escaped ?? code ?? linked ?? stressed ?? "") : showWikilink(wikilink);
    at = piece.index + piece[0].length;
  }
}
