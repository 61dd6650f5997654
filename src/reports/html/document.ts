import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { packagePath } from "../../io/package.ts";
import type { Warning } from "../../io/warnings.ts";
import { cutList, formatWarning } from "../format.ts";
import { html, Markup } from "./markup.ts";

const SHOWN_PROBLEMS = 5;

interface Page {
  title: string;
  subtitle: string;
  main: Markup;
  footer: string;
}

/** One file that needs no network. Its content security policy allows its own script and nothing else. */
export function drawDocument({ title, subtitle, main, footer }: Page): string {
  const readAsset = (name: string): string =>
    readFileSync(packagePath(`dist/reports/html/${name}`), "utf8").replaceAll("\r\n", "\n");
  const [script, style] = [readAsset("client.js"), readAsset("style.css") + readAsset("ranking.css")];
  const policy = `default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`;
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${new Markup(style)}</style>
</head>
<body>
<header><h1>${title}</h1><p>${subtitle}</p></header>
<main>
${main}
</main>
<footer>${footer}</footer>
<script type="module">${new Markup(script)}</script>
</body>
</html>
`.source;
}

export function banner(tone: string, heading: string, lines: readonly string[], most = SHOWN_PROBLEMS): Markup | false {
  const items = cutList(lines, most).map((line) => html`<li>${line}</li>`);
  return lines.length > 0 && html`<div class="banner ${tone}"><strong>${heading}</strong><ul>${items}</ul></div>`;
}

export function warningsBanner(warnings: readonly Warning[]): Markup | false {
  return banner("warn", "Warnings", warnings.map(formatWarning));
}
