import * as z from "zod";
import type { Adapter } from "../adapter.ts";
import { listCommandFiles } from "../command-line.ts";
import type { ServerSettings } from "../lsp/server-requests.ts";
import { type ProgramSettings, programSettings } from "../settings.ts";

const table = z.record(z.string(), z.unknown()).optional();

/** A language server, which is asked for the symbols of each file. */
export const lspAdapter: Adapter<ServerSettings & ProgramSettings> = {
  type: "lsp",
  usage: "lsp:<command>",
  isRanking: false,
  settings: programSettings.extend({
    initialization_options: table.describe("Sent to the server when it is initialized."),
    settings: table.describe("The workspace settings that the server may ask for, nested by section."),
  }),
  listFiles: listCommandFiles,
  connect: async (spec, context) => (await import("../lsp/connection.ts")).connectLanguageServer(spec, context),
};
