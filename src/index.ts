export type { Entity, EntityType, LanguageHandler, ParseOptions, ParseWarning } from "./code/entity.ts";
export type { BuiltInLanguage, RegisteredLanguage } from "./code/registry.ts";
export { getHandler, LANGUAGE_HANDLERS, registerHandler } from "./code/registry.ts";
export { GigamindError } from "./io/errors.ts";
