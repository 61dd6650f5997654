import { expect, test } from "vitest";
import { decodeSource } from "../../src/code/decode-source.ts";

const bytes = (text) => Buffer.from(text, "latin1");
const problemOf = (text, language = "javascript") => decodeSource(Buffer.from(text), language).problem?.code;

test("UTF-8 and marked UTF-16 are text", () => {
  expect(decodeSource(Buffer.from("é = 1"), "python")).toEqual({ text: "é = 1" });
  expect(decodeSource(Buffer.from("\ufeffé = 1", "utf16le"), "go")).toEqual({ text: "\ufeffé = 1" });
});

test.each([
  ["# -*- coding: latin-1 -*-\n", "\xe9\x80", "é\x80"],
  ["# coding=cp1252\r\n", "\xe9\x80", "é€"],
  ["#!/usr/bin/python\n# vim: set fileencoding=ISO_8859-15 :\n", "\xa4", "€"],
  ["\n# coding: iso-8859-9\n", "\xf0\x80", "ğ\x80"],
  ["# coding: koi8-r\n# coding: latin-1\n", "\xc1", "а"],
  ["# coding: shift_jis\n", "\x82\xa0", "あ"],
  ["# coding: UTF8\n", "\xc3\xa9", "é"],
  ["# coding: cp437\n", "plain", "plain"],
])("Python's coding line %j is honoured", (head, encoded, text) => {
  expect(decodeSource(bytes(head + encoded), "python")).toEqual({ text: head + text });
});

test.each([
  ["Latin-1 that says nothing", "a = '\xe9'", "python"],
  ["a coding line after code", "a = 1\n# coding: latin-1\n\xe9", "python"],
  ["a coding line in another language", "# coding: latin-1\n\xe9", "go"],
  ["an unknown coding", "# coding: klingon\n\xc3\xa9", "python"],
  ["bytes that the coding lacks", "# coding: euc-jp\n\xa4", "python"],
  ["binary data", "\0\x01\0\x02".repeat(50), "java"],
])("%s can't be decoded", (_, content, language) => {
  expect(decodeSource(bytes(content), language)).toMatchObject({ problem: { code: "bad-encoding" } });
});

const PACKED = 'function a(b){return b+"x"}var c=a(1);';

test.each([
  ["one line", PACKED.repeat(100)],
  ["a line under a licence", `/*!\n * Licence\n */\n${PACKED.repeat(100)}\n`],
  ["wrapped lines", `${PACKED.repeat(13)}\n`.repeat(20)],
])("packed code in %s is minified", (_, text) => {
  expect(problemOf(text)).toBe("minified");
});

test.each([
  ["a table", `export const table = [${"[1,2],{a:3},".repeat(5000)}];\n`],
  ["a string of code", `export const script = '${PACKED.repeat(500)}';\n`],
  ["a string with escaped quotes", `export const page = "${'<a b=\\"c;d\\">&amp;'.repeat(500)}";\n`],
  ["a long inferred type", `export declare const a: { ${"b: (c: C) => D; ".repeat(500)}};\n`],
  ["a source map", `let a;\n//# sourceMappingURL=data:application/json;base64,${"AAAA;".repeat(5000)}\n`],
  ["a packed line among many", `${PACKED.repeat(20)}\n${"let a = 1;\n".repeat(200)}`],
  ["lines that end in a lone CR", "let a = 1;\r".repeat(200)],
  ["one long pattern", `const TYPES = /${"(?:text[;\\s]|image[^;])".repeat(40)}/;\n`],
])("a file with %s is not minified", (_, text) => {
  expect(problemOf(text)).toBeUndefined();
});
