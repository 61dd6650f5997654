import { moveToFileLines, unpack } from "../../code/containers/unpack.ts";
import { builtInLanguage } from "../../code/registry.ts";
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
  // A Python server can't read a notebook's JSON, so it is given the code. A server for Vue itself gets the whole file.
  const unpacked = unpack(builtInLanguage(language) ? file : "", source);
  if ("fault" in unpacked) throw new Error(`line ${unpacked.fault.line}: ${unpacked.fault.message}`);
  const lined = new LinedText(unpacked.code);
  const name = unpacked.code === source ? file : withLanguageExtension(unpacked.fileName, language);
  const reply = await server.askForSymbols(name, protocolIdOf(language, name), lined.text, signal);
  const symbols = readSymbols(reply, lined, server.encoding);
  const listed = listEntities(symbols, lined, servedLanguage(language), module_path);
  moveToFileLines(
    listed.map(({ entity }) => entity),
    unpacked,
  );
  return listed;
}

/** Some servers go by a file's ending, whatever they are told that it is. */
function withLanguageExtension(file: string, language: string): string {
  const extensions = builtInLanguage(language)?.extensions ?? [];
  return extensions.some((extension) => file.endsWith(extension)) ? file : file + extensions[0];
}
