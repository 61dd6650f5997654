// The tokens of TypeScript and JavaScript, and the sets of them that several parts of the grammar ask about.

import { Lexicon, NUMBER, STRING, wordSet } from "../syntax/lexicon.ts";

/** A name such as `#count`. */
export const PRIVATE_NAME = "a private name";

/** `<` and `>` are always tokens by themselves, since the `>>` of `A<B<C>>` closes two lists of type arguments. */
const OPERATORS = "+ - * / % ** & | ^ && || ?? == != === !== < >";
const ASSIGNMENTS = "= += -= *= /= %= **= &= |= ^= &&= ||= ??=";
/** `new` counts as one, and the arguments after it as a call. */
const PREFIXES = "+ - ! ~ ++ -- typeof void delete new";

export const LEXICON = new Lexicon({
  reservedWords: `break case catch class const continue debugger default delete do else enum export extends false
    finally for function if import in instanceof new null return super switch this throw true try typeof var void
    while with`,
  contextualWords: `abstract accessor as assert asserts async await declare from get global implements infer interface
    is keyof let module namespace of out override private protected public readonly satisfies set static type unique
    using yield`,
  punctuators: `${OPERATORS} ${ASSIGNMENTS} ( ) [ ] { } , ; . ... : ? ?. => ! ~ ++ -- @ \``,
  nameSymbols: "_$",
  otherNamePart: /[\p{ID_Continue}\u200c\u200d]|\\u[\da-fA-F]{4}|\\u\{[\da-fA-F]+\}/uy,
  numberSuffixes: "n",
});

export const BINARY_OPERATORS = wordSet(`${OPERATORS} in instanceof`);
export const ASSIGNMENT_OPERATORS = wordSet(ASSIGNMENTS);
export const PREFIX_OPERATORS = wordSet(PREFIXES);
/** Besides names. `import` is one in `import("a")` and `import.meta`, and a private name in `#a in b`. */
export const ONE_TOKEN_OPERANDS: ReadonlySet<string> = new Set([
  NUMBER,
  STRING,
  PRIVATE_NAME,
  ...wordSet("this super null true false import"),
]);
/** What else can start an expression. `/=` starts the regular expression `/=/`. */
export const OTHER_EXPRESSION_STARTS = wordSet(`${PREFIXES} ( [ { \` / /= < @ function class`);
