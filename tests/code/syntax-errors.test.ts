import { expect, test } from "vitest";
import { parse } from "./cases.ts";

const COSTLY_ERRORS = {
  python: [
    ["an unclosed bracket in a body", "def a():\n    x = (1,\ndef b():\n    pass\n", 2],
    ["a bracket that a later one makes up for", "def a():\n    x = (1,\ndef b():\n    y = 2)\n", 2],
    ["an unclosed docstring", 'def a():\n    """Text\n\ndef b(): pass\n', 2],
    ["an unclosed f-string", "def a():\n    f'{x\n\ndef b(): pass\n", 2],
    ["a method that is indented too far", "class A:\n  def a():\n    pass\n      def b(): pass\n", 4],
    ["a dedent to no block", "class A:\n    def a():\n        pass\n  def b(): pass\n", 4],
    ["tabs and spaces that disagree", "class A:\n\tdef a(): pass\n        def b(): pass\n", 3],
    ["a missing body", "def a():\ndef b(): pass\n", 2],
    ["a missing colon", "class A\n    def a(): pass\n", 1],
    ["two statements on a line", "a = 1 b = 2\n", 1],
    ["a list that lost its =", "a [x for x in y]\n", 1],
    [":= for =", "a := 1\n", 1],
    ["a call as a target", "a() = 1\n", 1],
    ["a star that lost its name", "def a(*): pass\n", 1],
    ["a parameter that lost its =", "def a(b=1, cNone): pass\n", 1],
    ["a decorator on a variable", "@a\nb = 1\n", 2],
    ["a no-break space", "a\u00a0= 1\n", 1],
    ["conflict markers", "def a():\n    pass\n<<<<<<< ours\n", 3],
  ],
  java: [
    ["a missing semicolon", "class A {\n  static int a = 1\n  static int b = 2;\n}", 3],
    ["a missing semicolon before a constructor", "class A {\n  int a = (1)\n  A() {}\n}", 3],
    ["an unclosed class", "class A {\n  void a() {}\n", 2],
    ["a brace that a later one makes up for", "class A {\n  void a() {\n  void b() {}\n}}", 2],
    ["an unclosed comment", "class A {\n  /* a\n  void b() {}\n}", 2],
    ["a method without a type", "class A {\n  b() {}\n}", 2],
    ["a method without a name", "interface A {\n  default A () {}\n}", 2],
    ["a method that became a field", "interface A {\n  int b=();\n}", 2],
    ["modifiers without a member", "class A {\n  public\n  public void b() {}\n}", 3],
    ["a body without a head", "class A {\n  @Override public {}\n}", 2],
    ["constants without a comma", "enum A {\n  B\n  C\n}", 3],
  ],
  go: [
    ["an unclosed body", "func a() {\n\tif b {\n}\nfunc c() {}\n", 1],
    ["a brace that a later one makes up for", "func a() {\nfunc b() {}\n}\n", 1],
    ["an unclosed raw string", "var a = `b\nfunc c() {}\n", 1],
    ["a missing value", "var a =\nfunc b() {}\n", 2],
    ["a missing value before a method", "const a =\nfunc (b T) c(d int) {}\n", 2],
    ["a variadic parameter with two names", "func a(b, c ...int) {}\n", 1],
    ["a statement outside a function", "a := 1\n", 1],
    ["a parameter that lost its name", "func a(b.C, d int) {}\n", 1],
    ["a parameter that lost its type", "func a(b []) {}\n", 1],
    ["two receivers", "func (a, b T) c() {}\n", 1],
    ["the wrong closing bracket", "func a() {\n\tb(]\n}\n", 2],
  ],
  typescript: [
    ["an unclosed body", "function a() {\nexport function b() {}\n}", 2],
    ["an unclosed template", "const a = `b\nfunction c() {}", 1],
    ["an unclosed regular expression", "const a = /b\nfunction c() {}", 1],
    ["a missing type", "type A =\nfunction b() {}", 2],
    ["two statements on a line", "const a = 1 const b = 2", 1],
    ["a declaration that lost its head", "const a = b + c\n= () => 1", 2],
    ["a private name that lost its letters", "class A {\n  #() {}\n}", 2],
    ["an import that lost its source", "import a\nlet b = 1", 2],
    ["a decorator in place of const", "export @a = 1;\n", 1],
  ],
  javascript: [
    ["a type annotation", "function a(b: string) {}", 1],
    ["a function without a body", "function a()\nfunction b() {}", 2],
    ["an unclosed element", "const a = <b><c></b>;\nfunction d() {}", 1],
  ],
};

for (const [language, errors] of Object.entries(COSTLY_ERRORS)) {
  test.each(errors)(`${language}: warns of %s`, async (_, text, line) => {
    const { warnings } = await parse(language, text);
    expect(warnings).toEqual([{ code: "syntax-error", line, message: expect.stringMatching(/\w/) }]);
  });
}

test.each([
  ["python", "class A:\n  def a(): pass\n  def b(:\n    pass\n  def c(): pass\nd = 1", ["A", "A.a", "A.c", "d"]],
  ["java", "class A {\n  void a() {}\n  void b( {\n  }\n  void c() {}\n}\nclass D {}", ["A", "A.a", "A.c", "D"]],
  ["go", "func a() {}\n\nfunc b( {\n}\nfunc c() {}", ["a", "c"]],
  ["typescript", "class A {\n  a() {}\n  b( {;\n  }\n  c() {}\n}\nlet d", ["A", "A.a", "A.c", "d"]],
])("%s: reads what lies before and after an error", async (language, text, names) => {
  expect(await parse(language, text)).toMatchObject({ names, warnings: [{ code: "syntax-error", line: 3 }] });
});

test("a warning says what was expected and what came", async () => {
  const { warnings } = await parse("python", "def a(b c): pass");
  expect(warnings[0].message).toBe('expected "," or ")", found "c"');
});
