#!/usr/bin/env node
// Generated for release 0.2.19. The linter's --fix keeps this file current, unless you edit it. Digest: 0e43da315f02c08e
import { createRequire } from "node:module";
const require = createRequire(import.meta.url);

// src/stepwise/runtime/scripts/elevate.ts
const { readFileSync: readFileSync5, writeFileSync: writeFileSync2 } = require("node:fs");
const { basename: basename4, dirname: dirname3, join: join10 } = require("node:path");

// src/shared/flags.ts
const { parseArgs } = require("node:util");

// src/shared/nearest.ts
function differingParts(a, b) {
  const shorter = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < shorter && a[start] === b[start]) start++;
  while (start + end < shorter && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  return [a.slice(start, a.length - end), b.slice(start, b.length - end)];
}
function distance(a, b, enough) {
  let older = [];
  let previous = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let row = 1; row <= a.length; row++) {
    const current = [row];
    for (let column = 1; column <= b.length; column++) {
      const swapped = a[row - 1] === b[column - 2] && a[row - 2] === b[column - 1];
      current[column] = Math.min(
        previous[column] + 1,
        current[column - 1] + 1,
        previous[column - 1] + (a[row - 1] === b[column - 1] ? 0 : 1),
        swapped ? (older[column - 2] ?? row) + 1 : Number.POSITIVE_INFINITY
      );
    }
    if (Math.min(...current) >= enough) return enough;
    older = previous;
    previous = current;
  }
  return previous[b.length];
}
function nearest(word, known, limit) {
  const fold = (text) => text.slice(0, 200).toLowerCase().replace(/[-_ ]/g, "");
  const folded = fold(word);
  let best;
  let least = (limit ?? (folded.length > 7 ? 2 : folded.length > 4 ? 1 : 0)) + 1;
  for (const candidate of known) {
    const other = fold(candidate);
    if (Math.abs(other.length - folded.length) >= least) continue;
    const [own, others] = differingParts(folded, other);
    const edits = distance(own, others, least);
    if (edits < least) [best, least] = [candidate, edits];
  }
  return best;
}
function suggestion(word, known) {
  const best = nearest(word, known, Math.max(2, word.length >> 1)) ?? known.find((name) => name.includes(word));
  return best ? ` Did you mean \`${best}\`?` : "";
}

// src/shared/usage-error.ts
var UsageError = class extends Error {
  name = "UsageError";
};
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

// src/shared/flags.ts
function parseFlags(args, options) {
  try {
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    return { flags: values, words: positionals };
  } catch (error) {
    const unknown = /^Unknown option '([^']*)'/.exec(messageOf(error))?.[1];
    const known = Object.keys(options).map((name) => `--${name}`);
    throw new UsageError(
      unknown ? `Unknown flag ${unknown}.${suggestion(unknown, known)}` : `${messageOf(error).split("\n")[0]}`
    );
  }
}
function oneOf(name, value, choices) {
  if (choices.includes(value)) return value;
  throw new UsageError(`${name} takes ${choices.join(", ")}${value === void 0 ? "" : `, not "${value}"`}.`);
}

// src/shared/json.ts
function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
function valueAt(data, ...keys) {
  let value = data;
  for (const key of keys)
    value = typeof value === "object" && value !== null ? value[key] : void 0;
  return value;
}
function textAt(data, ...keys) {
  const value = valueAt(data, ...keys);
  return typeof value === "string" ? value : void 0;
}
function listAt(data, ...keys) {
  const value = valueAt(data, ...keys);
  return Array.isArray(value) ? value : [];
}
function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return void 0;
  }
}

// src/shared/step-settings.ts
var settingsPath = "scripts/elevate.json";
var isText = (value) => value.trim() !== "";
var isRelative = (value) => isText(value) && !/^(?:[/~]|[a-z]:)|\\|(?:^|\/)\.\.(?:\/|$)/i.test(value);
var expected = {
  skill: [(value) => isText(value) && !/[/\\]|^\./.test(value), "the name of a skill's folder"],
  model: [(value) => /^[a-z]+$/.test(value), "a model's short name in lower case, with no version"],
  key: [(value) => /^\w+$/.test(value), "letters, digits and underscores"],
  configFile: [isRelative, "a path from the project's root, written with /"],
  goal: [isText, "a sentence"],
  result: [isText, "a few words"],
  format: [isRelative, "a path from the skill's folder, written with /"],
  tip: [isText, "a sentence"],
  tipMarker: [(value) => /^[\w-]+$/.test(value), "a plain name"],
  savedIn: [isRelative, "a path from the project's root, written with /"]
};
var required = ["skill", "model", "key", "configFile"];
function settingsFault(settings) {
  if (!isObject(settings)) return { key: "", message: "the settings are not a JSON object" };
  if ((settings.version ?? 1) !== 1) return { key: "version", message: "this release reads `version` 1 alone" };
  for (const [key, [isValid, wanted]] of Object.entries(expected)) {
    const value = settings[key];
    if (value === void 0 ? !required.includes(key) : typeof value === "string" && isValid(value)) continue;
    return { key, message: `\`${key}\` takes ${wanted}, and is ${JSON.stringify(value) ?? "missing"}` };
  }
  return void 0;
}
function handoffFolder(configFile) {
  const [first = "", ...rest] = configFile.split("/");
  return `${first.startsWith(".") && rest.length > 0 ? first : ".elevation"}/handoff`;
}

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

// src/stepwise/runtime/announcement.ts
const { existsSync: existsSync4, readdirSync: readdirSync3, readFileSync: readFileSync3, rmSync: rmSync3, statSync: statSync3 } = require("node:fs");
const { basename: basename3, join: join6 } = require("node:path");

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
function keepOwner(file, draft) {
  const old = process.getuid?.() === 0 ? lstatSync(file, { throwIfNoEntry: false }) : void 0;
  try {
    if (old) chownSync(draft, old.uid, old.gid);
  } catch {
  }
}
function replaceFile(file, content, options = {}) {
  mkdirSync(dirname(file), { recursive: true });
  throughDraft(file, content, options, (draft) => {
    keepOwner(file, draft);
    renameSync(draft, file);
  });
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

// src/stepwise/runtime/confirmation.ts
const { join: join5 } = require("node:path");

// src/stepwise/runtime/handoff.ts
const { existsSync: existsSync3, lstatSync: lstatSync3, mkdtempSync, readdirSync: readdirSync2, readFileSync: readFileSync2, rmSync: rmSync2 } = require("node:fs");
const { basename: basename2, join: join4 } = require("node:path");

// src/stepwise/runtime/brief.ts
var briefHeadings = {
  goal: "Goal",
  scope: "File scope",
  constraints: "Constraints",
  done: "Definition of done",
  userWords: "User's words"
};
function quoted(text, mark = "> ") {
  return text.replaceAll("\r\n", "\n").replace(/^/gm, mark);
}
function renderBrief(brief) {
  const sections = Object.entries(briefHeadings).map(([key, heading]) => {
    const text = brief[key];
    return `## ${heading}

${key === "userWords" ? quoted(text) : text}
`;
  });
  for (const { heading, text } of brief.evidence ?? []) sections.push(`## ${heading}

${quoted(text)}
`);
  const files = brief.files?.map(({ path, holds }) => `- ${JSON.stringify(path)}: ${holds}`) ?? [];
  if (files.length > 0) sections.push(`## Read these files first, each to its end

${files.join("\n")}
`);
  return sections.join("\n");
}

// src/stepwise/runtime/transcript.ts
const { existsSync, readdirSync, statSync } = require("node:fs");
const { basename, join: join2 } = require("node:path");

// src/stepwise/runtime/files.ts
const { closeSync: closeSync2, fstatSync, openSync: openSync2, readFileSync, readSync } = require("node:fs");
function readTextFile(file) {
  const text = new TextDecoder().decode(readFileSync(file));
  if (text.includes("\0")) throw new Error("it is not saved as UTF-8");
  return text;
}
function bytesFrom(file, offset) {
  const descriptor = openSync2(file, "r");
  try {
    const bytes = Buffer.alloc(Math.max(0, fstatSync(descriptor).size - offset));
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, offset));
  } finally {
    closeSync2(descriptor);
  }
}

// src/stepwise/runtime/transcript.ts
var writeDelay = 1500;
function pause(milliseconds) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
function claudeFolder(env) {
  return env.CLAUDE_CONFIG_DIR || join2(env.HOME || env.USERPROFILE || "", ".claude");
}
function sessionTranscript(env) {
  const projects = join2(claudeFolder(env), "projects");
  const id = env.CLAUDE_CODE_SESSION_ID;
  if (!id || !/^[\w-]+$/.test(id) || !existsSync(projects)) return void 0;
  return readdirSync(projects).map((name) => join2(projects, name, `${id}.jsonl`)).find((file) => existsSync(file));
}
function rowsOf(file, limit = 64 * 2 ** 20) {
  const lines = bytesFrom(file, Math.max(0, statSync(file).size - limit)).toString().split("\n");
  return lines.map(parseJson).filter((row) => row !== void 0);
}
function modelOf(row) {
  const model = textAt(row, "type") === "assistant" ? textAt(row, "message", "model") : void 0;
  return model?.startsWith("<") ? void 0 : model;
}
function visibleText(message) {
  const blocks = listAt(message, "content").filter((block) => textAt(block, "type") === "text");
  return textAt(message, "content") ?? blocks.map((block) => textAt(block, "text")).join("\n");
}
function sessionModel(env) {
  const file = sessionTranscript(env);
  return file && rowsOf(file, 2 ** 18).map(modelOf).findLast(Boolean);
}
function sessionRows(env) {
  const file = sessionTranscript(env);
  return file ? rowsOf(file) : [];
}
function subagentsFolder(env) {
  return sessionTranscript(env)?.replace(/\.jsonl$/, "/subagents");
}
function rowsOfAgent(env, id) {
  const folder = subagentsFolder(env);
  const file = folder && join2(folder, `agent-${basename(id)}.jsonl`);
  return file && existsSync(file) ? rowsOf(file) : [];
}
function subagentRows(env, mark) {
  const folder = subagentsFolder(env);
  if (!folder || !existsSync(folder)) return [];
  const started = (rows) => rows.map((row) => textAt(row, "timestamp")).find(Boolean) ?? "";
  const promptOf = (rows) => rows.find((row) => textAt(row, "type") === "user");
  return readdirSync(folder).filter((name) => name.endsWith(".jsonl")).map((name) => rowsOf(join2(folder, name))).filter((rows) => visibleText(valueAt(promptOf(rows), "message")).includes(mark)).reduce((latest, rows) => started(rows) >= started(latest) ? rows : latest, []);
}

// src/stepwise/runtime/dialogue.ts
var notSpoken = ["isMeta", "isSidechain", "isCompactSummary"];
var hostMessage = /^(?:<(?:task-notification|system-reminder|local-command-\w+|bash-\w+)>|\[Request interrupted)/;
var refusalWords = /^The user doesn't want to .*?the user said:\s*(.*)/s;
var renewal = "continue";
function asPrompt(row) {
  const attachment = valueAt(row, "attachment");
  const isTyped = textAt(attachment, "type") === "queued_command" && (textAt(attachment, "commandMode") ?? "prompt") === "prompt" && (textAt(attachment, "origin", "kind") ?? "human") === "human" && !valueAt(attachment, "isMeta");
  if (!isTyped) return row;
  return {
    type: "user",
    isSidechain: valueAt(row, "isSidechain"),
    midTurn: true,
    message: { content: valueAt(attachment, "prompt") }
  };
}
function stillQueued(rows) {
  const queue = [];
  for (const row of rows.filter((item) => textAt(item, "type") === "queue-operation")) {
    const [operation, content] = [textAt(row, "operation"), valueAt(row, "content")];
    if (operation === "enqueue") queue.push(content);
    else if (operation === "popAll") queue.length = 0;
    else queue.splice(Math.max(0, queue.indexOf(content)), 1);
  }
  return queue.map((content) => ({ type: "user", midTurn: true, message: { content } }));
}
function spokenRows(rows) {
  const isTurn = (row) => textAt(row, "type") === "user" || modelOf(row) !== void 0;
  return [...rows.map(asPrompt), ...stillQueued(rows)].filter(
    (row) => isTurn(row) && !notSpoken.some((flag) => valueAt(row, flag))
  );
}
function blocksOf(row, type) {
  return listAt(row, "message", "content").filter((block) => textAt(block, "type") === type);
}
function typedIn(row) {
  if (textAt(row, "type") !== "user") return { words: "" };
  const texts = [textAt(row, "message", "content"), ...blocksOf(row, "text").map((block) => textAt(block, "text"))];
  const refusals = blocksOf(row, "tool_result").filter((block) => valueAt(block, "is_error"));
  texts.push(...refusals.map((block) => refusalWords.exec(visibleText(block))?.[1]));
  const words = texts.filter((text) => text && !hostMessage.test(text.trimStart())).join("\n");
  if (!words.startsWith("<command-")) return { words };
  return {
    command: /<command-name>(.*?)<\/command-name>/.exec(words)?.[1],
    words: /<command-args>(.*)<\/command-args>/s.exec(words)?.[1] ?? ""
  };
}
function isMidTurn(row) {
  return !!valueAt(row, "midTurn") || blocksOf(row, "tool_result").length > 0;
}
function questionText(question) {
  const options = listAt(question, "options").map(
    (option) => [`- ${textAt(option, "label")}`, textAt(option, "description"), textAt(option, "preview")].filter(Boolean).join(": ")
  );
  return [textAt(question, "question"), ...options].join("\n");
}
function conversation(rows) {
  const questions = /* @__PURE__ */ new Set();
  const turns = [];
  const add = (speaker, text) => {
    if (text.trim()) turns.push(`## ${speaker}

${text.trim()}
`);
  };
  for (const row of spokenRows(rows)) {
    const { command = "", words } = typedIn(row);
    add(isMidTurn(row) ? "User, while the assistant was at work" : "User", `${command} ${words}`);
    if (modelOf(row)) add("Assistant", visibleText(valueAt(row, "message")));
    for (const call of blocksOf(row, "tool_use").filter((block) => textAt(block, "name") === "AskUserQuestion")) {
      questions.add(textAt(call, "id"));
      add("Assistant asks", listAt(call, "input", "questions").map(questionText).join("\n\n"));
    }
    for (const result of blocksOf(row, "tool_result"))
      if (questions.has(textAt(result, "tool_use_id"))) add("User", visibleText(result));
  }
  return turns.join("\n");
}
function dialogueGaps(rows) {
  const first = rows.find((row) => textAt(row, "type") === "user" || modelOf(row));
  const attaches = (row) => blocksOf(row, "image").length + blocksOf(row, "document").length > 0;
  const gaps = [
    [first && (modelOf(first) || valueAt(first, "isCompactSummary")), "The start of the conversation."],
    [spokenRows(rows).some(attaches), "The images or documents that the user attached."]
  ];
  return gaps.filter(([isGap]) => isGap).map(([, gap]) => gap);
}
function latestRun(rows, skillNames) {
  const isOurs = (name = "") => skillNames.includes(name.split(/[/:]/).at(-1));
  const topics = /* @__PURE__ */ new Map();
  const typed = [];
  const researchers = [];
  let lastPrompt;
  let start;
  for (const [at, row] of spokenRows(rows).entries()) {
    const { command, words } = typedIn(row);
    if (words.trim()) typed.push({ at, words: words.trim() });
    if (words.trim() && (!isMidTurn(row) || isOurs(command))) lastPrompt = typed.at(-1);
    if (isOurs(command)) start = lastPrompt ?? { at, words: command };
    for (const call of blocksOf(row, "tool_use")) {
      topics.set(textAt(call, "id"), textAt(call, "input", "description"));
      if (isOurs(textAt(call, "input", "skill")) && textAt(call, "input", "args") !== renewal) start = lastPrompt;
    }
    const agentId = textAt(row, "toolUseResult", "agentId");
    if (!agentId) continue;
    const topic = topics.get(textAt(blocksOf(row, "tool_result")[0], "tool_use_id")) ?? "Report";
    researchers.push({ at, agentId, topic, report: visibleText(valueAt(row, "toolUseResult")) });
  }
  const { at: begun = 0, words: request } = start ?? lastPrompt ?? {};
  return {
    request,
    additions: typed.filter(({ at }) => at > begun).map(({ words }) => words),
    researchers: researchers.map(({ at, ...researcher }) => ({ ...researcher, isEarlier: at < begun }))
  };
}

// src/stepwise/runtime/project.ts
const { existsSync: existsSync2, lstatSync: lstatSync2, mkdirSync: mkdirSync2, statSync: statSync2 } = require("node:fs");
const { dirname: dirname2, join: join3, resolve } = require("node:path");
function isRepository(folder) {
  const git = join3(folder, ".git");
  return existsSync2(git) && (statSync2(git).isFile() || existsSync2(join3(git, "HEAD")));
}
function foldersUp(cwd) {
  const folders = [resolve(cwd)];
  for (let at = resolve(cwd); !isRepository(at) && dirname2(at) !== at; at = dirname2(at)) folders.push(dirname2(at));
  return folders;
}
function projectRoot(cwd, marker) {
  return foldersUp(cwd).find((at) => existsSync2(join3(at, marker)) || isRepository(at)) ?? resolve(cwd);
}
function privateFolder(root, ...names) {
  let folder = root;
  for (const name of names) {
    folder = join3(folder, name);
    if (lstatSync2(folder, { throwIfNoEntry: false })?.isSymbolicLink()) throw new Error(`${folder} is a link`);
  }
  mkdirSync2(dirname2(folder), { recursive: true });
  mkdirSync2(folder, { recursive: true, mode: 448 });
  writeOnce(join3(folder, ".gitignore"), "*\n");
  return folder;
}

// src/stepwise/runtime/subagents.ts
var stillAtWork = { action: "wait", reason: "A subagent is still at work. Run this command again." };
var patience = 1e5;
var silence = 15 * 6e4;
function progressOf(rows) {
  const reply = rows.findLast((row) => textAt(row, "type") === "assistant");
  const stop = textAt(reply, "message", "stop_reason");
  if (reply && (!modelOf(reply) || stop === "end_turn" || stop === "refusal")) return { state: "ended", reply };
  const lastInput = rows.findLast((row) => textAt(row, "type") === "user");
  if (visibleText(valueAt(lastInput, "message")).startsWith("[Request interrupted")) return { state: "ended" };
  const latest = rows.map((row) => textAt(row, "timestamp")).findLast(Boolean);
  return { state: Date.now() - Date.parse(latest ?? "") < silence ? "running" : "unknown" };
}
function waitFor(readRows, start) {
  for (; ; ) {
    const progress = progressOf(readRows());
    const limit = progress.state === "running" ? patience : writeDelay;
    if (progress.state === "ended" || Date.now() - start > limit) return progress;
    pause(250);
  }
}

// src/stepwise/runtime/handoff.ts
var lifetime = 7 * 24 * 3600 * 1e3;
var effort = "high";
var parts = ["request", "findings", "decisions"];
function skillOf(id) {
  return /^([^/\\]+)-[A-Za-z\d]{6}$/.exec(id)?.[1];
}
function rootOf({ cwd, settings }) {
  return projectRoot(cwd, settings.configFile);
}
function handoffsIn(place) {
  return privateFolder(rootOf(place), ...handoffFolder(place.settings.configFile).split("/"));
}
function openHandoff(place) {
  const [parent, { skill }] = [handoffsIn(place), place.settings];
  for (const name of readdirSync2(parent).filter((item) => skillOf(item) === skill)) {
    const changed = lstatSync3(join4(parent, name), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - changed > lifetime) rmSync2(join4(parent, name), { recursive: true, force: true });
  }
  const folder = mkdtempSync(join4(parent, `${skill}-`));
  return { id: basename2(folder), write: Object.fromEntries(parts.map((name) => [name, join4(folder, `${name}.md`)])) };
}
function findHandoff(id, place) {
  const folder = skillOf(id) && join4(handoffsIn(place), id);
  if (!folder || !existsSync3(folder)) throw new Error(`there is no handoff ${id}`);
  return folder;
}
function read(path) {
  return existsSync3(path) ? readFileSync2(path, "utf8").trim() : "";
}
function dispatchOf(id, place, lacking) {
  const folder = findHandoff(id, place);
  const { skill, model, goal = `Produce the result of the skill ${skill}.`, format } = place.settings;
  const rows = sessionRows(place.env);
  const dialogue = conversation(rows);
  const ofDialogue = dialogue ? dialogueGaps(rows) : ["The dialogue."];
  const gaps = [...lacking, ...ofDialogue];
  replaceFile(join4(folder, "conversation.md"), dialogue);
  replaceFile(join4(folder, "format.md"), `${read(join4(place.skillFolder, format ?? "SKILL.md"))}
`);
  const contents = {
    findings: "what the research found",
    decisions: "the questions asked, the answers given and what is settled",
    conversation: `${gaps.length > 0 ? "what was found of the dialogue" : "the dialogue, word for word"}, without the output of tools`,
    format: format ? "the form of your answer" : "the skill's instructions. Take the form of your answer from them, and carry out none of their steps but your goal"
  };
  const prompt = renderBrief({
    goal,
    scope: "Read any file of the project that you need. Change none.",
    constraints: "You cannot ask the user. Keep to what is settled, and state any assumption that you have to make.",
    done: "Your last message is the finished document and nothing else.",
    userWords: read(join4(folder, "request.md")),
    evidence: gaps.length > 0 ? [{ heading: "Not found in the host's records", text: gaps.join("\n") }] : [],
    files: Object.entries(contents).map(([name, holds]) => ({ path: join4(folder, `${name}.md`), holds })).filter(({ path }) => read(path) !== "")
  });
  return { action: "dispatch", id, model, effort, prompt };
}
function handOverWritten(id, place) {
  const folder = findHandoff(id, place);
  const missing = parts.map((name) => join4(folder, `${name}.md`)).filter((path) => read(path) === "");
  if (missing.length > 0)
    return { action: "refused", id, reason: "These files are missing or empty. Write them, then run brief.", missing };
  return dispatchOf(id, place, [
    "The user's words, the findings and the decisions. The agent wrote them down, and may have shortened them."
  ]);
}
function handOverRecorded(place) {
  const start = Date.now();
  pause(writeDelay);
  const readRun = () => latestRun(sessionRows(place.env), [place.settings.skill, basename2(place.skillFolder)]);
  const reports = [];
  const lacking = [];
  for (const { agentId, topic, report, isEarlier } of readRun().researchers) {
    const readRows = () => rowsOfAgent(place.env, agentId);
    const { state, reply } = isEarlier ? progressOf(readRows()) : waitFor(readRows, start);
    if (state === "running" && !isEarlier) return stillAtWork;
    const text = (modelOf(reply) ? visibleText(valueAt(reply, "message")) : report).trim();
    if (text) reports.push(`## ${topic}${isEarlier ? " (earlier in the conversation)" : ""}

${text}
`);
    else lacking.push(`The report of the subagent "${topic}".`);
  }
  const { request, additions } = readRun();
  const { id } = openHandoff(place);
  if (!request) return handOverWritten(id, place);
  const folder = findHandoff(id, place);
  replaceFile(join4(folder, "request.md"), `${[request, ...additions].join("\n\n")}
`);
  replaceFile(join4(folder, "findings.md"), reports.join("\n"));
  return dispatchOf(id, place, lacking);
}

// src/stepwise/runtime/model-names.ts
function isModel(name, alias) {
  return (name ?? "").toLowerCase().split(/[^a-z]+/).includes(alias);
}
function titleOf(alias) {
  return alias.charAt(0).toUpperCase() + alias.slice(1);
}

// src/stepwise/runtime/confirmation.ts
function confirm(id, { state, reply }, place) {
  const folder = findHandoff(id, place);
  const { skill, model, result: what = `the result of ${skill}` } = place.settings;
  const name = titleOf(model);
  if (state === "running") return stillAtWork;
  if (state === "unknown")
    return {
      action: "done",
      notice: `${name} was requested for ${what}. The host's records do not show which model answered.`
    };
  const author = modelOf(reply);
  const answer2 = visibleText(valueAt(reply, "message")).trim();
  if (!author || !answer2 || textAt(reply, "message", "stop_reason") !== "end_turn")
    return { action: "inline", notice: `${name} was not available, so this step runs on the session model.` };
  const result = join5(folder, "result.md");
  replaceFile(result, `${answer2}
`);
  const notice = isModel(author, model) ? `${name} wrote ${what} (${author}).` : `${name} was requested for ${what}, but the host ran ${author}.`;
  return { action: "done", notice, result, author };
}

// src/stepwise/runtime/announcement.ts
function noteName({ env, settings }) {
  return basename3(`${env.CLAUDE_CODE_SESSION_ID}-${settings.skill}.json`);
}
function leaveNote(place, { id, notice, result, author }) {
  replaceFile(join6(handoffsIn(place), noteName(place)), JSON.stringify({ id, notice, result, author }));
}
var firstHeading = (text) => /^# .+/m.exec(text)?.[0].trim();
function recordAuthor(place, { id = "", result, author }) {
  const folder = place.settings.savedIn && join6(rootOf(place), place.settings.savedIn);
  if (!folder || !result || !author || !existsSync4(folder)) return;
  const title = firstHeading(readFileSync3(result, "utf8"));
  const sent = statSync3(join6(findHandoff(id, place), "request.md")).mtimeMs;
  for (const entry of readdirSync3(folder, { withFileTypes: true })) {
    const file = join6(folder, entry.name);
    if (!title || !entry.isFile() || !file.endsWith(".md") || statSync3(file).mtimeMs < sent) continue;
    const bytes = readFileSync3(file);
    const [head, fields = "", lineBreak] = /^(---(\r?\n)(?:.*\r?\n)*?)---/.exec(bytes.toString("latin1")) ?? [];
    if (!head || /^author:/m.test(fields) || firstHeading(bytes.toString()) !== title) continue;
    const added = Buffer.from(`author: ${author}${lineBreak}`);
    replaceFile(file, Buffer.concat([bytes.subarray(0, fields.length), added, bytes.subarray(fields.length)]));
  }
}
function announce(place, lastMessage = "") {
  const file = join6(rootOf(place), handoffFolder(place.settings.configFile), noteName(place));
  if (!existsSync4(file)) return void 0;
  let note = parseJson(readFileSync3(file, "utf8"));
  if (note.id && !note.notice) {
    const rows = subagentRows(place.env, note.id);
    const confirmation = confirm(note.id, progressOf(rows), place);
    if (confirmation.action === "wait") return void 0;
    note = { ...note, ...confirmation };
    if (rows.length === 0 && sessionModel(place.env))
      note.notice = `The step has not gone to ${titleOf(place.settings.model)}: no subagent was given the handoff.`;
  }
  rmSync3(file);
  recordAuthor(place, note);
  return note.notice && !lastMessage.includes(note.notice) ? { systemMessage: note.notice } : void 0;
}

// src/stepwise/runtime/config.ts
const { readFileSync: readFileSync4 } = require("node:fs");
const { join: join7 } = require("node:path");

// src/stepwise/runtime/flat-keys.ts
function readSwitch(text, key) {
  const lines = text.replace(/^\uFEFF/, "").split(/\r\n?|\n/).map((line) => line.replace(/(?:^|[ \t])#.*/s, "").trimEnd()).filter((line) => line !== "" && line !== "---" && line !== "...");
  const depthOf = (line = "") => line.length - line.trimStart().length;
  const top = depthOf(lines[0]);
  const values = [];
  let misplaced = false;
  for (const [index, line] of lines.entries()) {
    const [, , name, rest = ""] = /^(["']?)(\w+)\1[ \t]*([:=].*)$/s.exec(line.trimStart()) ?? [];
    if (name !== key) continue;
    if (depthOf(line) !== top || !/^:(?:[ \t]|$)/.test(rest)) {
      misplaced = true;
      continue;
    }
    const end = lines.findIndex((later, at) => at > index && depthOf(later) <= top);
    const below = lines.slice(index + 1, end < 0 ? void 0 : end).map((later) => later.trim());
    values.push([rest.slice(1), ...below].join(" ").trim());
  }
  const [first] = values;
  if (first === void 0) return misplaced ? { problem: `${key} is not written as a top-level "${key}: true"` } : {};
  if (values.some((value) => value !== first)) return { problem: `${key} is set more than once` };
  if (/^(?:true|True|TRUE|false|False|FALSE)$/.test(first)) return { value: first.toLowerCase() === "true" };
  return { problem: `${key} takes true or false, without quotes` };
}

// src/stepwise/runtime/config.ts
function configSwitch(cwd, configPath, key) {
  try {
    const text = readFileSync4(join7(projectRoot(cwd, configPath), configPath), "utf8");
    return text.includes("\0") ? { problem: "the file is not saved as UTF-8" } : readSwitch(text, key);
  } catch (error) {
    const { code } = error;
    return code === "ENOENT" ? {} : { problem: `the file cannot be read (${code})` };
  }
}

// src/hosts/markers.ts
var markers = {
  amp: { "title": "Amp", "variables": ["AMP_CURRENT_THREAD_ID"] },
  antigravity: { "title": "Antigravity", "variables": ["ANTIGRAVITY_AGENT"] },
  claude: { "title": "Claude Code", "variables": ["CLAUDECODE"] },
  codex: { "title": "Codex", "variables": ["CODEX_THREAD_ID", "CODEX_SESSION_ID", "CODEX_CI", "CODEX_SANDBOX", "CODEX_SANDBOX_NETWORK_DISABLED"] },
  copilot: { "title": "Copilot CLI", "variables": ["COPILOT_CLI", "COPILOT_AGENT_SESSION_ID"] },
  cursor: { "title": "Cursor", "variables": ["CURSOR_AGENT", "CURSOR_CONVERSATION_ID"] },
  gemini: { "title": "Gemini CLI", "variables": ["GEMINI_CLI", "GEMINI_SESSION_ID"] },
  omp: { "title": "oh-my-pi", "variables": ["OMPCODE"] },
  opencode: { "title": "OpenCode", "variables": ["OPENCODE", "OPENCODE_CLIENT"] },
  pi: { "title": "pi", "variables": ["PI_CODING_AGENT", "PI_SESSION_ID"] },
  qwen: { "title": "Qwen Code", "variables": ["QWEN_CODE", "QWEN_CODE_SESSION_ID"] }
};

// src/stepwise/runtime/host.ts
function detectHost(env = process.env) {
  const other = Object.keys(markers).find(
    (id) => id !== "claude" && markers[id]?.variables.some((name) => env[name])
  );
  if (other) return other;
  if (env.AGENT === "amp") return "amp";
  return env.CLAUDECODE === "1" ? "claude" : "unknown";
}

// src/stepwise/runtime/elevation.ts
var inert = { action: "inline", reason: "This host runs every step on the session model." };
function isSessionOn(model, run2) {
  return isModel(run2.sessionModel || sessionModel(run2.env ?? process.env), model);
}
function decideFor({ key, model, configFile }, run2) {
  const { pipeline, cwd = process.cwd(), env = process.env } = run2;
  if (detectHost(env) !== "claude") return { ...inert };
  const intent = pipeline ? "none" : run2.intent ?? "none";
  if (intent === "no") return { action: "inline", reason: "The prompt declines elevation." };
  if (intent === "none") {
    const { value, problem } = configSwitch(cwd, configFile, key);
    const notice = problem && `In ${configFile}, ${problem}, so elevation is off.`;
    if (!value) return { action: "inline", reason: `${key} is off.`, ...notice && { notice } };
  }
  if (isSessionOn(model, run2)) return { action: "inline", reason: `The session already runs on ${titleOf(model)}.` };
  return { action: "dispatch", model, reason: intent === "yes" ? "The prompt asks for it." : `${key} is on.` };
}

// src/stepwise/runtime/settings.ts
const { existsSync: existsSync5 } = require("node:fs");
const { join: join8 } = require("node:path");
function checkedSettings(settings, origin = "Bad settings for elevation") {
  const fault = settingsFault(settings);
  if (fault) throw new TypeError(`${origin}: ${fault.message}.`);
  return settings;
}
function settingsIn(skillFolder) {
  const file = join8(skillFolder, settingsPath);
  if (!existsSync5(file)) return void 0;
  let settings;
  try {
    settings = JSON.parse(readTextFile(file));
  } catch (error) {
    throw new TypeError(`${file} cannot be read: ${messageOf(error)}`);
  }
  return checkedSettings(settings, file);
}

// src/stepwise/runtime/tip.ts
const { mkdirSync: mkdirSync3 } = require("node:fs");
const { isAbsolute, join: join9 } = require("node:path");
function tipText({ skill, model, key, configFile, tip, result = `the result of ${skill}` }) {
  const usual = `add "use ${model}" to your prompt and ${titleOf(model)} will write ${result}, while your session stays on its model. Set ${key}: true in ${configFile} to make it the default.`;
  return `💡 Tip: ${tip ?? usual}`;
}
function stateFolder(env) {
  const below = process.platform === "darwin" ? "Library/Application Support" : ".local/state";
  const usual = process.platform === "win32" ? env.LOCALAPPDATA : env.HOME && join9(env.HOME, below);
  return [env.XDG_STATE_HOME, usual].find((folder) => folder && isAbsolute(folder));
}
function takeTipFor(settings, run2) {
  const { model, key, configFile } = settings;
  const { intent = "none", pipeline, cwd = process.cwd(), env = process.env } = run2;
  if (detectHost(env) !== "claude" || pipeline || intent !== "none" || isSessionOn(model, run2)) return void 0;
  const nudge = configSwitch(cwd, configFile, `${model}_nudge`);
  if (configSwitch(cwd, configFile, key).value || nudge.value === false || nudge.problem) return void 0;
  const state = stateFolder(env);
  if (!state) return void 0;
  const marker = settings.tipMarker ?? `tip-seen-${model}-${configFile.replace(/\W+/g, "-")}`;
  try {
    mkdirSync3(join9(state, "stepwise"), { recursive: true });
    return writeOnce(join9(state, "stepwise", `${marker}.json`), '{"version": 1}\n') ? tipText(settings) : void 0;
  } catch {
    return void 0;
  }
}

// src/stepwise/runtime/scripts/elevate.ts
function placeOf(skill) {
  const own = dirname3(dirname3(process.argv[1]));
  const isOwn = skill === void 0 || skill === basename4(own) || skill === settingsIn(own)?.skill;
  const skillFolder = isOwn ? own : join10(dirname3(own), basename4(skill));
  const settings = settingsIn(skillFolder);
  if (!settings) throw new UsageError(`${join10(skillFolder, settingsPath)} is missing.`);
  return { settings, skillFolder, cwd: process.cwd(), env: process.env };
}
function intentOf(given, model) {
  const [verdict, ...name] = given.split(":");
  const intent = oneOf("--intent", verdict, ["yes", "no", "none"]);
  return name.length === 0 || isModel(name.join(" "), model) ? intent : "none";
}
function noted(place, answer2, id) {
  if (answer2.action === "dispatch" || answer2.notice) leaveNote(place, { id, ...answer2 });
  return answer2;
}
function run(args) {
  const { flags, words } = parseFlags(args, {
    skill: { type: "string" },
    intent: { type: "string" },
    "session-model": { type: "string" },
    pipeline: { type: "boolean" },
    failed: { type: "boolean" }
  });
  const commands = ["prepare", "decide", "handoff", "brief", "confirm", "tip", "announce"];
  const [command, id = ""] = [oneOf("The command", words[0], commands), words[1]];
  const place = placeOf(flags.skill ?? skillOf(id));
  const facts = {
    intent: intentOf(flags.intent ?? "none", place.settings.model),
    sessionModel: flags["session-model"],
    pipeline: flags.pipeline
  };
  switch (command) {
    case "decide":
      return decideFor(place.settings, facts);
    case "prepare": {
      const decision = decideFor(place.settings, facts);
      return noted(place, decision.action === "dispatch" ? handOverRecorded(place) : decision);
    }
    case "handoff":
      return openHandoff(place);
    case "brief": {
      const handover = handOverWritten(id, place);
      if (handover.action === "refused") process.exitCode = 1;
      return noted(place, handover);
    }
    case "confirm": {
      const progress = flags.failed ? { state: "ended" } : waitFor(() => subagentRows(place.env, id), Date.now());
      return noted(place, confirm(id, progress, place), id);
    }
    case "tip":
      return takeTipFor(place.settings, facts);
    case "announce": {
      const event = parseJson(readFileSync5(0, "utf8"));
      return announce({ ...place, cwd: textAt(event, "cwd") ?? place.cwd }, textAt(event, "last_assistant_message"));
    }
  }
}
function answer(args) {
  const isOptional = args[0] === "tip" || args[0] === "announce";
  if (detectHost() !== "claude") return isOptional ? void 0 : inert;
  try {
    return run(args);
  } catch (error) {
    if (error instanceof UsageError && args[0] !== "announce") process.exitCode = 2;
    else if (isOptional) return void 0;
    const reason = messageOf(error);
    return { action: "inline", reason, notice: "Elevation could not be set up, so this step runs on the session model." };
  }
}
var output = answer(process.argv.slice(2));
if (output) writeFileSync2(1, typeof output === "string" ? `${output}
` : printableJson(output));
