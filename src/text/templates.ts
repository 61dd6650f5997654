import { collapseSpace, fold, toNfc } from "./fold.ts";
import type { Locale } from "./locales.ts";

const CLOSING_MARKS = ".?!…。？！．";
const COLONS = ":： ";
const ALL_ENDINGS = CLOSING_MARKS + COLONS;
/** `{after a consonant|after a vowel|after anything else}`, for Korean. */
const PARTICLE = /\{([^{}|]*)\|([^{}|]*)\|([^{}|]*)\}/g;
/** Emoji, their codes such as `:fire:` at either end, and a hyphen or colon between words. */
const LIKE_A_SPACE =
  /^:[a-z][\w+-]{0,40}: | :[a-z][\w+-]{0,40}:$|(?:-|: |：)(?<=\p{L}[-:：] ?)(?=\p{L})|\p{Extended_Pictographic}[\ufe0f\u200d]*/gu;
/** Beside Chinese, Japanese and Korean, some authors set a word off with spaces, and some don't. */
const OPTIONAL_SPACE = / (?:(?<=[\u3040-\u9fff가-힣] )|(?=[\u3040-\u9fff가-힣]))/g;
/** A longer word in katakana is written with or without its last long vowel: `サーバー`, `サーバ`. */
const OPTIONAL_VOWEL = /ー(?<=[ァ-ー]{4})(?![ァ-ー])/g;
const VERSION_MARK = /^v(?=\d+\.\d[\w.-]*$)/;
/** Most topics have none of those, and this is quicker to see. */
const MAY_VARY = /[\u0308:：©®ёЁー\-\u1100-\u11ff\u203c-\u2bff\ud83c-\ud83e]|^v\d|[\u3040-\ud7a3] | [\u3040-\ud7a3]/;
const FIRST_SYLLABLE = 0xac00;
const LAST_SYLLABLE = 0xd7a3;
const FINALS_PER_SYLLABLE = 28;

/** The form in which two topics are the same to someone who searches: `Set-up:` and `🔧 set up?` are `set up`. */
export function topicKey(topic: string): string {
  if (!MAY_VARY.test(topic)) return fold(trimEnd(topic, ALL_ENDINGS));
  const spaced = collapseSpace(toNfc(topic).replace(VERSION_MARK, "").replace(LIKE_A_SPACE, " "));
  const words = spaced.replace(OPTIONAL_SPACE, "").replace(OPTIONAL_VOWEL, "");
  // Most Russians type `ё` without its dots.
  return fold(trimEnd(words || topic, ALL_ENDINGS)).replaceAll("ё", "е");
}

/** Without the colon that ends a heading such as `Steps:`, or any of the `others`. */
export function trimColons(text: string, others = ""): string {
  return trimEnd(text, COLONS + others);
}

function trimEnd(text: string, characters: string): string {
  let end = text.length;
  while (end > 0 && characters.includes(text.charAt(end - 1))) end--;
  return end === 0 ? text : text.slice(0, end);
}

export function fillTemplate(template: string, topic: string): string {
  const text = trimColons(topic);
  const at = template.indexOf("{topic}");
  let after = template.slice(at + "{topic}".length);
  if (after.includes("{")) after = after.replace(PARTICLE, (_, ...forms: string[]) => forms[particleForm(text)] ?? "");
  const isClosedTwice = CLOSING_MARKS.includes(text.slice(-1)) && CLOSING_MARKS.includes(after.trim());
  return template.slice(0, at) + text + (isClosedTwice ? "" : after);
}

function particleForm(topic: string): 0 | 1 | 2 {
  const last = toNfc(topic.slice(-3)).slice(-1).charCodeAt(0);
  if (!(last >= FIRST_SYLLABLE && last <= LAST_SYLLABLE)) return 2;
  return (last - FIRST_SYLLABLE) % FINALS_PER_SYLLABLE === 0 ? 1 : 0;
}

/** The fixed text before and after the topic, in every wording that a locale's templates can produce. */
export function templateFrames({ templates }: Locale): { before: string; after: string }[] {
  const wordings = [
    templates.title,
    templates.explain,
    ...templates.heading,
    ...(templates.release ? [templates.release] : []),
  ].flatMap((template) => ["$3", "$1", "$2"].map((form) => template.replace(PARTICLE, form)));
  return [...new Set(wordings)].map((wording) => {
    const [before = "", after = ""] = wording.split("{topic}");
    return { before, after };
  });
}
