import fc from "fast-check";
import { expect, test } from "vitest";
import { countWords, splitSentences } from "../../src/text/sentences.ts";

const split = (text) => splitSentences(text).map(({ start, end }) => text.slice(start, end));

test.each([
  ["plain", "The kiln is hot. Is it safe? Wait! ", " "],
  ["no capitals", "the flow is laminar. results are given for air. ", " "],
  ["a mark after a space", "the flow is laminar . results are given . ", " "],
  ["escaped", "It uses a group\\. Others do not\\. ", " "],
  ["a contraction", "It isn't. That is Ann’s. Take yours. ", " "],
  ["numbers", "It answers 404. Then it waits a day. 3 tries follow. ", " "],
  ["a path of menus", "Open File » Save. Then wait. ", " "],
  ["German", "Der Ofen ist heiß. Wir warten. ", " "],
  ["Russian", "Печь горячая. Мы ждём. ", " "],
  ["Korean", "가마가 뜨겁다. 우리는 기다린다. ", " "],
  ["Chinese", "窑很热。安全吗？等一下！", ""],
  ["Japanese", "窯は熱い。待ちますか？ところで、できた！とても良い。", ""],
])("sentences end at their marks: %s", (_, text, gap) => {
  const pieces = text.match(/[^.?!。？！]+[.?!。？！]/g).map((piece) => piece.trim());
  expect(split(text)).toEqual(pieces);
  expect(pieces.join(gap)).toBe(text.trim());
});

test.each([
  "Ask Dr. Lee or J. R. Smith, e.g. By mail.",
  "Der Ofen steht in Kap. Drei der Anleitung.",
  "Ask the makers, ie. Lee and Smith.",
  "See fig. 3 and version 2.5 of main.py for it.",
  "El equipo de EE. UU. prepara el horno.",
  "Wir brennen am 3. Mai z. B. Teller.",
  "Der Ofen kostet 3,5 Mio. Euro, zB. Strom.",
  "Er brennt max. 20 Teller gem. Art. 6 und gem. § 7.",
  "It is laid out in ch. 4 and para. 3 of the book.",
  "なぜ割れたのか？と驚いた。",
  "Voir le chap. 4 du manuel.",
  "Der Verein feiert sein 100. Jubiläum.",
  "Er nannte ihn »ein Wunder. Niemand baut so« und ging.",
  "なぜ割れるのか？という疑問が残る。",
  "Это т. е. Печь, см. Рис.",
  "It cracks (Why? Nobody knows.) when it cools.",
  'She asked "why?" and left.',
  "It cools... slowly.",
  "彼は「熱い。待て。」と言った。",
  "他说：“很热。等一下。”",
  "温度は３．５度です。",
])("no sentence is cut in half: %s", (text) => {
  expect(split(text)).toEqual([text]);
});

test("quotes and emphasis close with their sentence", () => {
  expect(
    split('**Wait here.** She said "Go." (It was hot.) Il dit « Va. » Er rief „Halt!“ Sie rief »Nein!« Then'),
  ).toEqual([
    "**Wait here.**",
    'She said "Go."',
    "(It was hot.)",
    "Il dit « Va. »",
    "Er rief „Halt!“",
    "Sie rief »Nein!«",
    "Then",
  ]);
});

test("text that stops without a mark is not closed", () => {
  expect(splitSentences("It is hot. Take these:").map(({ isClosed }) => isClosed)).toEqual([true, false]);
});

test("the sentences hold all of the text, in order", () => {
  const piece = fc.constantFrom(
    "Kiln",
    "hot",
    "窯",
    " ",
    "\n",
    ".",
    "。",
    "?",
    "(",
    ")",
    "「",
    "」",
    "“",
    "*",
    "e.g",
    "3",
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
      const text = pieces.join("");
      expect(split(text).join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
    }),
    { seed: 42, numRuns: 2000 },
  );
});

test("words are counted with and without spaces", () => {
  expect(["The kiln is hot.", "가마가 정말 뜨겁다", "窑里的温度很高"].map(countWords)).toEqual([4, 3, 4]);
});
