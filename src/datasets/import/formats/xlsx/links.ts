import { decodeXML } from "entities";
import type { Row } from "../../table.ts";
import { attributeOf, columnNumber, type Sheet, tagsNamed } from "./parts.ts";

/** A link may cover a range, whose first cell this finds. */
const CELL = /^([A-Z]+)(\d+)/;

/** Gives each row the addresses that its cells link to. The reader knows only the text that they show. */
export function addLinks(rows: readonly Row[], { xml, targets }: Sheet): void {
  for (const tag of tagsNamed("hyperlink", xml)) {
    const [, letters = "", number] = CELL.exec(attributeOf(tag, "ref")) ?? [];
    const [row, address] = [rows[Number(number) - 1], targets.get(attributeOf(tag, "id"))];
    if (!row || address === undefined) continue;
    // What follows a `#` is stored apart, and on some sites that is the page's whole path.
    const fragment = attributeOf(tag, "location");
    row.links ??= new Map();
    row.links.set(columnNumber(letters) - 1, decodeXML(fragment ? `${address}#${fragment}` : address));
  }
}
