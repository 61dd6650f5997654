import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { firingLog, paragraph, passageOf, serveChat, setUpQuestions } from "../support/chat.ts";
import { fuzz } from "../support/fuzz.ts";

const PASSAGE = `${paragraph(1)} The text editor holds the log, and the report is late. 窑炉冷却之后釉面会出现细小的裂纹和气泡需要重新烧制。`;

/** A word in the reply's own script, so that the reply isn't dropped for its language. */
const WORDS = ["그릇", "чаша", "μπολ"];
const SCRIPTS = [/\p{sc=Hangul}/u, /\p{sc=Cyrillic}/u, /\p{sc=Greek}/u];
const passageFor = (reply) => `${PASSAGE} ${WORDS.filter((_, index) => SCRIPTS[index].test(reply)).join(" ")}`;

async function outcomeOf(reply, passage = passageFor(reply)) {
  const { generate } = setUpQuestions((await serveChat(() => reply)).url, { "a.md": passage });
  const { records, model } = await generate({ kinds: ["title", "question"] });
  return records.find(({ kind }) => kind === "question")?.query ?? Object.keys(model.dropped).join();
}

describe("replies", () => {
  test.each([
    ' "Why do bowls crack?"\n',
    "Question: Why do bowls crack?\nAnswer: They cool too fast.",
    "**Question:** *Why do bowls crack?*",
    "Sure! Here is one:\n\n1. Why do **bowls** crack?\n2. What is a kiln?",
    "Here is a question: “Why do bowls crack?”",
    "<think>\nIs it about kilns?\n</think>\n\nWhy do bowls crack?",
    "```text\nWhy do bowls crack?\n```",
    '{"question": "Why do bowls crack?"}',
    '{"query": "Why do bowls crack?"}',
    "<|begin_of_box|>Why do bowls crack?<|end_of_box|>",
    "Why do bowls crack?<|im_end|>",
    "[THINK]Is it about kilns?\nYes[/THINK]Why do bowls crack?",
    "<thought>Is it about kilns?\n</thought>\nWhy do bowls crack?",
    "<|channel|>analysis<|message|>Kilns?<|end|><|channel|>final<|message|>Why do bowls crack?",
    "<answer>Why do bowls crack?</answer>",
    "Search query: ‘Why do bowls crack?’",
    "Sure, here it is: Why do bowls crack?",
    "Hier ist eine Frage: Why do bowls crack?",
    "以下是一个问题：Why do bowls crack?",
    ...["Here's one:", "Sure, how about:", "Suggested query:", "Answer:", "assistant:", "Sure!"]
      .concat("Вот вопрос:", "好的，问题如下：", "質問です：", "다음은 질문입니다:")
      .concat("问：", "根据您提供的内容，问题是：", "A user might ask:")
      .map((introduction) => `${introduction} Why do bowls crack?`),
    "Okay, here’s a question that the passage answers.\n\nWhy do bowls crack?",
    "Sure!\n## Question\n• Why do bowls crack?",
    "**Q1. Why do bowls crack?**",
    "**Question: Why do **bowls** crack?**",
    "**Why do bowls crack?",
    "*Question: Why do bowls crack?*",
    "(1) _Why do bowls crack?_",
    [{ type: "thinking" }, { type: "text", text: "Why do bowls crack?" }],
  ])("the question is found in %j", async (reply) => {
    expect(await outcomeOf(reply)).toBe("Why do bowls crack?");
  });

  test.each([
    "What does the text editor hold?",
    "Who is the author of Emma?",
    "Does the passage of time weaken a glaze?",
    "How do I keep a note-taking habit?",
    'What is a "slow firing"?',
    "Was the batch fired slowly?",
    "¿Por qué se agrietan los cuencos?",
    "为什么中文文件里的釉面会开裂？",
    "如何在论文中引用窑炉的数据？",
    "如何设置脚本文字的颜色？",
    "《红楼梦》的作者认为什么最重要？",
    "器が割れるのはなぜですか。",
    "그릇은 왜 갈라지나요?",
    "作者信息如何在博客里配置？",
    "关于窑炉开裂，问题是：冷却太快还是温度太高？",
    "著者名をブログに表示するには？",
    "저자 정보는 어디에 설정하나요?",
    "Wer war die Autorin des Romans Frankenstein?",
    "이 글꼴을 어떻게 설치하나요?",
    "器が割れるのはなぜですか",
    "Γιατί ραγίζουν τα μπολ;",
    "What does <|im_end|> mean?",
    "Is 2**8 or 3**5 larger?",
    "What does the glob **/*.md or docs/** match?",
    "__init__ does what in a class?",
    "What does **kwargs do?",
    "What does [thinking] mean in a log?",
    "How do I close a [/reasoning] block?",
    "SQL query: why is it slow?",
    "Here is my problem, why do bowls crack?",
    "Here's my problem with std::vector, why is it slow?",
    "Query::run() returns which type?",
    "Response: 429 from the kiln means what?",
    "How about raku, is it food safe?",
    'What is meant by "raku?"',
  ])("%s is kept", async (reply) => {
    expect(await outcomeOf(reply)).toBe(reply);
  });

  const DROPPED = {
    "no-question": [
      null,
      "Bowls crack as they cool.",
      "Why?",
      "I can't help with that. Is there anything else?",
      "Could you please provide more details?",
      "I'm sorry, but could you give more context?",
      "Is there anything else I can help you with?",
      "What would you like me to do?",
      "抱歉，请问还有其他问题吗？",
      "<think>Is it about kilns?",
      `Why ${"and why ".repeat(40)}not?`,
    ],
    "off-topic": ["Why did the Tay Bridge collapse?", "Which kiln is best for sourdough?"],
    "speaks-of-text": [
      "What does the text say about bowls?",
      "According to the passage, why do bowls crack?",
      "Who is the author of this article?",
      "What do you think the report is about?",
      "Which kiln is mentioned above?",
      "What is this guide about?",
      "Was steht im Text über Schalen?",
      "Was empfiehlt die Autorin für Schalen?",
      "¿Qué dice el texto sobre los cuencos?",
      "Que dit l’auteur des bols ?",
      "O que diz o texto sobre tigelas?",
      "Что говорится в тексте о чашах?",
      "根据文章，碗为什么会裂？",
      "根据上述内容，碗为什么会裂？",
      "作者为什么建议慢慢冷却？",
      "这篇笔记讲了什么？",
      "この文章の主題は何ですか？",
      "本文によると器はなぜ割れますか？",
      "著者は窯について何と述べていますか？",
      "이 글의 주제는 무엇인가요?",
      "위 글에서 그릇은 왜 갈라지나요?",
      "저자는 무엇을 권하나요?",
    ],
    "copies-passage": [
      "Two bowls cracked as they cooled?",
      "Is it true that it was FIRED slowly, until the cones bent over, or not?",
      "窑炉冷却之后釉面会出现细小的裂纹和气泡吗？",
    ],
  };
  test.each(Object.entries(DROPPED).flatMap(([reason, replies]) => replies.map((reply) => [reply, reason])))(
    "%j is dropped as %s",
    async (reply, reason) => {
      expect(await outcomeOf(reply)).toBe(reason);
    },
  );

  test("a question that was written for two notes is dropped", async () => {
    const { url } = await serveChat((passage) =>
      passage.includes("Batch 0 ") ? "What is raku?" : "Why do bowls crack?",
    );
    const { records, model } = await setUpQuestions(url, firingLog(3)).generate();
    expect(records.map(({ query }) => query)).toEqual(["What is raku?"]);
    expect(model.dropped).toEqual({ ambiguous: 2 });
  });
});

describe("passages", () => {
  async function passagesOf(files, options = {}) {
    let count = 0;
    const { url, requests } = await serveChat(() => `Is this reply number ${++count}?`);
    const { generate } = setUpQuestions(url, files);
    const { records } = await generate({ kinds: ["title", "question"], maxPerNote: 100, ...options });
    return {
      sent: requests.map(passageOf).toSorted(),
      spans: records.flatMap(({ expected_spans = [] }) => expected_spans),
    };
  }

  test("are prose as a reader sees it, and short items are joined", async () => {
    const { sent } = await passagesOf({
      "a.md": `---\nsecret: ${paragraph(1)}\n---\n\`\`\`\n${paragraph(2)}\n\`\`\`\n\n%%\n\n${paragraph(3)}\n\n%%\n`,
      "b.md": "- Wedge the **clay** well\n- Centre it on the [[Wheel|wheel]] %%private%%\n\n## Next\n\nToo short.",
      "Template.md": `Fired on {{date}} by the evening class. ${paragraph(4)}`,
      "c.md": "- [[Slip casting]]\n- [[Raku firing]]\n- [[Salt glaze]]\n- [[Wood ash]]\n- [[Bone china]]\n",
    });
    expect(sent).toEqual(["Wedge the clay well\nCentre it on the wheel"]);
  });

  test("that another note holds too, or of a note that is skipped, aren't asked about", async () => {
    const files = {
      "a.md": `${paragraph(1)}\n\n${paragraph(2)}`,
      "b.md": `| quote |\n| - |\n| *${paragraph(2)}* |`,
      "2024-05-01.md": paragraph(3),
    };
    expect((await passagesOf(files, { skip: ["date-title"] })).sent).toEqual([paragraph(1)]);
  });

  test("of a long paragraph are whole sentences", async () => {
    const { sent } = await passagesOf({ "a.md": [1, 2, 3, 4, 5, 6].map(paragraph).join(" ") });
    expect(sent).toEqual([[1, 2, 3].map(paragraph).join(" "), [4, 5, 6].map(paragraph).join(" ")]);
  });

  test("never overlap, hold no heading or code, and slice to their text", async () => {
    const block = fc.constantFrom(
      "P",
      "P P P P",
      "- item N of few words",
      "> P",
      "## Head",
      "```\ncode\n```",
      "釉 N 😀。",
    );
    const blocks = fc.array(block, { minLength: 1, maxLength: 12 });
    const property = fc.asyncProperty(blocks, fc.constantFrom("\n", "\r\n"), async (parts, lineEnd) => {
      let number = 0;
      const filled = parts
        .join("\n\n")
        .replace(/\b[PN]\b/g, (mark) => (mark === "P" ? paragraph(++number) : `${++number}`));
      const text = filled.replaceAll("\n", lineEnd);
      const { spans } = await passagesOf({ "a.md": text });
      if (parts.includes("P")) expect(spans).not.toEqual([]);
      for (const [index, span] of spans.entries()) {
        expect(text.slice(span.start, span.end)).toBe(span.text);
        expect(span.text).not.toMatch(/##|```/);
        expect(span.start).toBeGreaterThanOrEqual(spans[index - 1]?.end ?? 0);
      }
    });
    await fc.assert(property, fuzz(25));
  });
});

const CHINESE = "窑炉冷却之后，Raku 釉面会出现细小的裂纹和气泡，需要重新烧制。".repeat(2);
const JAPANESE = "本焼きの後は窯をゆっくり冷ます必要があります。急に冷やすと器が割れてしまいます。";

test.each([
  ["Why do bowls crack?", CHINESE],
  ["碗为什么会开裂？", paragraph(1)],
  ["Почему трескаются чаши?", paragraph(1)],
  ["그릇은 왜 갈라지나요?", JAPANESE],
])("the reply %j is in another language than %j", async (reply, passage) => {
  expect(await outcomeOf(reply, passage)).toBe("other-language");
});

test.each([
  ["Raku 的碗为什么会开裂？", CHINESE],
  ["Why is it called 楽焼?", paragraph(1)],
  ["窯の温度管理方法は？", "本焼成後、窯内温度低下速度管理必須。急冷時、陶器破損危険性増大。".repeat(2)],
])("the reply %j fits the language of %j", async (reply, passage) => {
  expect(await outcomeOf(reply, passage)).toBe(reply);
});
