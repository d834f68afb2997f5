#!/usr/bin/env node
// Generated from src/stepwise/runtime/scripts/setup.ts by `npm run generate`. Do not edit.
import { createRequire } from "node:module";
const require = createRequire(import.meta.url);

// src/stepwise/runtime/scripts/setup.ts
const { existsSync: existsSync2, mkdirSync: mkdirSync3, readFileSync } = require("node:fs");
const { dirname: dirname3, join: join3 } = require("node:path");

// src/shared/terminal.ts
function printable(text, keepLines = false) {
  return text.replace(new RegExp("\\p{Cc}|\\p{Bidi_Control}|[\\u2028\\u2029]", "gu"), (character) => {
    if (keepLines && (character === "\n" || character === "	")) return character;
    return character === "	" ? " " : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}
function printableJson(value) {
  return `${printable(JSON.stringify(value, null, 2), true)}
`;
}

// src/shared/usage-error.ts
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

// src/shared/run-program.ts
function runProgram(name, main, explain = messageOf) {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error) => {
      if (error.code !== "EPIPE") process.exitCode = 2;
    });
  }
  return Promise.resolve().then(main).then(
    (code) => {
      process.exitCode ??= code;
    },
    (error) => {
      process.stderr.write(`${name}: ${printable(explain(error), true)}
`);
      process.exitCode ??= 2;
    }
  );
}

// src/shared/whole-file.ts
const {
  chownSync,
  closeSync,
  constants,
  copyFileSync,
  fchmodSync,
  fsyncSync,
  linkSync,
  lstatSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  writeFileSync
} = require("node:fs");
const { dirname, join } = require("node:path");
function throughDraft(file, content, { mode, flush, draftFolder = dirname(file) }, publish) {
  const draft = join(draftFolder, `.unfinished-write-${process.pid}-${Math.random().toString(36).slice(2)}`);
  try {
    const descriptor = openSync(draft, "wx", mode);
    try {
      writeFileSync(descriptor, Buffer.from(content));
      if (mode !== void 0) fchmodSync(descriptor, mode);
      if (flush) fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    publish(draft);
  } catch (error) {
    if (error instanceof Error) error.message = `Cannot write ${file}, so it is left as it was: ${error.message}`;
    throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}
function writeOnce(file, text) {
  if (lstatSync(file, { throwIfNoEntry: false })) return false;
  try {
    throughDraft(file, text, {}, (draft) => {
      try {
        linkSync(draft, file);
      } catch {
        copyFileSync(draft, file, constants.COPYFILE_EXCL);
      }
    });
    return true;
  } catch (error) {
    if (error.code === "EEXIST") return false;
    throw error;
  }
}

// src/stepwise/runtime/project.ts
const { existsSync, lstatSync: lstatSync2, mkdirSync: mkdirSync2, statSync } = require("node:fs");
const { dirname: dirname2, join: join2, resolve } = require("node:path");
function isRepository(folder) {
  const git = join2(folder, ".git");
  return existsSync(git) && (statSync(git).isFile() || existsSync(join2(git, "HEAD")));
}
function foldersUp(cwd) {
  const folders = [resolve(cwd)];
  for (let at = resolve(cwd); !isRepository(at) && dirname2(at) !== at; at = dirname2(at)) folders.push(dirname2(at));
  return folders;
}
function projectRoot(cwd, marker) {
  return foldersUp(cwd).find((at) => existsSync(join2(at, marker)) || isRepository(at)) ?? resolve(cwd);
}

// src/stepwise/runtime/scripts/setup.ts
var configPath = ".compound-engineering/config.local.yaml";
runProgram("setup", () => {
  const config = join3(projectRoot(process.cwd(), configPath), configPath);
  const template = readFileSync(new URL("../references/config-template.yaml", import.meta.url), "utf8");
  const ignore = join3(dirname3(config), ".gitignore");
  mkdirSync3(dirname3(config), { recursive: true });
  const created = writeOnce(config, template);
  if (!existsSync2(ignore)) writeOnce(ignore, "/.gitignore\n/config.local.yaml\n");
  process.stdout.write(printableJson({ config, created }));
  return 0;
});
