// A language server that does what the JSON file named by its argument says, and logs what it is sent beside that file.
import { appendFileSync, readFileSync } from "node:fs";
import { basename } from "node:path";

const script = JSON.parse(readFileSync(process.argv[2], "utf8"));
const awaited = new Map();
let { busyFor = 0, emptyFor = 0 } = script;

function send(message) {
  const body = JSON.stringify({ jsonrpc: "2.0", ...message });
  process.stdout.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
}

function ask([method, params]) {
  const id = `own-${awaited.size}`;
  send({ id, method, params });
  return new Promise((resolve) => awaited.set(id, resolve));
}

async function answer(method, params) {
  if (method === "initialize")
    return { result: { capabilities: { positionEncoding: script.encoding }, serverInfo: script.info } };
  if (method === "shutdown") return { result: null };
  for (const request of script.asks?.splice(0) ?? []) await ask(request);
  if (busyFor-- > 0) return { error: { code: -32801, message: "still loading" } };
  if (emptyFor-- > 0) return { result: [] };
  const reply = script.files[basename(decodeURIComponent(params.textDocument.uri))] ?? null;
  if (reply === "die") process.stderr.write("out of clay\n", () => process.exit(3));
  if (reply === "hang" || reply === "die") return new Promise(() => {});
  return reply === "refuse" ? { error: { code: -32603, message: "can't read it" } } : { result: reply };
}

function receive(message) {
  appendFileSync(`${process.argv[2]}.log`, `${JSON.stringify(message)}\n`);
  const { id, method, params } = message;
  if (method === undefined) awaited.get(id)();
  else if (script.ignores?.includes(method)) setInterval(() => {}, 1000);
  else if (method === "exit") process.exit(0);
  else if (id !== undefined) answer(method, params).then((reply) => send({ id, ...reply }));
}

let input = Buffer.alloc(0);
for await (const chunk of process.stdin) {
  input = Buffer.concat([input, chunk]);
  for (;;) {
    const header = /^Content-Length: (\d+)\r\n\r\n/.exec(input.toString("latin1", 0, 40));
    const end = header && header[0].length + Number(header[1]);
    if (!header || input.length < end) break;
    receive(JSON.parse(input.toString("utf8", header[0].length, end)));
    input = input.subarray(end);
  }
}
