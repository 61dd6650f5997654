import { countWords } from "../../text/sentences.ts";

const MIN_WORDS = 3;
const MAX_WORDS = 60;
/** Below this share of letters and spaces, a sentence is a formula or a piece of code. */
const MIN_PROSE_SHARE = 0.75;
/** A rule of a grammar, a block of code, the first line of a long call, or a shell command. */
const CODE = /^\S+ :?= |;\s*\}$|^[\w.]+\([^)]*$|^(?:\S+ )?\w+ = new |^export \w+=|^\$ /;
/** `size (int, optional): …` is about a parameter, and not about its function. */
const PARAMETER = /^[a-z_]\w* \(.{1,300}?\): /;

/** A note to those who work on the code. With a name, as in `TODO(ann): …`, it looks like a call. */
export const REMARK = /^\W*(?:TODO|FIXME|XXX|HACK|NOTE|BUG|TBD|WIP)\b|^\W*(?:[Tt]o[Dd]o(?=[(:])|todo|fixme)\b/;

/** Sentences that editors, generators and habit write, and that say nothing of what the code does. */
const BOILERPLATE = [
  REMARK,
  /^\W*(?:deprecated|obsolete|undocumented)(?:\W*$|[:,;.]| (?:in|since|as|use|alias)\b)/i,
  /^(?:this (?:\w+ )?|\S+ )(?:is|has been) (?:now )?(?:deprecated|obsolete)\b/i,
  /^(?:for )?internal(?: use| api)?(?: only\b|\W*$)|^(?:do not|don't) (?:use|call|edit)\b.{0,50}$/i,
  // A condition for calling it.
  /^(?:(?:the )?callers? )?must hold\b|^(?:requires )?\S+ must be (?:held|locked)\b/i,
  // Pointers to text that is written elsewhere.
  /\{@inheritDoc|^\W*inherit(?:s? ?doc|ed from)|^\(non-Javadoc\)|^(?:please )?(?:see|refer to)\b/i,
  /^(?:\S+ (?:is )?)?(?:an? )?(?:alias (?:for|of|to)|same as) \S+$/i,
  /^(?:\S+ )?(?:implements|overrides|satisfies) (?:the )?\S+(?: interface| method)?\.?$/i,
  /^(?:the |an? )?(?:(?:non-)?regression )?(?:tests?|fix(?:es)?)(?: for)?(?: github| gh| issue| bug)* \S*#\d+[\d#, .]*$/i,
  // The head of a file.
  /^(?:copyright (?:\(c\)|©|\d)|©|\(c\) |licensed (?:under|to)\b|SPDX-)|\ball rights reserved\b/i,
  /^created (?:by .{1,40} on|on|at) .*\d|^created (?:by|with) IntelliJ/i,
  // Templates.
  /^(?:this (?:\w+ )?(?:is|was) )?(?:auto(?:matically)?[- ]?generated\b|generated (?:by|from)\b)/i,
  /^(?:missing )?(?:doc ?string|documentation|description) (?:for|of|goes) \S+$/i,
  /^(?:insert|add|write|put|enter) .{0,30}(?:description|documentation|docstring|summary) here\b/i,
  /^(?:the |an? )?(?:default |empty |private |public |class |sole |no-args? )?constructor(?: (?:for|of) (?:the |class )?\S+(?: class)?)?\.?$/i,
  /^(?:getter|setter)(?: method)? (?:for|of) (?:the )?(?:property )?\S+$/i,
  /^(?:creates?|constructs?|initiali[sz]es?|instantiates?) (?:an? |the )?(?:new )?instance(?: of (?:the )?\S+(?: class)?)?\.?$/i,
];

/** Why a docstring's opening sentence makes no query; `undefined` if it does. */
export function findSentenceFault(
  sentence: string,
): "no-sentence" | "boilerplate" | "too-short" | "too-long" | undefined {
  const words = countWords(sentence);
  if (words > MAX_WORDS) return "too-long";
  if (BOILERPLATE.some((pattern) => pattern.test(sentence))) return "boilerplate";
  const prose = sentence.replace(/\S+:\/\/\S+|[^\p{L}\p{M}\p{N} _.,'、。，]/gu, "");
  const isProse = words > 0 && prose.length >= sentence.length * MIN_PROSE_SHARE;
  if (!isProse || CODE.test(sentence) || PARAMETER.test(sentence)) return "no-sentence";
  // `os.path.join` is one word, though it has three runs of letters.
  const isSpaced = !/[^\0-\u0dff\u1e00-\u2bff]/.test(sentence);
  return (isSpaced ? sentence.split(" ").length : words) < MIN_WORDS ? "too-short" : undefined;
}
