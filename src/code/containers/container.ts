import type { ParseWarning } from "../entity.ts";

/** A sort of file that holds code among other things, such as a component or a notebook. */
export interface Container {
  /** With its dot. */
  extension: string;
  /** What its code is taken to be written in, where the file doesn't say or can't be read. */
  usualLanguage: string;
  /** Whether each character of the code has the offset that it has in the file, so that comments can be cut by it. */
  keepsOffsets: boolean;
  unpack(text: string): Contents | { fault: ParseWarning };
}

/** The code of such a file, as a parser of its language can read it. */
export interface Contents {
  /** It may be one that we don't read. */
  language: string;
  code: string;
  /** What a file of nothing but this code would end in, where that tells dialects apart. */
  extension?: string;
  /** The file's line for each line of the code, if they differ. */
  fileLines?: readonly number[];
}
