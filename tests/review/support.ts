import { startReview } from "gigamind-eval";
import { onTestFinished } from "vitest";
import { readRecords } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { datasetOf } from "../support/vaults.ts";

export const NOTES = {
  "Kiln.md":
    "---\ntitle: The kiln\n---\n## Cones\n\nA kiln is fired to cone six. It cools overnight. Open it at noon.\n",
  "Glaze.md": "A glaze is a thin glass. It melts in the kiln.\n",
  "Wheel.md": "The wheel turns clay into bowls.\n",
};
export const RECORDS = [
  { id: "hot", query: "How hot is the kiln fired?", expected_notes: ["Kiln.md"] },
  { id: "glass", query: "What is the thin glass?", expected_notes: [], unlabelled: true, given_answers: ["Glaez"] },
  { id: "bowls", query: "How are bowls made?", expected_notes: ["Wheel.md"] },
];

/** Talks to a review's server as its page does. */
export function clientOf(url) {
  const token = new URL(url).searchParams.get("token");
  async function call(route, parameters, init) {
    const response = await fetch(new URL(`/api/${route}?${new URLSearchParams({ ...parameters, token })}`, url), init);
    const body = await response.json();
    if (!response.ok) throw new Error(`${response.status} ${body.error}`);
    return body;
  }
  const change = (body) => call("change", {}, { method: "POST", body: JSON.stringify(body) });
  const rows = async () => (await call("listing", { notes: 1 })).rows;
  async function edit(id, made, version) {
    version ??= (await rows()).find((row) => row.id === id).version;
    return change({ type: "edit", id, version, edit: typeof made === "string" ? { type: made } : made });
  }
  async function pool(id) {
    const answer = await call("pool", { id });
    return answer.waiting.length > 0 ? pool(id) : answer;
  }
  return { call, change, rows, edit, pool };
}

export async function reviewOf({ notes = scratch(NOTES), dataset = datasetOf(RECORDS), ...options } = {}) {
  const review = await startReview({ notes: options.source ? undefined : notes, dataset, ...options });
  onTestFinished(() => review.close());
  return { ...review, ...clientOf(review.url), notes, dataset, saved: () => readRecords(dataset) };
}
