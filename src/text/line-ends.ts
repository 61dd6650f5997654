/** A text as git may check it out: with LF, and with CRLF. */
export function withEachLineEnd(text: string): [lf: string, crlf: string] {
  const lf = text.replaceAll("\r\n", "\n");
  return [lf, lf.replaceAll("\n", "\r\n")];
}
