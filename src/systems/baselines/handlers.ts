import { getHandler } from "../../code/registry.ts";
import type { Connection, ConnectionContext, EntityRequest } from "../system.ts";

/** The registered language handlers, a user's own among them. */
export async function connectHandlers({ warnings }: ConnectionContext): Promise<Connection<EntityRequest>> {
  return {
    pace: "serial",
    async ask({ id, file, language, module_path, source }): Promise<unknown> {
      const handler = await getHandler(language);
      if (!handler) throw new Error(`no handler is registered for "${language}"`);
      return handler.parse(source, {
        modulePath: module_path,
        fileName: file,
        onWarning: ({ code, line, message }) => warnings.push({ code, file: id, message: `line ${line}: ${message}` }),
      });
    },
  };
}
