import { expect, test } from "vitest";
import { queriesOf } from "../support/vaults.ts";

const answersOf = async (files) => (await queriesOf(files)).records.map(({ expected_notes }) => expected_notes[0]);

test("a headless bundle of Hugo's has no page, at any depth", async () => {
  const titled = (title, more = "") => `+++\ntitle = "${title}"\n${more}+++\nText.\n`;
  const answers = await answersOf({
    "hugo.toml": "",
    "content/kiln/index.md": `${titled("Kiln")}headless = true\n`,
    "content/parts/index.md": titled("Parts", "headless = true\n"),
    "content/parts/warning.md": titled("Warning"),
    "content/parts/more/footer.md": titled("Footer"),
  });
  expect(answers).toEqual(["content/kiln/index.md"]);
});

test("snippets are no pages where pages import them as Mintlify's do", async () => {
  const site = (line) => ({ "kiln.mdx": `${line}\n\n# Kiln\n`, "snippets/warning.mdx": "It is hot.\n" });
  expect(await answersOf(site('import Warning from "/snippets/warning.mdx";'))).toEqual(["kiln.mdx"]);
  expect(await answersOf(site(""))).toEqual(["kiln.mdx", "snippets/warning.mdx"]);
});
