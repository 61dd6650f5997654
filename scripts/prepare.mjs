// Runs when npm packs this package or installs it from a git URL. Plain JavaScript, because nothing may be installed yet.
//
// For a git URL, npm clones to a temporary folder, runs `npm install` there, and then packs and installs the result.
// Under `--global` that inner install inherits the flag. It fetches no build tools, and it replaces the folder that the
// package is about to be unpacked into with a link to the clone, which is then deleted. So the link is undone here.
// `bundleDependencies` keeps npm from unpacking dependencies into that folder meanwhile.
import { existsSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

const { npm_config_global, npm_config_global_prefix, npm_package_name, _PACOTE_NO_PREPARE_ } = process.env;

if (npm_config_global === "true" && _PACOTE_NO_PREPARE_ !== undefined) {
  const packages = process.platform === "win32" ? "node_modules" : "lib/node_modules";
  const place = join(npm_config_global_prefix ?? "", packages, npm_package_name ?? "");
  if (existsSync(place) && realpathSync(place) === realpathSync(".")) {
    unlinkSync(place);
    mkdirSync(place);
  }
}
await import("./set-up.mjs");
