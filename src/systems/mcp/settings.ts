import * as z from "zod";
import { isObject } from "../../io/json-values.ts";
import type { SystemSpec } from "../adapter.ts";
import { headersSetting, programSettings } from "../settings.ts";
import { templateSetting } from "../template.ts";

export const mcpSettings = z
  .strictObject({
    tool: z.string().min(1).optional().describe("The tool to call. By default, the one that searches."),
    request: templateSetting,
    read_only: z.boolean().optional().describe("Your word that the tool only reads, where its server says otherwise."),
    headers: headersSetting,
    ...programSettings.shape,
  })
  .refine(({ request }) => request === undefined || isObject(request), {
    path: ["request"],
    error: 'takes the tool\'s arguments with their values, such as query: "{query}"',
  })
  .refine(({ read_only, tool }) => !read_only || tool !== undefined, {
    path: ["read_only"],
    error: "needs a tool beside it",
  });

export type McpSettings = z.output<typeof mcpSettings>;
export type McpSpec = SystemSpec<McpSettings>;
