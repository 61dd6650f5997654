import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { onTestFinished, vi } from "vitest";
import { ROOT, read } from "./cli.ts";
import { scratch, writeFiles } from "./scratch.ts";

const NOBODY = 65534;
const [INTRODUCTION, ...SECTIONS] = read(ROOT, "docs/recipes.md").split(/^## /m);
const blocksOf = (text, language) =>
  [...text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code);

async function findFreePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Runs the command until the test ends, and waits for it to answer. */
async function startServer(command, port, { env, isUnprivileged }) {
  const cwd = scratch();
  const user = isUnprivileged && process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  for (const folder of [dirname(cwd), cwd]) chmodSync(folder, 0o777);
  const server = spawn("bash", ["-c", `exec ${command}`], { cwd, env, ...user });
  const closed = once(server, "close");
  onTestFinished(() => server.kill() && closed);
  let log = "";
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (chunk) => (log += chunk));
  const answers = vi.waitFor(() => server.exitCode ?? fetch(`http://127.0.0.1:${port}`), {
    timeout: 240_000,
    interval: 200,
  });
  if (typeof (await answers) === "number") throw new Error(`The server ended:\n${log}`);
}

/** Follows a section of docs/recipes.md, on a free port. Returns the result of its last command. */
export async function followRecipe(heading, { env: added = {}, isUnprivileged = false } = {}) {
  const port = await findFreePort();
  const section = SECTIONS.find((text) => text.startsWith(`${heading}\n`)).replace(/\b(?:7700|9200)\b/g, port);
  const env = { ...process.env, ...added };
  const [commands, serverCommand] = blocksOf(section, "sh").reverse();
  if (serverCommand) await startServer(serverCommand, port, { env, isUnprivileged });

  const cwd = writeFiles(scratch(), { "gigamind.yaml": blocksOf(INTRODUCTION + section, "yaml").join("") });
  cpSync(join(ROOT, "examples"), join(cwd, "examples"), { recursive: true });
  const script = `${blocksOf(INTRODUCTION, "sh")}${commands.trim()} --out out`.replace(
    /^(?:npx )?gigamind /gm,
    `node "${join(ROOT, "dist/cli/main.js")}" `,
  );
  await promisify(execFile)("bash", ["-ec", script], { cwd, env });
  return read(cwd, "out/result.json");
}
