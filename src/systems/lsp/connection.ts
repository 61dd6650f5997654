import type { SystemSpec } from "../adapter.ts";
import { startProgram } from "../program.ts";
import type { ProgramSettings } from "../settings.ts";
import type { Connection, ConnectionContext, EntityRequest } from "../system.ts";
import { askForEntities } from "./ask.ts";
import type { ListedEntity } from "./list-entities.ts";
import { LanguageServer } from "./server.ts";
import type { ServerSettings } from "./server-requests.ts";

/** A symbol has a name, a kind and a place. The rest is free text, if it is there at all. */
const UNSUPPORTED_FIELDS = [
  "signature",
  "docstring",
  "decorators",
  "base_classes",
  "parameters",
  "is_async",
  "is_static",
  "enum_members",
];

export function connectLanguageServer(
  spec: SystemSpec<ServerSettings & ProgramSettings>,
  { root, warnings }: ConnectionContext,
): Connection<EntityRequest> {
  let server: LanguageServer | undefined;
  const answers = { all: 0, empty: 0 };
  return {
    startsOnFirstRequest: true,
    get version(): string | undefined {
      return server?.identity && `${server.identity.name} ${server.identity.version ?? ""}`.trim();
    },
    async ask(request, signal): Promise<unknown> {
      server ??= new LanguageServer(startProgram(spec, root), root, spec.settings);
      const listed = await askForEntities(server, request, signal);
      answers.all++;
      if (listed.length === 0) answers.empty++;
      const unsupported_fields = givesEnds(listed) ? UNSUPPORTED_FIELDS : [...UNSUPPORTED_FIELDS, "line_end"];
      return { results: listed.map(({ entity }) => entity), unsupported_fields };
    },
    lastWords: () => server?.lastWords(),
    async close(): Promise<void> {
      await server?.close();
      if (answers.all === 0 || answers.empty < answers.all) return;
      const message = "the language server listed nothing in any file. Is it the one for the dataset's language?";
      warnings.push({ code: "no-symbols", file: spec.origin, message });
    },
  };
}

/** Some servers give the place of each name and no more. Many do so for variables, so those don't tell. */
function givesEnds(listed: readonly ListedEntity[]): boolean {
  const telling = listed.filter(
    ({ entity }) => entity.entity_type !== "module_variable" && entity.entity_type !== "type_alias",
  );
  return telling.length === 0 || telling.some(({ isNameOnly }) => !isNameOnly);
}
