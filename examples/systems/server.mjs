// node examples/systems/server.mjs examples/vault 8080, then --system http://127.0.0.1:8080
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { indexNotes } from "./word-count.mjs";

const [notes = ".", port = "8080"] = process.argv.slice(2);
const search = indexNotes(notes);

const server = createServer(async (request, response) => {
  try {
    const { query, k } = JSON.parse(await text(request));
    response.end(JSON.stringify({ results: search(query, k) }));
  } catch {
    response.writeHead(400).end('Post {"query": "…", "k": 10}');
  }
});
server.listen(Number(port), "127.0.0.1", () => {
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`http://127.0.0.1:${address.port}`);
});
