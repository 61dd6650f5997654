import { sha1 } from "../../io/hash.ts";
import { SYSTEMS_FOLDER } from "../../scoring/rank/saved-results.ts";

const MAX_NAME_LENGTH = 40;

/** Where a system's own reports go, below the ranking's. A name that is no plain word gets a hash, to stay its own. */
export function folderOfSystem(name: string): string {
  const plain = name
    .replace(/[^\p{L}\p{N}_.]+/gu, "-")
    .replace(/^[-.]+|[-.]+$/g, "")
    .match(new RegExp(`^.{0,${MAX_NAME_LENGTH}}`, "u"))?.[0];
  return `${SYSTEMS_FOLDER}/${plain === name && name !== "" ? name : `${plain || "system"}-${sha1(name).slice(0, 6)}`}`;
}
