// Settings that several adapters have.
import * as z from "zod";

const text = z.union([z.string(), z.number(), z.boolean()], { error: "takes text" }).transform(String);

/** Of two headers with one name, the later wins, so that `--header` can replace a config's. */
export const headersSetting = z
  .record(z.string(), text)
  .describe("Sent with each request, and never saved.")
  .transform((written, context): [name: string, value: string][] => {
    const headers = new Headers();
    for (const [name, value] of Object.entries(written)) {
      try {
        headers.set(name, value);
      } catch {
        const message =
          "is no valid header. Its name can't hold a space, nor its value a line break or a non-Latin letter";
        context.issues.push({ code: "custom", path: [name], message, input: value });
      }
    }
    return [...headers];
  })
  .default([]);

/** For a system that is a program. */
export const programSettings = z.strictObject({
  env: z.record(z.string(), text).optional().describe("Variables to add to the program's environment."),
});

export type ProgramSettings = z.output<typeof programSettings>;
