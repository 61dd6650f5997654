import { expect, test } from "vitest";
import { dialectNamed } from "../../src/notes/dialects/registry.ts";
import { scanBody } from "../../src/notes/markdown/body.ts";
import { plainText } from "../../src/notes/markdown/plain-text.ts";

/** Each paragraph as a reader sees it. */
function proseOf(name, text) {
  const dialect = dialectNamed(name);
  const { paragraphs, definitions } = scanBody(text, 0, dialect, { paragraphs: true });
  return [...paragraphs].map(({ start, end }) => plainText(text.slice(start, end), dialect, definitions));
}

test.each([
  [
    "obsidian",
    "> [!tip] Go *slow*,\n> see [[Kiln|it]][^1] ![[a.png]] `a*b` &amp; $x_1$ ^ab1",
    ["Go slow, see it a*b & $x_1$"],
  ],
  ["obsidian", "- [x] Mix [ash][a] [sic] <!-- no --> <!-- yes\n\n[a]: b.md", ["Mix ash [sic] <!-- yes"]],
  ["obsidian", "<%*\nconst a = 1;\n\nb();\n%>\nOn <% tp.date.now() %> at :one:.", ["On <% tp.date.now() %> at :one:."]],
  ["logseq", "- Fire {{embed [[a]]}} it\n  id:: 1", ["Fire it"]],
  [
    "mkdocs",
    '!!! note "No"\n    One :fire:.\n\n    === "No"\n\n        Two{ .x }.\n\n            no',
    ["One .", "Two."],
  ],
  [
    "mkdocs",
    '--8<-- "no.md"\n\n--8<--\nno.md\n--8<--\n\n::: no.module\n\n*[NO]: No\n\n[TOC]\n\nAt 10:30:45 `:a:` {b}.',
    ["At 10:30:45 :a: {b}."],
  ],
  ["mdbook", "One.\n{{#include no.rs}}\nTwo.", ["One.", "Two."]],
  ["vitepress", "::: tip No\nOne {{ name }}.\n:::\n\n<<< @/no.js", ["One {{ name }}."]],
  [
    "docusaurus",
    "import No from 'no';\n\n<Tab a={{ b: '>' }}>\n    One <B>two</B>{/* no */}.\n</Tab>\n\nWe\nimport clay.",
    ["One two.", "We import clay."],
  ],
  [
    "hugo",
    '{{< tabs >}}\n{{% tab "no" %}}\nOne [two]({{< ref "no" >}}).\n{{% /tab %}}\n{{< code >}}\nno\n\nno\n{{< /code >}}',
    ["One two."],
  ],
  ["hugo", '{{< code file="no" >}}\n\nOne.\n\n{{< code >}}\nno\n{{< /code >}}', ["One."]],
  ["jekyll", "One {% comment %}no{% endcomment %}two\n{: .no }\n\n{% include no.html\n  a=1 %}", ["One two"]],
  ["notion", "<aside>\nOne.\n</aside>\n\n    Two.", ["One.", "Two."]],
])("the prose of %s: %j", (dialect, text, prose) => {
  expect(proseOf(dialect, text)).toEqual(prose);
  expect(proseOf(dialect, text.replaceAll("\n", "\r\n"))).toEqual(prose);
});
