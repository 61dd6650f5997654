export type { Entity, EntityType, LanguageHandler, ParseOptions, ParseWarning } from "./code/entity.ts";
export { getHandler, LANGUAGE_HANDLERS, registerHandler } from "./code/registry.ts";
export type { ConfigObject } from "./config/schema.ts";
export { type ExportOptions, type ExportSummary, exportDataset } from "./datasets/export/export-dataset.ts";
export { importQueries } from "./datasets/import/import-queries.ts";
export type { ImportOptions, ImportSummary } from "./datasets/import/options.ts";
export { loadGroundTruth } from "./datasets/load-ground-truth.ts";
export { type ValidateOptions, type Validation, validateDataset } from "./datasets/validate.ts";
export { type CodeQueriesSummary, generateCodeQueries } from "./generate/code-queries/generate-code-queries.ts";
export type { GenerateCodeQueriesOptions } from "./generate/code-queries/options.ts";
export {
  type EntitiesSummary,
  type GenerateEntitiesOptions,
  generateEntities,
} from "./generate/entities/generate-entities.ts";
export { generateLinks, type LinksSummary } from "./generate/links/generate-links.ts";
export type { GenerateLinksOptions } from "./generate/links/options.ts";
export { generateQueries, type QueriesSummary } from "./generate/queries/generate-queries.ts";
export type { GenerateQueriesOptions } from "./generate/queries/options.ts";
export { type InitOptions, type InitSummary, initProject } from "./init/init-project.ts";
export { GigamindError } from "./io/errors.ts";
export type { Warning } from "./io/warnings.ts";
export { type ParsedNote, parseNote, parseWikilinks, type Wikilink } from "./notes/parse.ts";
export { writeRanking } from "./reports/rank/write-ranking.ts";
export { writeReports } from "./reports/write-reports.ts";
export { type Review, type ReviewOptions, startReview } from "./review/start-review.ts";
export { assertGroundTruth } from "./scoring/assert-ground-truth.ts";
export { type Audit, type AuditOptions, auditDataset } from "./scoring/audit/audit.ts";
export { type CompareOptions, compareResults } from "./scoring/compare.ts";
export { type RankOptions, rankResults } from "./scoring/rank/rank-results.ts";
export { type RankSystemsOptions, rankSystems } from "./scoring/rank/rank-systems.ts";
export type { SystemRanking } from "./scoring/rank/ranking.ts";
export type { Comparison, EntityResult, RankingResult } from "./scoring/result.ts";
export {
  type ScoreEntitiesOptions,
  type ScoreLinksOptions,
  type ScoreSearchOptions,
  scoreEntities,
  scoreLinks,
  scoreSearch,
} from "./scoring/score.ts";
export type { EntitySystem, LinkSystem, SearchSystem } from "./systems/system.ts";
export type { GroundTruth } from "./tasks/entities/ground-truth.ts";
export type { LinkRecord } from "./tasks/links/records.ts";
export type { QueryRecord } from "./tasks/search/records.ts";
