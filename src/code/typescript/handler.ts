import type { Entity, LanguageHandler } from "../entity.ts";
import { deliver, type Reading } from "../syntax/entity-reader.ts";
import { DeclarationParser } from "./declarations.ts";

export const typescriptHandler: LanguageHandler = {
  parse(source, options): Entity[] {
    const read = (jsx: boolean): Reading =>
      new DeclarationParser(source, { types: true, jsx }).read(options?.modulePath);
    const fileName = options?.fileName ?? "";
    if (/\.(?:[cm]?ts|tsx)$/.test(fileName)) return deliver(read(fileName.endsWith("x")), options);
    // Without a telling name, `<T>` may be a cast or an element. The reading that gets further wins.
    const plain = read(false);
    if (!plain.warning) return plain.entities;
    const withJsx = read(true);
    return deliver(!withJsx.warning || withJsx.warning.line > plain.warning.line ? withJsx : plain, options);
  },
};

export const javascriptHandler: LanguageHandler = {
  parse: (source, options) =>
    deliver(new DeclarationParser(source, { types: false, jsx: true }).read(options?.modulePath), options),
};
