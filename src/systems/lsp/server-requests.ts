import { type ConfigurationParams, ErrorCodes, ResponseError } from "vscode-languageserver-protocol/node";
import { isObject } from "../../io/json-values.ts";

/** What an editor's configuration would tell a server. */
export interface ServerSettings {
  /** Sent with `initialize`. */
  initialization_options?: Record<string, unknown>;
  /** The workspace's settings, in which the server looks up sections such as `python.analysis`. */
  settings?: Record<string, unknown>;
}

/** Requests that need only be acknowledged. */
const ACKNOWLEDGED =
  /^(?:client\/(?:un)?registerCapability|window\/(?:workDoneProgress\/create|showMessageRequest))$|\/refresh$/;

/** A server may wait for these answers before it does any work. No request makes us change or open anything. */
export function answerServerRequest(
  method: string,
  params: unknown,
  folder: { uri: string; name: string },
  { settings }: ServerSettings,
): unknown {
  switch (method) {
    case "workspace/configuration":
      return (params as ConfigurationParams).items.map(({ section }) => lookUp(settings, section) ?? null);
    case "workspace/workspaceFolders":
      return [folder];
    case "workspace/applyEdit":
      return { applied: false };
    case "window/showDocument":
      return { success: false };
    default:
      return ACKNOWLEDGED.test(method)
        ? null
        : new ResponseError(ErrorCodes.MethodNotFound, `${method} is not offered`);
  }
}

function lookUp(settings: unknown, section: string | undefined): unknown {
  const keys = section ? section.split(".") : [];
  return keys.reduce((value, key) => (isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined), settings);
}
