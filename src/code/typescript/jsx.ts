import { codeAt, isQuote, matchEnd } from "../syntax/characters.ts";
import { syntaxError } from "../syntax/fault.ts";
import { TypeParser } from "./types.ts";

const TEXT = /[^<>{}]*/y;

export abstract class JsxParser extends TypeParser {
  /** Moves past the element or fragment that the current `<` starts. */
  protected jsx(): void {
    this.#element();
    this.next();
  }

  /** Stops at the element's last `>`, since what follows may be text and no token. */
  #element(): void {
    const { start } = this;
    this.open("<");
    const name = this.#tagName();
    if (this.hasTypes && this.at("<")) this.typeArguments();
    while (!this.at(">") && !this.at("/")) this.#attribute();
    if (!this.eat("/")) {
      this.#children();
      if (this.#tagName() !== name) throw syntaxError(start, `the element <${name}> is not closed`);
    }
    if (!this.at(">")) throw this.unexpected('">"');
    this.leave();
  }

  #tagName(): string {
    if (this.at(">")) return "";
    let name = this.#word();
    while (this.eat(".") || this.eat(":")) name += `.${this.#word()}`;
    return name;
  }

  /** A name in JSX may hold hyphens. */
  #word(): string {
    if (this.wordKind === undefined) throw this.unexpected("a name");
    while (this.text[this.end] === "-") this.end = this.lexicon.wordEnd(this.text, this.end + 1);
    const word = this.text.slice(this.start, this.end);
    this.next();
    return word;
  }

  #attribute(): void {
    if (!this.at("{")) {
      do this.#word();
      while (this.eat(":"));
      if (!this.eat("=")) return;
    }
    if (this.at("{")) this.#container();
    else if (this.at("<")) this.#element();
    else if (isQuote(codeAt(this.text, this.start))) {
      // These strings have no escapes, and may span lines.
      const closer = this.text.indexOf(this.text.charAt(this.start), this.start + 1);
      if (closer < 0) throw syntaxError(this.start, "a string is not closed");
      this.end = closer + 1;
    } else throw this.unexpected("an attribute's value");
    this.next();
  }

  /** Stops at the closing `}`. */
  #container(): void {
    this.open("{");
    this.eat("...");
    if (!this.at("}")) {
      do this.assignment();
      while (this.eat(","));
    }
    if (!this.at("}")) throw this.unexpected('"}"');
    this.leave();
  }

  /** Moves from the opening tag's `>` to the name in the closing tag. */
  #children(): void {
    for (;;) {
      const textEnd = matchEnd(TEXT, this.text, this.end);
      this.scanPlain(textEnd);
      if (this.at("{")) this.#container();
      else if (!this.at("<")) throw this.unexpected("a closing tag");
      else if (this.text[this.end] === "/" && this.text[this.end + 1] !== "*" && this.text[this.end + 1] !== "/") break;
      else this.#element();
    }
    this.end++;
    this.next();
  }
}
