import { strToU8, zipSync } from "fflate";

const MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

const escapeXml = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

function cellXml(value, address) {
  if (value === "") return "";
  if (typeof value === "number") return `<c r="${address}"><v>${value}</v></c>`;
  return `<c r="${address}" t="inlineStr"><is><t xml:space="preserve">${escapeXml(value)}</t></is></c>`;
}

export const rowsXml = (rows) =>
  rows
    .map((cells, row) => {
      const xml = cells.map((value, column) => cellXml(value, String.fromCharCode(65 + column) + (row + 1)));
      return `<row r="${row + 1}">${xml.join("")}</row>`;
    })
    .join("");

export const sheetXml = (rows, merged = []) =>
  `<worksheet xmlns="${MAIN}"><sheetData>${typeof rows === "string" ? rows : rowsXml(rows)}</sheetData>` +
  `<mergeCells>${merged.map((range) => `<mergeCell ref="${range}"/>`).join("")}</mergeCells></worksheet>`;

/** An xlsx file. Each sheet is a list of rows, or their XML. `parts` are further files in the archive, or replace some. */
export function workbook(sheets, parts = {}) {
  const names = Object.keys(sheets);
  const each = (toXml) => names.map(toXml).join("");
  const files = {
    "xl/workbook.xml": `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><sheets>${each((name, n) => `<sheet name="${name}" sheetId="${n + 1}" r:id="s${n}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${each((_, n) => `<Relationship Id="s${n}" Type="${RELATIONS}/worksheet" Target="worksheets/sheet${n + 1}.xml"/>`)}</Relationships>`,
    ...Object.fromEntries(Object.values(sheets).map((rows, n) => [`xl/worksheets/sheet${n + 1}.xml`, sheetXml(rows)])),
    ...parts,
  };
  const entries = Object.entries(files).map(([name, text]) => [name, strToU8(text)]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { level: 1 }));
}
