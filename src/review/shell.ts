import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { packagePath } from "../io/package.ts";

/** The page as one document without any user's text, and the policy that lets it run its own script and load nothing. */
export interface Shell {
  html: string;
  policy: string;
}

export function readShell(): Shell {
  const read = (file: string): string => readFileSync(packagePath(`dist/${file}`), "utf8").replaceAll("\r\n", "\n");
  const script = read("review/page/main.js");
  const style = read("reports/html/style.css") + read("review/page/style.css");
  const allow = (source: string): string => `'sha256-${createHash("sha256").update(source).digest("base64")}'`;
  return {
    policy: `default-src 'none'; script-src ${allow(script)}; style-src ${allow(style)}; img-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`,
    html: `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Review</title>
<style>${style}</style>
<script type="module">${script}</script>
</head>
<body></body>
</html>
`,
  };
}
