/** Something that went wrong with one file and didn't stop the run. */
export interface Warning {
  /** Names the cause, and never changes between releases. */
  code: string;
  file: string;
  message: string;
}

/** A warning before it is known which file it is about. */
export type Problem = Omit<Warning, "file">;

export function warningAbout(file: string, { code, message }: Problem): Warning {
  return { code, file, message };
}
