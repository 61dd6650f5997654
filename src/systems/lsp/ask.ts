import type { EntityRequest } from "../system.ts";
import { protocolIdOf, servedLanguage } from "./languages.ts";
import { type ListedEntity, listEntities } from "./list-entities.ts";
import { LinedText } from "./positions.ts";
import type { LanguageServer } from "./server.ts";
import { readSymbols } from "./symbols.ts";

/** The entities of one file, as a server sees them. Scoring a server and taking ground truth from one both use this. */
export async function askForEntities(
  server: LanguageServer,
  { file, language, module_path, source }: Omit<EntityRequest, "id">,
  signal: AbortSignal,
): Promise<ListedEntity[]> {
  const lined = new LinedText(source);
  const reply = await server.askForSymbols(file, protocolIdOf(language, file), lined.text, signal);
  return listEntities(readSymbols(reply, lined, server.encoding), lined, servedLanguage(language), module_path);
}
