import { GigamindError } from "../../io/errors.ts";
import type { AnyRequest, Connection, Responder, System } from "../system.ts";

const EXPECTED_SHAPE = "expected a function like `async ({ notes }) => (request) => results`";

export async function startResponder(system: unknown, notes: string): Promise<Responder<AnyRequest, unknown>> {
  if (typeof system !== "function") throw new Error(`${EXPECTED_SHAPE} as the default export, got ${typeof system}`);
  const respond = await (system as System<AnyRequest, unknown>)({ notes });
  if (typeof respond !== "function") throw new GigamindError(`${EXPECTED_SHAPE}, but it returned ${typeof respond}`);
  return respond;
}

/** A system that the library was given as a function. It runs in the caller's process. */
export async function connectFunction(system: unknown, root: string): Promise<Connection> {
  const respond = await startResponder(system, root);
  return {
    ask: (request) => respond(request),
    async close(): Promise<void> {
      try {
        await respond.close?.();
      } catch {
        // It has answered, and those answers must not be lost.
      }
    },
  };
}
