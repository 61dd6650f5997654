import { dirname } from "node:path";
import { packagePath } from "../../io/package.ts";
import type { LanguageWithHandler } from "../language.ts";

export const java: LanguageWithHandler = {
  extensions: [".java"],
  interpreters: /^java$/,
  loadHandler: async () => (await import("./parser.ts")).handler,
  loadDocStyle: async () => (await import("./doc-style.ts")).docStyle,
  // A package is a folder, and the file is named after a class that qualified names hold already.
  moduleParts: (folders) => folders,
  findCompiler: () => {
    const referee = packagePath("dist/code/java/Referee.java");
    return {
      needs: "a JDK, version 17 or later, with `java` on the PATH",
      // Without a class path of its own, Java would load classes from the user's CLASSPATH.
      commands: [{ program: "java", args: ["-XX:+UseSerialGC", "-cp", dirname(referee), referee] }],
    };
  },
};
