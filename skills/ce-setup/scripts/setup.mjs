#!/usr/bin/env node
// Generated from src/runtime/scripts/setup.ts by `npm run generate`. Do not edit.
import { createRequire } from "node:module";
const require = createRequire(import.meta.url);

// src/runtime/scripts/setup.ts
const { existsSync: existsSync2, mkdirSync: mkdirSync2, readFileSync } = require("node:fs");
const { dirname: dirname2, join: join2 } = require("node:path");

// src/text/terminal.ts
function printable(text, keepLines = false) {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, (character) => {
    if (keepLines && (character === "\n" || character === "	")) return character;
    return character === "	" ? " " : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}
function printableJson(value) {
  return `${printable(JSON.stringify(value, null, 2), true)}
`;
}

// src/text/usage-error.ts
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

// src/text/run-program.ts
function runProgram(name, main) {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error) => {
      if (error.code !== "EPIPE") process.exitCode = 2;
    });
  }
  Promise.resolve().then(main).then(
    (code) => {
      process.exitCode ??= code;
    },
    (error) => {
      process.stderr.write(`${name}: ${printable(messageOf(error), true)}
`);
      process.exitCode = 2;
    }
  );
}

// src/runtime/project.ts
const { existsSync, lstatSync, mkdirSync, statSync, writeFileSync } = require("node:fs");
const { dirname, join, resolve } = require("node:path");
function isRepository(folder) {
  const git = join(folder, ".git");
  return existsSync(git) && (statSync(git).isFile() || existsSync(join(git, "HEAD")));
}
function foldersUp(cwd) {
  const folders = [resolve(cwd)];
  for (let at = resolve(cwd); !isRepository(at) && dirname(at) !== at; at = dirname(at)) folders.push(dirname(at));
  return folders;
}
function projectRoot(cwd, marker) {
  return foldersUp(cwd).find((at) => existsSync(join(at, marker)) || isRepository(at)) ?? resolve(cwd);
}
function writeOnce(file, text) {
  try {
    writeFileSync(file, text, { flag: "wx" });
    return true;
  } catch (error) {
    if (error.code === "EEXIST") return false;
    throw error;
  }
}

// src/runtime/config.ts
var configFolder = ".compound-engineering";
var configPath = `${configFolder}/config.local.yaml`;

// src/runtime/scripts/setup.ts
runProgram("setup", () => {
  const config = join2(projectRoot(process.cwd(), configPath), configPath);
  const template = readFileSync(new URL("../references/config-template.yaml", import.meta.url), "utf8");
  const ignore = join2(dirname2(config), ".gitignore");
  mkdirSync2(dirname2(config), { recursive: true });
  const created = writeOnce(config, template);
  if (!existsSync2(ignore)) writeOnce(ignore, "/.gitignore\n/config.local.yaml\n");
  process.stdout.write(printableJson({ config, created }));
  return 0;
});
