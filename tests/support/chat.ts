import { join } from "node:path";
import { generateQueries } from "gigamind-eval";
import { readRecords } from "./cli.ts";
import { scratch } from "./scratch.ts";
import { serve } from "./servers.ts";

export const passageOf = ({ messages }) => messages.at(-1).content.replace(/^Title: .*\n\n/, "");

/** A question that belongs to its passage by the numbers in it, and shares no other words with it. */
export const askByNumber = (passage) => `What happened to number ${passage.match(/\d+/g)?.join(" ")}?`;

/** A chat server. `intercept` may answer a request itself, and then returns true. */
export async function serveChat(write = askByNumber, intercept = () => false) {
  const requests = [];
  const url = await serve(async (body, response, request) => {
    requests.push({ ...body, path: request.url, headers: request.headers });
    if (await intercept(body, response, requests.length)) return;
    response.end(JSON.stringify({ choices: [{ message: { role: "assistant", content: write(passageOf(body)) } }] }));
  });
  return { url, requests };
}

/** `generate` makes the same dataset each time, and `flags` are the command's for it. */
export function setUpQuestions(modelUrl, files) {
  const [notes, folder] = [scratch(files), scratch()];
  const out = join(folder, "q.jsonl");
  async function generate(options = {}) {
    const summary = await generateQueries({ notes, out, kinds: ["question"], modelUrl, model: "m", ...options });
    return { ...summary, records: summary.written ? readRecords(options.out ?? out) : [] };
  }
  const flags = ["generate-queries", "--notes", notes, "--out", out, "--model-url", modelUrl, "--model", "m"];
  return { notes, folder, out, generate, flags };
}

export const paragraph = (number) =>
  `Batch ${number} went into the kiln before dawn. It was fired slowly until the cones bent over. Two bowls cracked as they cooled, and the rest came out with an even glaze.`;

/** Notes with so many numbered paragraphs each. */
export const firingLog = (notes, paragraphs = 1) =>
  Object.fromEntries(
    Array.from({ length: notes }, (_, note) => [
      `Log ${note}.md`,
      `${Array.from({ length: paragraphs }, (_, index) => paragraph(note * 100 + index)).join("\n\n")}\n`,
    ]),
  );
