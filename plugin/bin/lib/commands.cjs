// Generated from src/stepwise/workflow/commands/main.ts by `npm run generate`. Do not edit.
"use strict";
const fileUrl = require("node:url").pathToFileURL(__dirname + "/../../src/stepwise/workflow/");
"use strict";
var __defProp = Object.defineProperty;
var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
var __getOwnPropNames = Object.getOwnPropertyNames;
var __hasOwnProp = Object.prototype.hasOwnProperty;
var __export = (target, all) => {
  for (var name2 in all)
    __defProp(target, name2, { get: all[name2], enumerable: true });
};
var __copyProps = (to, from, except, desc) => {
  if (from && typeof from === "object" || typeof from === "function") {
    for (let key of __getOwnPropNames(from))
      if (!__hasOwnProp.call(to, key) && key !== except)
        __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
  }
  return to;
};
var __toCommonJS = (mod) => __copyProps(__defProp({}, "__esModule", { value: true }), mod);

// src/stepwise/workflow/commands/main.ts
var main_exports = {};
__export(main_exports, {
  runCommand: () => runCommand
});
module.exports = __toCommonJS(main_exports);

// src/shared/nearest.ts
function differingParts(a, b) {
  const shorter = Math.min(a.length, b.length);
  let [start4, end2] = [0, 0];
  while (start4 < shorter && a[start4] === b[start4]) start4++;
  while (start4 + end2 < shorter && a[a.length - 1 - end2] === b[b.length - 1 - end2]) end2++;
  return [a.slice(start4, a.length - end2), b.slice(start4, b.length - end2)];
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
function nearest(word2, known2, limit) {
  const fold2 = (text2) => text2.slice(0, 200).toLowerCase().replace(/[-_ ]/g, "");
  const folded = fold2(word2);
  let best;
  let least = (limit ?? (folded.length > 7 ? 2 : folded.length > 4 ? 1 : 0)) + 1;
  for (const candidate of known2) {
    const other = fold2(candidate);
    if (Math.abs(other.length - folded.length) >= least) continue;
    const [own, others] = differingParts(folded, other);
    const edits = distance(own, others, least);
    if (edits < least) [best, least] = [candidate, edits];
  }
  return best;
}
function suggestion(word2, known2) {
  const best = nearest(word2, known2, Math.max(2, word2.length >> 1)) ?? known2.find((name2) => name2.includes(word2));
  return best ? ` Did you mean \`${best}\`?` : "";
}

// src/shared/terminal.ts
function printable(text2, keepLines = false) {
  return text2.replace(new RegExp("\\p{Cc}|\\p{Bidi_Control}|[\\u2028\\u2029]", "gu"), (character) => {
    if (keepLines && (character === "\n" || character === "	")) return character;
    return character === "	" ? " " : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}
function printableJson(value2) {
  return `${printable(JSON.stringify(value2, null, 2), true)}
`;
}
function plural(count, noun) {
  return `${count} ${count === 1 ? noun : noun.replace(/([^aeiou])y$/, "$1ie").concat("s")}`;
}

// src/shared/usage-error.ts
var UsageError = class extends Error {
  name = "UsageError";
};
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

// src/shared/run-program.ts
function runProgram(name2, main, explain = messageOf) {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error) => {
      if (error.code !== "EPIPE") process.exitCode = 2;
    });
  }
  return Promise.resolve().then(main).then(
    (code2) => {
      process.exitCode ??= code2;
    },
    (error) => {
      process.stderr.write(`${name2}: ${printable(explain(error), true)}
`);
      process.exitCode ??= 2;
    }
  );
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
    (id2) => id2 !== "claude" && markers[id2]?.variables.some((name2) => env[name2])
  );
  if (other) return other;
  if (env.AGENT === "amp") return "amp";
  return env.CLAUDECODE === "1" ? "claude" : "unknown";
}

// src/stepwise/workflow/neutral.ts
var import_node_path = require("node:path");

// src/shared/shell-quote.ts
function shellQuote(word2) {
  return /^[\w@%+=:,./-]+$/.test(word2) ? word2 : `'${word2.replaceAll("'", "'\\''")}'`;
}

// src/stepwise/runtime/model-names.ts
function isModel(name2, alias) {
  return (name2 ?? "").toLowerCase().split(/[^a-z]+/).includes(alias);
}
function titleOf(alias) {
  return alias.charAt(0).toUpperCase() + alias.slice(1);
}

// src/stepwise/runtime/models.ts
var topModel = "fable";
var aliases = ["haiku", "sonnet", "opus", topModel];
function familyOf(model = "") {
  return aliases.find((alias) => isModel(model, alias));
}

// src/stepwise/workflow/plugin-root.ts
var import_node_url = require("node:url");
var pluginRoot = (0, import_node_url.fileURLToPath)(new URL("../../..", fileUrl));

// src/stepwise/workflow/neutral.ts
var term = new RegExp(
  `(?<=^|[^A-Za-z]|\\\\(?:[a-z]|u[\\da-f]{4}))(?:${topModel}|${topModel.toUpperCase()})|${titleOf(topModel)}`,
  "g"
);
function neutral(text2) {
  return text2.replace(term, "[\u2026]");
}
function forHost(host, text2) {
  return host === "claude" || host === "unknown" ? text2 : neutral(text2);
}
function shownPath({ host, cwd }, path) {
  return forHost(host, path) === path ? path : (0, import_node_path.relative)(cwd, path);
}

// src/stepwise/workflow/store/project.ts
var import_node_fs3 = require("node:fs");
var import_node_path4 = require("node:path");

// src/shared/json.ts
function isObject(value2) {
  return typeof value2 === "object" && value2 !== null && !Array.isArray(value2);
}
function valueAt(data2, ...keys) {
  let value2 = data2;
  for (const key of keys)
    value2 = typeof value2 === "object" && value2 !== null ? value2[key] : void 0;
  return value2;
}
function textAt(data2, ...keys) {
  const value2 = valueAt(data2, ...keys);
  return typeof value2 === "string" ? value2 : void 0;
}
function listAt(data2, ...keys) {
  const value2 = valueAt(data2, ...keys);
  return Array.isArray(value2) ? value2 : [];
}
function parseJson(text2) {
  try {
    return JSON.parse(text2);
  } catch {
    return void 0;
  }
}

// src/stepwise/runtime/project.ts
var import_node_fs2 = require("node:fs");
var import_node_path3 = require("node:path");

// src/shared/whole-file.ts
var import_node_fs = require("node:fs");
var import_node_path2 = require("node:path");
function throughDraft(file, content, { mode, flush, draftFolder = (0, import_node_path2.dirname)(file) }, publish) {
  const draft = (0, import_node_path2.join)(draftFolder, `.unfinished-write-${process.pid}-${Math.random().toString(36).slice(2)}`);
  try {
    const descriptor = (0, import_node_fs.openSync)(draft, "wx", mode);
    try {
      (0, import_node_fs.writeFileSync)(descriptor, Buffer.from(content));
      if (mode !== void 0) (0, import_node_fs.fchmodSync)(descriptor, mode);
      if (flush) (0, import_node_fs.fsyncSync)(descriptor);
    } finally {
      (0, import_node_fs.closeSync)(descriptor);
    }
    publish(draft);
  } catch (error) {
    if (error instanceof Error) error.message = `Cannot write ${file}, so it is left as it was: ${error.message}`;
    throw error;
  } finally {
    (0, import_node_fs.rmSync)(draft, { force: true });
  }
}
function keepOwner(file, draft) {
  const old = process.getuid?.() === 0 ? (0, import_node_fs.lstatSync)(file, { throwIfNoEntry: false }) : void 0;
  try {
    if (old) (0, import_node_fs.chownSync)(draft, old.uid, old.gid);
  } catch {
  }
}
function replaceFile(file, content, options4 = {}) {
  (0, import_node_fs.mkdirSync)((0, import_node_path2.dirname)(file), { recursive: true });
  throughDraft(file, content, options4, (draft) => {
    keepOwner(file, draft);
    (0, import_node_fs.renameSync)(draft, file);
  });
}
function writeOnce(file, text2) {
  if ((0, import_node_fs.lstatSync)(file, { throwIfNoEntry: false })) return false;
  try {
    throughDraft(file, text2, {}, (draft) => {
      try {
        (0, import_node_fs.linkSync)(draft, file);
      } catch {
        (0, import_node_fs.copyFileSync)(draft, file, import_node_fs.constants.COPYFILE_EXCL);
      }
    });
    return true;
  } catch (error) {
    if (error.code === "EEXIST") return false;
    throw error;
  }
}

// src/stepwise/runtime/project.ts
function isRepository(folder) {
  const git2 = (0, import_node_path3.join)(folder, ".git");
  return (0, import_node_fs2.existsSync)(git2) && ((0, import_node_fs2.statSync)(git2).isFile() || (0, import_node_fs2.existsSync)((0, import_node_path3.join)(git2, "HEAD")));
}
function foldersUp(cwd) {
  const folders = [(0, import_node_path3.resolve)(cwd)];
  for (let at = (0, import_node_path3.resolve)(cwd); !isRepository(at) && (0, import_node_path3.dirname)(at) !== at; at = (0, import_node_path3.dirname)(at)) folders.push((0, import_node_path3.dirname)(at));
  return folders;
}
function projectRoot(cwd, marker) {
  return foldersUp(cwd).find((at) => (0, import_node_fs2.existsSync)((0, import_node_path3.join)(at, marker)) || isRepository(at)) ?? (0, import_node_path3.resolve)(cwd);
}
function privateFolder(root, ...names) {
  let folder = root;
  for (const name2 of names) {
    folder = (0, import_node_path3.join)(folder, name2);
    if ((0, import_node_fs2.lstatSync)(folder, { throwIfNoEntry: false })?.isSymbolicLink()) throw new Error(`${folder} is a link`);
  }
  (0, import_node_fs2.mkdirSync)((0, import_node_path3.dirname)(folder), { recursive: true });
  (0, import_node_fs2.mkdirSync)(folder, { recursive: true, mode: 448 });
  writeOnce((0, import_node_path3.join)(folder, ".gitignore"), "*\n");
  return folder;
}

// src/stepwise/workflow/store/project.ts
var storeName = ".stepwise";
function readSettings(file) {
  const off2 = { on: false, record: false, models: [] };
  if (!(0, import_node_fs3.existsSync)(file)) return off2;
  try {
    const data2 = JSON.parse((0, import_node_fs3.readFileSync)(file, "utf8").replace(/^\uFEFF/, ""));
    if (!isObject(data2) || typeof data2.on !== "boolean") throw new Error('"on" is not true or false');
    if (data2.version !== 1) throw new Error('its "version" is not 1');
    return {
      on: data2.on,
      record: data2.on && data2.record === true,
      models: listAt(data2, "models").map(String),
      tree: textAt(data2, "tree")
    };
  } catch (error) {
    return {
      ...off2,
      problem: `${storeName}/config.json cannot be read (${messageOf(error)}), so stepwise is off. Run: stepwise on`
    };
  }
}
function openProject(cwd) {
  const root = projectRoot((0, import_node_fs3.realpathSync)(cwd), `${storeName}/config.json`);
  const store = (0, import_node_path4.join)(root, storeName);
  const configFile = (0, import_node_path4.join)(store, "config.json");
  return { root, store, configFile, ...readSettings(configFile) };
}

// src/shared/flags.ts
var import_node_util = require("node:util");
function parseFlags(args, options4) {
  try {
    const { values, positionals } = (0, import_node_util.parseArgs)({ args, options: options4, allowPositionals: true });
    return { flags: values, words: positionals };
  } catch (error) {
    const unknown = /^Unknown option '([^']*)'/.exec(messageOf(error))?.[1];
    const known2 = Object.keys(options4).map((name2) => `--${name2}`);
    throw new UsageError(
      unknown ? `Unknown flag ${unknown}.${suggestion(unknown, known2)}` : `${messageOf(error).split("\n")[0]}`
    );
  }
}
function oneOf(name2, value2, choices) {
  if (choices.includes(value2)) return value2;
  throw new UsageError(`${name2} takes ${choices.join(", ")}${value2 === void 0 ? "" : `, not "${value2}"`}.`);
}
function wholeNumber(name2, value2) {
  if (/^\d{1,9}$/.test(value2)) return Number(value2);
  throw new UsageError(`${name2} takes a whole number, not "${value2}".`);
}

// src/stepwise/runtime/blind-review.ts
var authors = new RegExp(
  `(?<![\\w/.-])(?:stepwise:)?(?:(?:claude[ -])?(?:${aliases.join("|")})(?:[ -]\\d[\\d.-]*\\b)?|implementer|fast-worker)(?![\\w/-]|\\.\\w)`,
  "gi"
);
var attribution = /\b(?:written|implemented|authored|coded) by\b|\b(?:I|we|claude|codex|the (?:worker|subagent|lead)) (?:just )?(?:wrote|implemented|authored|built|made)\b|\bauthor:/i;
function namedAuthor(brief2) {
  for (const field of ["goal", "scope", "constraints", "done"]) {
    const prose = brief2[field]?.replace(/`[^`]*`/g, "") ?? "";
    const words = prose.match(authors)?.[0] ?? attribution.exec(prose)?.[0];
    if (words) return { field, words };
  }
  return void 0;
}

// src/shared/placeholder.ts
var filler = /^(?:todo|tbd|tba|fixme|wip|x+|placeholder|lorem|ipsum|foo|bar|asdf|later|pending|n|a|na|null|fill|in|me|this|here)$/;
function isPlaceholder(value2) {
  if (typeof value2 !== "string") return true;
  const text2 = value2.trim();
  const words = text2.toLowerCase().match(new RegExp("\\p{L}+", "gu")) ?? [];
  return words.every((word2) => filler.test(word2)) || /^\W{0,3}(?:TODO|TBD|FIXME)(?:\s?[:)\]-]|$)|^lorem ipsum|^<[^<>]*>$|^to be (?:determined|decided|done|written)\W*$/i.test(
    text2
  );
}

// src/stepwise/runtime/brief.ts
var briefHeadings = {
  goal: "Goal",
  scope: "File scope",
  constraints: "Constraints",
  done: "Definition of done",
  userWords: "User's words"
};
function emptyFields(brief2) {
  const isEmpty = (key) => key === "userWords" ? !brief2[key]?.trim() : isPlaceholder(brief2[key]);
  return Object.keys(briefHeadings).filter(isEmpty);
}
function quoted(text2, mark = "> ") {
  return text2.replaceAll("\r\n", "\n").replace(/^/gm, mark);
}
function renderBrief(brief2) {
  const sections2 = Object.entries(briefHeadings).map(([key, heading]) => {
    const text2 = brief2[key];
    return `## ${heading}

${key === "userWords" ? quoted(text2) : text2}
`;
  });
  for (const { heading, text: text2 } of brief2.evidence ?? []) sections2.push(`## ${heading}

${quoted(text2)}
`);
  const files = brief2.files?.map(({ path, holds: holds2 }) => `- ${JSON.stringify(path)}: ${holds2}`) ?? [];
  if (files.length > 0) sections2.push(`## Read these files first, each to its end

${files.join("\n")}
`);
  return sections2.join("\n");
}

// src/stepwise/runtime/dispatch.ts
var maxRepeats = 2;
var standIn = { model: "opus", effort: "high" };
function standInNotice(model) {
  return `${titleOf(model)} is not available, so the work went to ${titleOf(standIn.model)}.`;
}
function rungsOf(policy) {
  if (policy.kind === "role") return [{ model: policy.model, effort: policy.effort }];
  const top = ["medium", "high", "xhigh"].map((effort) => ({ model: topModel, effort }));
  return [{ model: policy.tier }, { model: policy.tier }, ...top];
}
function climb(rungs, attempts) {
  const stop = (reason2) => ({ action: "stop", reason: reason2 });
  const firstTop = rungs.findIndex(({ model }) => model === topModel);
  let [rung, repeats, refused2, reason] = [0, 0, false, "This is the first attempt."];
  const unavailable = /* @__PURE__ */ new Set();
  for (const { model, outcome } of attempts) {
    const name2 = titleOf(model);
    repeats = outcome === "transient" ? repeats + 1 : 0;
    if (outcome === "transient") {
      if (repeats > maxRepeats) return stop(`${name2} could not be reached ${repeats} times running. Try again later.`);
      reason = "The failure was transient and says nothing about the work, so the same hop is repeated.";
    } else if (outcome === "refusal") {
      if (model === standIn.model) return stop(`${name2} refused the task, and there is no model to stand in for it.`);
      refused2 = true;
      reason = `${name2} refused, and would refuse again, so this hop goes to ${titleOf(standIn.model)}.`;
    } else if (outcome === "unavailable") {
      if (model === standIn.model) return stop(`${name2} is not available, and there is no model to stand in for it.`);
      unavailable.add(model);
      reason = "The last attempt never started.";
    } else {
      if (rungs.length === 1) return stop("The brief gave a wrong result. Mend it, and never send it again unchanged.");
      if (refused2 && rung >= firstTop)
        return stop(`${titleOf(topModel)} refused the task, and ${name2} did not solve it.`);
      if (unavailable.has(topModel))
        return stop(`${titleOf(topModel)} is not available, and ${name2} did not solve the task in its place.`);
      refused2 = false;
      rung = Math.max(rung + 1, outcome === "blocked" ? firstTop : 0);
      if (rung >= rungs.length) return stop("Every rung has been tried. The task or its check may be mis-specified.");
      reason = outcome === "blocked" ? `${name2} reported that it is blocked.` : `The check failed after ${name2}'s attempt.`;
    }
  }
  const hop = rungs[rung];
  if (unavailable.has(hop.model))
    return { action: "dispatch", ...standIn, reason: `${reason} ${standInNotice(hop.model)}` };
  return { action: "dispatch", ...refused2 ? standIn : hop, reason };
}
function nextStep(policy, attempts) {
  if (attempts.at(-1)?.outcome === "passed") return { action: "done", reason: "The step is done." };
  return climb(rungsOf(policy), attempts);
}

// src/stepwise/runtime/files.ts
var import_node_fs4 = require("node:fs");
function readTextFile(file) {
  const text2 = new TextDecoder().decode((0, import_node_fs4.readFileSync)(file));
  if (text2.includes("\0")) throw new Error("it is not saved as UTF-8");
  return text2;
}
function bytesFrom(file, offset) {
  const descriptor = (0, import_node_fs4.openSync)(file, "r");
  try {
    const bytes = Buffer.alloc(Math.max(0, (0, import_node_fs4.fstatSync)(descriptor).size - offset));
    return bytes.subarray(0, (0, import_node_fs4.readSync)(descriptor, bytes, 0, bytes.length, offset));
  } finally {
    (0, import_node_fs4.closeSync)(descriptor);
  }
}

// src/stepwise/runtime/roster.ts
var import_node_fs6 = require("node:fs");
var import_node_path6 = require("node:path");

// src/hosts/efforts.ts
var efforts = ["low", "medium", "high", "xhigh", "max"];

// src/stepwise/runtime/roster-block.ts
var defaultRoles = {
  implementer: { agent: "implementer", model: "opus", effort: "medium" },
  worker: { agent: "fast-worker", model: "sonnet", effort: "xhigh" },
  investigator: { agent: "deep-reasoner", model: "sonnet", effort: "xhigh" },
  reviewer: { agent: "reviewer", model: "opus", effort: "high" }
};
var roleNames = Object.keys(defaultRoles);
function roleNamed(name2) {
  return roleNames.find((role) => nearest(name2, [role, defaultRoles[role].agent], 0));
}
function readChoice(written) {
  const plain = written.replace(/\b(?:x|extra)[ -]high\b/gi, "xhigh").replace(/\s+(?:#|\/\/|[-–—] (?!\w+(?: effort)?$)).*/, "");
  const named2 = /\beffort\b[\s:=]*([a-z-]+)|\b([a-z-]+)[ -]effort\b/gi;
  const levels = [...plain.matchAll(/[a-z]+/gi)].map(([word3]) => word3.toLowerCase()).filter((word3) => efforts.includes(word3));
  if (levels.length === 0 && plain.search(named2) >= 0) return { problem: `an effort is one of ${efforts.join(", ")}` };
  if (new Set(levels).size > 1) return { problem: "it names more than one effort" };
  const effort = levels[0] ? { effort: levels[0] } : {};
  const rest = plain.replace(new RegExp(`\\b(?:(?:at|with) )?(?:effort[\\s:=]*)?(?:${efforts.join("|")})(?:[ -]effort)?\\b`, "gi"), "").replace(/\(\s*\)|\[\s*\]|["'“”‘’]/g, "").replace(/^(?:model\s*[:=]|use )/i, "").replace(/^[\s,;]+|[\s,;.@/|:–—-]+$/g, "");
  const name2 = rest.replace(/\s*[(,;].*/, "");
  if (!name2) return levels[0] ? effort : { problem: "it names no model" };
  const family = familyOf(name2);
  const word2 = name2.toLowerCase().replace(/^claude /, "");
  if (family && new RegExp(`^${family}(?: [\\d.]+)?$`).test(word2)) return { model: family, ...effort };
  if (family && !name2.includes(" ")) return { model: name2, ...effort };
  if (family || /^claude-/.test(word2))
    return { problem: `"${name2}" is not one alias (${aliases.join(", ")}) or one model id` };
  if (/^(?:inherit|default|session)$/.test(word2))
    return word2 === "default" ? effort : { problem: "a role needs a model of its own" };
  if (nearest(word2, aliases, 1))
    return { problem: `"${name2}" is no model.${suggestion(word2, aliases).replace(/\?$/, "")}` };
  return { tool: rest, ...effort };
}
function readLine(text2) {
  const cells = text2.replace(/[*`]|^(?:[-+•]|\d+[.)])\s+/g, "").replace(/^\s*\||\|\s*$/g, "").trim();
  const [, label = "", value2 = ""] = /^([\w -]{1,30}?)\s*(?:[:：=|]>?|->|→|\s[-–—]\s|\t)\s*(.*)$/.exec(cells) ?? /^(\S+)\s+(.*)$/.exec(cells) ?? [];
  const role = roleNamed(label);
  if (role) {
    const choice = readChoice(value2.replaceAll("|", ","));
    return "problem" in choice ? choice : { role, ...choice };
  }
  if (/^[\s|:-]*$/.test(cells) || /^role$/i.test(label)) return void 0;
  if (/^lead$/i.test(label)) return { problem: "the lead is the session itself, which only /model can change" };
  const hint = label.length > 3 ? suggestion(label, roleNames).replace(/\?$/, "") : "";
  return { problem: `expected "role: model", with a role of ${roleNames.join(", ")}${hint && `.${hint}`}` };
}
function readRosterBlock(markdown) {
  const heading = new RegExp(`^(?:#{1,6}\\s*)?\\W{0,2}senior[\\s-]+${topModel}\\s+roster[\\s:*#]*$`, "i");
  const uncommented = markdown.replace(/<!--.*?(?:-->|$)/gs, (comment) => comment.replace(/[^\r\n]/g, ""));
  const found2 = [];
  let [inside, fenced] = [false, false];
  for (const [index, raw] of uncommented.split(/\r\n?|\n/).entries()) {
    const text2 = raw.slice(0, 300).replace(/[^\S\t]/g, " ").trim();
    if (/^(?:```|~~~)/.test(text2)) fenced = !fenced;
    else if (!fenced && heading.test(text2)) inside = true;
    else if (text2.startsWith("#")) inside &&= fenced;
    else if (inside && !/^=+$/.test(text2)) {
      const read3 = readLine(text2);
      if (read3) found2.push({ line: index + 1, text: text2, ...read3 });
    }
  }
  return found2;
}

// src/stepwise/runtime/transcript.ts
var import_node_fs5 = require("node:fs");
var import_node_path5 = require("node:path");
function claudeFolder(env) {
  return env.CLAUDE_CONFIG_DIR || (0, import_node_path5.join)(env.HOME || env.USERPROFILE || "", ".claude");
}
function sessionTranscript(env) {
  const projects = (0, import_node_path5.join)(claudeFolder(env), "projects");
  const id2 = env.CLAUDE_CODE_SESSION_ID;
  if (!id2 || !/^[\w-]+$/.test(id2) || !(0, import_node_fs5.existsSync)(projects)) return void 0;
  return (0, import_node_fs5.readdirSync)(projects).map((name2) => (0, import_node_path5.join)(projects, name2, `${id2}.jsonl`)).find((file) => (0, import_node_fs5.existsSync)(file));
}
function rowsOf(file, limit = 64 * 2 ** 20) {
  const lines2 = bytesFrom(file, Math.max(0, (0, import_node_fs5.statSync)(file).size - limit)).toString().split("\n");
  return lines2.map(parseJson).filter((row) => row !== void 0);
}
function modelOf(row) {
  const model = textAt(row, "type") === "assistant" ? textAt(row, "message", "model") : void 0;
  return model?.startsWith("<") ? void 0 : model;
}
function sessionModel(env) {
  const file = sessionTranscript(env);
  return file && rowsOf(file, 2 ** 18).map(modelOf).findLast(Boolean);
}

// src/stepwise/runtime/roster.ts
function layered(cwd, env, own, project, warnings) {
  const inProject = foldersUp(cwd).reverse().flatMap((folder) => project.map((name2) => (0, import_node_path6.join)(folder, name2)));
  return [.../* @__PURE__ */ new Set([(0, import_node_path6.join)(claudeFolder(env), own), ...inProject])].filter(import_node_fs6.existsSync).flatMap((path) => {
    try {
      return [{ path, text: readTextFile(path) }];
    } catch (error) {
      warnings.push(`${path} cannot be read: ${messageOf(error)}.`);
      return [];
    }
  });
}
function overruled(models, cwd, env) {
  const warnings = [];
  const files = layered(cwd, env, "settings.json", [".claude/settings.json", ".claude/settings.local.json"], warnings);
  const settings = files.map(({ path, text: text2 }) => ({ path, json: parseJson(text2) }));
  for (const { path, json } of settings)
    if (json === void 0) warnings.push(`${path} is not valid JSON, so its model settings were not checked.`);
  const variable = (name2) => env[name2] ?? settings.map(({ json }) => textAt(json, "env", name2)).findLast(Boolean);
  const [forced, force] = [variable("CLAUDE_CODE_SUBAGENT_MODEL"), variable("CLAUDE_CODE_SUBAGENT_MODEL_FORCE")];
  if (forced && force && !/^(?:0|false)$/.test(force))
    warnings.push(
      `CLAUDE_CODE_SUBAGENT_MODEL_FORCE is set, so every subagent runs on ${forced}, whatever is asked for.`
    );
  const limiting = settings.filter(({ json }) => listAt(json, "availableModels").length > 0);
  const available = limiting.flatMap(({ json }) => listAt(json, "availableModels").map((name2) => familyOf(String(name2))));
  for (const model of new Set(models)) {
    if (limiting[0] && !available.includes(model))
      warnings.push(
        `availableModels in ${limiting[0].path} leaves out ${model}, so the host silently runs another model.`
      );
    const denying = settings.find(({ json }) => listAt(json, "permissions", "deny").includes(`Agent(model:${model})`));
    if (denying) warnings.push(`${denying.path} denies subagents on ${model}, so that call fails.`);
  }
  return warnings;
}
function readRoster(cwd, env) {
  const warnings = [];
  const seats = new Map(roleNames.map((role) => [role, { role, ...defaultRoles[role], source: "default" }]));
  for (const { path, text: text2 } of layered(
    cwd,
    env,
    "CLAUDE.md",
    ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"],
    warnings
  )) {
    for (const entry of readRosterBlock(text2)) {
      const source = `${path}:${entry.line}`;
      if ("problem" in entry) {
        warnings.push(`${source}: cannot read "${entry.text}": ${entry.problem}.`);
        continue;
      }
      const { role, tool, effort, model = defaultRoles[role].model } = entry;
      const { agent } = defaultRoles[role];
      seats.set(
        role,
        tool ? { role, agent, tool, effort, source } : { role, agent, model, effort: effort ?? defaultRoles[role].effort, source }
      );
    }
  }
  const roles = [...seats.values()];
  for (const { model, source } of roles)
    if (model && !aliases.includes(model))
      warnings.push(
        `${source}: the Agent tool rejects a full model id, so ${familyOf(model)} is passed in place of ${model}.`
      );
  warnings.push(
    ...overruled(
      roles.flatMap(({ model }) => familyOf(model) ?? []),
      cwd,
      env
    )
  );
  return { roles, warnings, standDown: familyOf(sessionModel(env)) === aliases[0] };
}

// src/stepwise/workflow/records/recording.ts
var import_node_fs13 = require("node:fs");

// src/stepwise/workflow/store/sessions.ts
var import_node_fs12 = require("node:fs");
var import_node_path10 = require("node:path");

// lazy:node:child_process
var spawn = (...args) => require("node:child_process").spawn(...args);
var spawnSync = (...args) => require("node:child_process").spawnSync(...args);

// lazy:node:crypto
var createHash = (...args) => require("node:crypto").createHash(...args);

// src/stepwise/workflow/tree.ts
var import_node_fs9 = require("node:fs");
var import_node_path8 = require("node:path");

// src/stepwise/workflow/hash-cache.ts
var import_node_fs8 = require("node:fs");
var import_node_path7 = require("node:path");

// src/stepwise/workflow/store/digest.ts
function digest(text2, length = 24) {
  return createHash("sha256").update(text2).digest("hex").slice(0, length);
}
function checksum(text2) {
  let hash = 2166136261;
  for (let at = 0; at < text2.length; at++) hash = Math.imul(hash ^ text2.charCodeAt(at), 16777619);
  return (hash >>> 0).toString(16);
}
function workspaceOf({ root }) {
  return digest(root);
}

// src/stepwise/workflow/store/writer.ts
var import_node_fs7 = require("node:fs");

// src/stepwise/workflow/store/redact.ts
var import_node_util2 = require("node:util");

// src/stepwise/workflow/libraries/secretlint.ts
var secretSpans = (...args) => require("./secretlint.cjs").secretSpans(...args);

// src/stepwise/workflow/store/redact.ts
var mask = "[redacted]";
var plainKeys = "primary|foreign|sort|cache|partition|row|hash|idempotency|public|object|map|lookup|group|unique";
var name = String.raw`(?:passw(?:or)?d|passphrase|[_;-](?:pass|pwd|auth|dsn)|"auth|secrets?|token|credentials?|(?:api|access|private|secret|account|encryption|signing|master|license)[ _-]?keys?|(?<!${plainKeys})[_-]key)(?:[_-](?!file|path|url|name|type|count|len|limit|ttl|stdin)[a-z\d]{1,20}){0,3}`;
var quoted2 = String.raw`'\\''[^\n]{1,4000}?'\\''|\\"[^\n]{1,4000}?\\"|"(?:[^"\\\n]|\\.){1,4000}"|'[^'\n]{1,4000}'`;
var harmless = String.raw`["']?\$(?:[{(]|[A-Z_]+(?![^\s"']))|["']?\[redacted\]|[|>]-?\s|(?:true|false|null|none|string|str)\b`;
var value = String.raw`(?!${harmless})(?:${quoted2}|\S+)`;
var assigned = String.raw`\\?["']?\]?(?:: ?(?:string|str)(?= ?=))?[ \t]{0,40}(?::=|=>|[:=](?![=:]))[ \t]{0,40}(?:[|>]-?\r?\n\s{1,40})?`;
var pattern = (source, flags = "gi") => new RegExp(source, flags);
var shapes = [
  /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----.*?(?:-----END [A-Z ]{0,40}-----|$)/gs,
  // The tail of a key whose start was cut off.
  /()^(?:[ \t]{0,40}[A-Za-z\d+/=]{1,80}\r?\n){1,200}[ \t]{0,40}-----END [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----/gm,
  /()(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
  // In a URL, as the password or as the whole user. A port is no password.
  /(:\/\/[^\s:/@]{0,200}:)(?!\d{1,5}\/)[^\s"'`]{1,300}(?=@)/g,
  /(https?:\/\/)[\w.~-]{12,300}(?=@)/g,
  /(\bauthorization\\?["']?\s{0,4}[:=]\s{0,4}\\?["']?(?:[a-z-]{3,12} +)?)(?![a-z-]{3,12} |\$)[^\s"'\\]+/gi,
  /(\bcookie\\?["']?: ?\\?["']?)[^\n"'=]{1,100}=[^\n"']{1,4000}/gi,
  /(\b[Bb]earer +(?![A-Za-z][a-z-]*(?![\w+/=~]))|\bBasic +(?=[\w+/]{16}|[\w+/]{7,}=))[\w.~+/=-]{8,}/g,
  pattern(`(${name}${assigned})${value}`),
  pattern(String.raw`(${name}["']?,?\r?\n\s{1,40}"?value"?: )${value}`),
  pattern(String.raw`(<[\w.:-]{0,40}?${name}>)[^<]{1,4000}`),
  pattern(String.raw`(\b(?:KEY|PASS)=)${value}`, "g"),
  pattern(
    String.raw`((?<!\S)--(?:[a-z-]{0,30}-)?(?:passw(?:or)?d|passphrase|pass|token|secret|api-?key|secret-key|access-key) +)(?!-)${value}`,
    "g"
  ),
  pattern(
    String.raw`(\b(?:mysql\w*|mariadb)\b[^\n|;&]{0,200}? -p|\b(?:sshpass|docker login)\b[^\n|;&]{0,200}? -p ?|\bredis-cli\b[^\n|;&]{0,200}? -a )${value}`,
    "g"
  ),
  pattern(String.raw`(\bconfig(?:ure)? (?:set )?\S{0,80}?${name} +)(?![-=])${value}`),
  pattern(String.raw`(\b(?:password|identified by) +)(?:${quoted2})`),
  /(\bcurl\b[^\n|;]{0,500}? (?:-u ?|--user[ =])["']?[^\s:]{0,200}:)(?!\$)[^\s"']+/g,
  /(\b[Pp]assword is )(?![a-z]+(?![^\s.,]))\S+/g,
  // Providers that secretlint's preset lacks, and tokens that a copy has cut short.
  /()(?<![A-Za-z\d_-])(?:[sr]k_(?:live|test)_|whsec_|sk-(?=[\w-]{0,60}[\dA-Z])|gh[pousr]_|github_pat_|glpat-|hf_(?=[A-Za-z\d]{20})|npm_(?=[A-Za-z\d]{20})|xox[a-z]-|AIza|ya29\.|pypi-(?=Ag))[\w-]{16,}/g,
  /()\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g
];
function mayHoldToken(text2) {
  return text2.match(/[\w+=-]{20,}/g)?.some((run) => /[A-Za-z\d]{12}/.test(run) && /[\dA-Z]/.test(run) && !/^[\da-f-]+$/.test(run)) ?? false;
}
var hashAndPath = /^[\da-f]+ (?!.*eyJ)(?:[\w-]{0,18}[./])*[\w-]{0,18}$/;
function redact(text2) {
  if (/^[a-z]*$|^[\d:.TZ-]+$|^[\da-f]+$/.test(text2) || hashAndPath.test(text2)) return text2;
  const plain = text2.includes("\x1B") ? (0, import_node_util2.stripVTControlCharacters)(text2) : text2;
  let result = shapes.reduce((all, shape) => all.replace(shape, `$1${mask}`), plain);
  if (!mayHoldToken(result)) return result;
  let limit = result.length;
  for (const [start4, end2] of secretSpans(result).sort((a, b) => b[0] - a[0])) {
    result = result.slice(0, start4) + mask + result.slice(Math.min(end2, limit));
    limit = start4;
  }
  return result;
}
function redactAndClip(text2, limit = 2e4) {
  const clean = redact(text2.slice(0, limit + 8e3));
  return clean.length > limit || text2.length > limit + 8e3 ? `${clean.slice(0, Math.min(limit, clean.length - 200))}\u2026 [cut]` : clean;
}
var tellingNames = [
  /passw(?:or)?d|passphrase|secret|credential|authorization/i,
  /(?:api|access|private|account|encryption|signing|master|license)[ _-]?key/i,
  // These words also fill test reports, as in "# pass 3" or "Unexpected token". So they count only as the end of a
  // longer name, or where they are given a value.
  /[A-Za-z\d][_-](?:token|pass|pwd|auth|dsn)(?![a-z])/i,
  /[a-z\d](?:Token|Pass|Pwd|Auth)(?![a-z])|[A-Z\d]_KEY(?![A-Z])/,
  /(?<![a-z])(?:token|pass|pwd|auth|dsn|sig|signature|cookie)[\\"'*\]]{0,4} ?[:=]/i
];
var keyLine = /^\s*(?=.*[a-z])(?=.*[A-Z])[A-Za-z\d+/]{64,76}\s*$/;
function redactOutput(text2) {
  return redactAndClip(text2).replace(
    /[^\r\n]+/g,
    (line) => tellingNames.some((telling) => telling.test(line)) || line.length < 200 && keyLine.test(line) ? mask : line
  );
}

// src/stepwise/workflow/store/writer.ts
function masked(field, value2) {
  if (typeof value2 !== "string") return value2;
  return field === "output" ? redactOutput(value2) : redactAndClip(value2);
}
function appendRecord(file, record) {
  const line = JSON.stringify(record, masked);
  const descriptor = (0, import_node_fs7.openSync)(file, "a+", 384);
  try {
    const { size } = (0, import_node_fs7.fstatSync)(descriptor);
    const last = Buffer.from("\n");
    if (size > 0) (0, import_node_fs7.readSync)(descriptor, last, 0, 1, size - 1);
    const bytes = Buffer.from(`${last[0] === 10 ? "" : "\n"}${line}
`);
    if ((0, import_node_fs7.writeSync)(descriptor, bytes) < bytes.length - 1)
      throw new Error(`Cannot add a record to ${file}: the disk is full, or the file is at its size limit`);
  } finally {
    (0, import_node_fs7.closeSync)(descriptor);
  }
}
function writeText(file, text2) {
  replaceFile(file, redact(text2), { mode: 384 });
}
function writeData(file, data2) {
  replaceFile(file, `${JSON.stringify(data2)}
`, { mode: 384 });
}
function setAside(file) {
  (0, import_node_fs7.renameSync)(file, `${file}.${Date.now()}.damaged`);
}

// src/stepwise/workflow/hash-cache.ts
var settleMs = 2e3;
function keyOf(file, { ino, size, mtimeMs, ctimeMs }) {
  return `${checksum(file)} ${ino} ${size} ${mtimeMs} ${ctimeMs}`;
}
function readHashes(file) {
  try {
    const data2 = JSON.parse((0, import_node_fs8.readFileSync)(file, "utf8"));
    return valueAt(data2, "version") === 1 ? valueAt(data2, "hashes") : void 0;
  } catch {
    return void 0;
  }
}
function openHashCache(root, kind) {
  const path = (0, import_node_path7.join)(root, storeName, "hashes.json");
  const [stored, settled] = [readHashes(path), Date.now() - settleMs];
  const hashes = {};
  let grown = false;
  return {
    get(file, stats) {
      const key = keyOf(kind + file, stats);
      const hash = textAt(stored, key);
      if (hash) hashes[key] = hash;
      return hash;
    },
    set(file, stats, hash) {
      if (stats.mtimeMs < settled) {
        hashes[keyOf(kind + file, stats)] = hash;
        grown = true;
      }
      return hash;
    },
    save() {
      try {
        if (grown) writeData(path, { version: 1, hashes });
      } catch {
      }
    }
  };
}

// src/stepwise/workflow/tree.ts
var maxBytes = 50 * 2 ** 20;
var maxLooseFiles = 2e4;
var maxNamed = 100;
function git(cwd, args) {
  const { status: status2, stdout, stderr, error } = spawnSync("git", args, {
    cwd,
    stdio: ["ignore", "pipe", "pipe"],
    encoding: "utf8",
    maxBuffer: 2 ** 30
  });
  if (status2 !== 0) throw new UsageError(`git ${args[0]} failed: ${error?.message ?? stderr.trim()}`);
  return stdout;
}
function gitRecords(cwd, args) {
  return git(cwd, [...args, "-z"]).split("\0").filter(Boolean);
}
function gitListing(root, dirty, cache) {
  const listing = /* @__PURE__ */ new Map();
  for (const row of gitRecords(root, ["ls-files", "-v", "-s", "-m", "-o", "--exclude-standard"])) {
    const untracked = row.startsWith("?");
    const path = row.slice(untracked ? 2 : row.indexOf("	") + 1);
    if (path.endsWith("/") || path.startsWith(`${storeName}/`)) continue;
    if (!untracked) listing.set(path, row.slice(2, row.indexOf("	") - 2));
    const hidden = /^[Ss]/.test(row) ? (0, import_node_fs9.existsSync)((0, import_node_path8.join)(root, path)) : !row.startsWith("H");
    if (hidden || row.startsWith("160000", 2)) dirty.add(path);
  }
  let trustsModes;
  let algorithm;
  const pending = [];
  for (const path of dirty) {
    const [file, known2 = "100644"] = [(0, import_node_path8.join)(root, path), listing.get(path)?.slice(0, 6)];
    const stats = (0, import_node_fs9.existsSync)(`${(0, import_node_path8.dirname)(file)}/`) ? (0, import_node_fs9.lstatSync)(file, { throwIfNoEntry: false }) : void 0;
    if (stats?.isDirectory() && known2 === "160000") {
      if (isRepository(file)) listing.set(path, idOf(gitListing(file, /* @__PURE__ */ new Set(), cache)));
    } else if (stats?.isSymbolicLink()) {
      const target = (0, import_node_fs9.readlinkSync)(file, "buffer");
      algorithm ??= git(root, ["rev-parse", "--show-object-format"]).trim();
      listing.set(
        path,
        `120000 ${createHash(algorithm).update(`blob ${target.length}\0`).update(target).digest("hex")}`
      );
    } else if (!stats?.isFile()) listing.delete(path);
    else if (stats.size > maxBytes) listing.set(path, `${stats.size} ${stats.mtimeMs}`);
    else {
      const mode = stats.mode & 64 ? "100755" : "100644";
      if (mode !== known2)
        trustsModes ??= git(root, ["config", "--type=bool", "--default=true", "core.fileMode"]).trim() === "true";
      const [trusted, hash] = [trustsModes ? mode : known2, cache.get(file, stats)];
      if (hash) listing.set(path, `${trusted} ${hash}`);
      else pending.push([path, trusted, stats]);
    }
  }
  while (pending.length > 0) {
    const batch = pending.splice(0, 500);
    const ids = git(root, ["hash-object", "--", ...batch.map(([path]) => path)]).split("\n");
    for (const [index, [path, mode, stats]] of batch.entries())
      listing.set(path, `${mode} ${cache.set((0, import_node_path8.join)(root, path), stats, ids[index])}`);
  }
  return listing;
}
function looseListing(root, cache, folder = "", listing = /* @__PURE__ */ new Map()) {
  for (const name2 of (0, import_node_fs9.readdirSync)((0, import_node_path8.join)(root, folder))) {
    const [path, file] = [folder + name2, (0, import_node_path8.join)(root, folder, name2)];
    const stats = (0, import_node_fs9.lstatSync)(file);
    if (stats.isDirectory()) {
      const skipped = [storeName, ".git", "node_modules", "__pycache__", ".venv"].includes(name2) || isRepository(file);
      if (!skipped) looseListing(root, cache, `${path}/`, listing);
    } else if (stats.isSymbolicLink()) listing.set(path, digest((0, import_node_fs9.readlinkSync)(file)));
    else if (stats.isFile())
      listing.set(
        path,
        `${stats.mode & 64} ${stats.size > maxBytes ? `${stats.size} ${stats.mtimeMs}` : cache.get(file, stats) ?? cache.set(file, stats, digest((0, import_node_fs9.readFileSync)(file)))}`
      );
    if (listing.size > maxLooseFiles)
      throw new UsageError(
        `This folder has over ${maxLooseFiles} files and no git to say which matter. Run git init, with a .gitignore.`
      );
  }
  return listing;
}
function rowsOf2(listing) {
  return [...listing].map(([path, content]) => `${path}\0${content}`).sort();
}
function idOf(listing) {
  return digest(rowsOf2(listing).join("\0"));
}
var nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);
function isProse(path) {
  return /^(?:.*\.(?:md|markdown|rst|adoc)|(?:README|LICEN[CS]E|CHANGELOG|NOTICE|AUTHORS)(?:\.txt)?)$/.test(
    nameOf(path)
  );
}
var settingsName = /^(?:\.(?:editorconfig|git(?:ignore|attributes|keep)|mailmap|nvmrc|(?:prettier|docker|eslint|npm)ignore|prettierrc[.\w]*|markdownlint[.\w]*)|CODEOWNERS|dependabot\.ya?ml|renovate\.json|package-lock\.json|pnpm-lock\.yaml|(?:yarn|bun|uv|poetry|Cargo)\.lock)$/;
var settingsFolder = /(?:^|\/)\.(?:vscode|idea|zed)\/|^\.(?:claude|codex)\/(?:settings[.\w]*\.json|config\.toml)$/;
function isCode(path) {
  return !isProse(path) && !settingsName.test(nameOf(path)) && !settingsFolder.test(path);
}
var itemOf = (path, content = "") => `${checksum(content)} ${path}`;
function indexedItems(root) {
  const rows = gitRecords(root, ["ls-files", "-s"]);
  return rows.map((row) => itemOf(row.slice(row.indexOf("	") + 1), row.slice(0, row.indexOf("	") - 2)));
}
function fingerprint({ root, on: on2 }) {
  const dirty = /* @__PURE__ */ new Set();
  const inGit = isRepository(root);
  const cache = openHashCache(root, inGit ? "git" : "loose");
  const listing = inGit ? gitListing(root, dirty, cache) : looseListing(root, cache);
  if (on2) cache.save();
  const rows = rowsOf2(listing);
  const named2 = [...inGit ? dirty : listing.keys()].slice(0, maxNamed);
  return {
    id: digest(`${root} ${digest(rows.join("\0"))}`),
    code: digest(root + rows.filter((row) => isCode(row.slice(0, row.indexOf("\0")))).join("\0")),
    dirty: named2.map((path) => itemOf(path, listing.get(path)))
  };
}
var pathOf = (item) => item.slice(item.indexOf(" ") + 1);
function changedPaths(before, after) {
  const only = (a = [], b = []) => a.filter((item) => !b.includes(item));
  return [...new Set([...only(after.dirty, before?.dirty), ...only(before?.dirty, after.dirty)].map(pathOf))];
}

// src/stepwise/workflow/store/journal.ts
var import_node_fs10 = require("node:fs");
var import_node_path9 = require("node:path");

// src/stepwise/workflow/events.ts
var journalVersion = 1;
var grades = ["light", "standard", "heavy"];
var behaviourKinds = ["test", "build", "runtime", "review", "observation"];
var evidenceKinds = [...behaviourKinds, "security", "research", "receipt", "handoff"];
function entriesOf(entries, type) {
  return entries.filter((entry) => entry.type === type);
}
function heavier(a, b = a) {
  return grades.indexOf(b) > grades.indexOf(a) ? b : a;
}

// src/stepwise/workflow/store/journal.ts
function taskFile(project, id2, name2 = "") {
  if (!/^[\w-]+$/.test(id2)) throw new UsageError(`"${id2}" is not a task's id.`);
  return (0, import_node_path9.join)(project.store, "tasks", id2, name2);
}
function journalOf(project, id2) {
  return taskFile(project, id2, "journal.jsonl");
}
function newTaskId(seed = `${process.pid} ${performance.timeOrigin}`) {
  return `${(/* @__PURE__ */ new Date()).toISOString().slice(0, 10)}-${digest(seed, 8)}`;
}
function taskIds(project) {
  const folder = (0, import_node_path9.join)(project.store, "tasks");
  return ((0, import_node_fs10.existsSync)(folder) ? (0, import_node_fs10.readdirSync)(folder) : []).filter((id2) => /^[\w-]+$/.test(id2) && (0, import_node_fs10.existsSync)(journalOf(project, id2))).map((id2) => ({ id: id2, changed: (0, import_node_fs10.statSync)(journalOf(project, id2)).mtimeMs })).sort((a, b) => b.changed - a.changed).map(({ id: id2 }) => id2);
}
function append(project, id2, event) {
  const entry = { at: (/* @__PURE__ */ new Date()).toISOString(), ...event };
  appendRecord(journalOf(project, id2), entry);
  return entry;
}
function startJournal(project, id2, opening) {
  privateFolder(project.root, storeName);
  (0, import_node_fs10.mkdirSync)(taskFile(project, id2), { recursive: true });
  append(project, id2, { type: "open", version: journalVersion, workspace: workspaceOf(project), ...opening });
}
function isEntry(value2) {
  return isObject(value2) && typeof value2.type === "string" && typeof value2.at === "string";
}
function parseJournal(bytes) {
  const lines2 = bytes.toString().split("\n").filter((line) => line.trim());
  const entries = lines2.map(parseJson).filter(isEntry);
  if (entries.some((entry) => entry.type === "open" && entry.version > journalVersion))
    throw new UsageError("This journal was written by a newer stepwise. Upgrade to read it.");
  return { entries, torn: lines2.length - entries.length };
}
function readJournal(project, id2) {
  const file = journalOf(project, id2);
  if (!(0, import_node_fs10.existsSync)(file)) throw new UsageError(`There is no task ${id2} in this project.`);
  return parseJournal(bytesFrom(file, 0)).entries;
}

// src/stepwise/workflow/store/task.ts
var import_node_fs11 = require("node:fs");

// src/stepwise/workflow/state.ts
function emptyState() {
  const flags = {
    committed: false,
    gated: false,
    edited: false,
    idle: true,
    compacted: false,
    briefed: false,
    ungatedEdits: false
  };
  return {
    revision: 0,
    torn: 0,
    origin: "ambient",
    goal: "",
    grade: "light",
    reasons: [],
    generation: 0,
    evidence: [],
    streaks: [],
    blocked: {},
    ...flags
  };
}
function checkKey(command = "", folder = "") {
  return `${folder && `cd ${folder} && `}${command.replace(/^(?:ba)?sh -c |["'\\]/g, "").replace(/\s+/g, " ").trim()}`;
}
function speaksOfBehaviour({ kind }) {
  return behaviourKinds.includes(kind);
}
function isBehaviourRun(evidence) {
  return evidence.how === "ran" && speaksOfBehaviour(evidence);
}
function isCheckRun(evidence) {
  return evidence.how === "ran" && (speaksOfBehaviour(evidence) || evidence.kind === "security");
}
function isHeld({ gated, bypass: bypass2 }) {
  return gated && !bypass2;
}
function failuresOf({ streaks }, check2) {
  return streaks.find((item) => item.check === check2)?.count ?? 0;
}
function failureStreak({ streaks }) {
  return Math.max(0, ...streaks.map(({ count }) => count));
}
function takeGoal(state, { origin, goal, grade, skill: skill2, reasons = [], gated = false }) {
  Object.assign(state, { origin, goal: goal.slice(0, 500), skill: skill2, reasons, committed: origin === "command" });
  state.grade = heavier(state.grade, grade);
  state.gated ||= gated;
}
function seeTree(state, tree) {
  if (state.tree && state.tree.id !== tree.id && !state.edited) state.generation++;
  state.edited = false;
  state.tree = tree;
}
function countResult(state, check2, passed2, verified) {
  const before = state.streaks.find((item) => item.check === check2);
  state.streaks = state.streaks.filter((item) => item !== before && (item.verified || !(passed2 && verified))).slice(-20);
  if (!passed2) state.streaks.push({ check: check2, count: (before?.count ?? 0) + 1, verified });
}
function markTree(state, tree, at, moment) {
  const kept = Object.entries(state.codes ?? {}).filter(
    ([id2], index, all) => id2 === state.baseline || index >= all.length - 20
  );
  state.codes = { ...Object.fromEntries(kept), [tree.id]: tree.code };
  const atBaseline = state.baseline === tree.id;
  if (moment === "open") state.turn = { code: atBaseline ? tree.code : void 0 };
  if (moment === "start") {
    state.turn = { code: tree.code, dirty: tree.dirty, startedAt: at };
    state.turnStarts = [...state.turnStarts ?? [], tree.code ?? ""].slice(-20);
  }
  if (moment === "open" || moment === "start" && atBaseline) state.began = { at, dirty: atBaseline ? tree.dirty : [] };
}
function beganThisTurn({ began, turn }) {
  return !!began && began.at === (turn?.movedAt ?? turn?.startedAt);
}
function takeMove(state, at) {
  const { began, turn } = state;
  if (turn?.mayHaveWritten || turn?.edited?.some(isCode)) {
    turn.mayHaveSetAside = true;
    return;
  }
  if (began && beganThisTurn(state)) began.at = at;
  state.turn = { ...turn, movedAt: at, hasStored: false };
}
function seeNothingWritten({ turn, codes }, tree = "") {
  if (turn?.mayHaveWritten && !turn.mayHaveSetAside && turn.code && turn.code === codes?.[tree])
    turn.mayHaveWritten = false;
}
function takeEvidence(state, { type: _type, output: _output, ...proof }) {
  state.evidence.push({ ...proof, detail: proof.detail.slice(0, 300), generation: state.generation });
  if (state.turn)
    state.turn.unheard = proof.empty ? { command: proof.command ?? "", folder: proof.folder ?? "", why: "empty" } : void 0;
  state.background = state.background?.filter(({ commands: commands2 }) => !commands2.includes(proof.command ?? ""));
  if (!isCheckRun(proof) || proof.seen) return;
  countResult(state, checkKey(proof.command, proof.folder), proof.result === "pass", true);
  if (proof.replaces && proof.result === "pass") countResult(state, proof.replaces, true, true);
}
function apply(state, entry) {
  switch (entry.type) {
    case "open":
      if (state.workspace) return;
      takeGoal(state, entry);
      Object.assign(state, { workspace: entry.workspace, session: entry.session, tree: entry.tree });
      state.baseline = entry.baseline ?? entry.tree?.id;
      state.idle = state.baseline === entry.tree?.id;
      if (entry.tree) markTree(state, entry.tree, entry.at, "open");
      break;
    case "goal":
      takeGoal(state, entry);
      break;
    case "adopt":
      state.session ??= entry.session;
      break;
    case "skill":
      Object.assign(state, { skill: entry.skill, reasons: [entry.reason], committed: true });
      break;
    case "grade":
      state.grade = heavier(state.grade, entry.grade);
      state.gated = true;
      state.bypass = void 0;
      break;
    case "tree":
      seeTree(state, entry.tree);
      if (entry.turn === "start" && state.idle && state.origin === "ambient") state.baseline = entry.tree.id;
      markTree(state, entry.tree, entry.at, entry.turn);
      if (entry.turn) state.idle = entry.turn === "settled";
      if (entry.turn === "start") state.compacted = false;
      break;
    case "evidence":
      takeEvidence(state, entry);
      seeNothingWritten(state, entry.tree);
      break;
    case "edit":
      state.generation++;
      state.turn = { ...state.turn, edited: [.../* @__PURE__ */ new Set([...state.turn?.edited ?? [], ...entry.paths])].slice(-500) };
      Object.assign(state, { edited: true, idle: false, ungatedEdits: state.ungatedEdits || !!entry.ungated });
      break;
    case "command":
      state.idle = false;
      state.turn = {
        ...state.turn,
        mayHaveWritten: state.turn?.mayHaveWritten || !entry.writesNothing,
        hasStored: state.turn?.hasStored || entry.commits
      };
      if (entry.movesFiles) takeMove(state, entry.at);
      if (entry.result) countResult(state, checkKey(entry.command), entry.result === "pass", false);
      break;
    case "unheard":
      state.turn = { ...state.turn, unheard: { command: entry.command, folder: entry.folder, why: entry.why } };
      break;
    case "background":
      state.background = [...state.background ?? [], entry].slice(-10);
      break;
    case "start":
    case "compact":
      state.compacted = entry.type === "compact";
      break;
    case "brief":
      state.briefed ||= entry.complete;
      break;
    case "block":
      state.blocked[entry.gate] = entry.key;
      state.idle = false;
      break;
    case "spec":
      state.spec = entry.key;
      state.blocked.spec = void 0;
      break;
    case "report":
      state.reported = entry.key;
      break;
    case "bypass":
      Object.assign(state, { bypass: entry.reason, everBypassed: true });
      break;
    case "rating":
      state.rating = { rating: entry.rating, note: entry.note, rules: entry.rules };
      break;
    case "import":
      state.imported = entry;
      state.generation = entry.generation;
      break;
    case "close":
      state.closed ??= { outcome: entry.outcome, tree: entry.tree };
      break;
  }
  state.revision++;
  state.updatedAt = entry.at;
}

// src/stepwise/workflow/store/task.ts
var snapshotVersion = 5;
var snapshotEvery = 32e3;
var overlap = 200;
function fold(state, bytes) {
  const { entries, torn } = parseJournal(bytes);
  state.torn += torn;
  for (const entry of entries) {
    try {
      apply(state, entry);
    } catch {
      state.torn++;
    }
  }
}
function fromSnapshot(file, journal) {
  try {
    const { state, offset, seal } = JSON.parse((0, import_node_fs11.readFileSync)(file, "utf8"));
    const bytes = bytesFrom(journal, offset - overlap);
    return seal === sealOf(state, bytes.subarray(0, overlap)) ? { state, offset, rest: bytes.subarray(overlap) } : void 0;
  } catch {
    return void 0;
  }
}
function sealOf(state, end2) {
  return checksum(`${snapshotVersion} ${JSON.stringify(state)} ${end2.toString("hex")}`);
}
function pruned(state) {
  const last = new Map(
    state.evidence.map((proof) => [`${proof.kind} ${proof.result} ${checkKey(proof.command, proof.folder)}`, proof])
  );
  const kept = /* @__PURE__ */ new Set([...[...last.values()].slice(-60), ...state.evidence.slice(-30)]);
  return { ...state, evidence: state.evidence.filter((proof) => kept.has(proof)) };
}
function loadTask(project, id2) {
  const [journal, snapshot] = [journalOf(project, id2), taskFile(project, id2, "state.json")];
  if (!(0, import_node_fs11.existsSync)(journal)) return { project, id: id2, state: emptyState() };
  const { state, offset, rest } = fromSnapshot(snapshot, journal) ?? {
    state: emptyState(),
    offset: 0,
    rest: bytesFrom(journal, 0)
  };
  fold(state, rest);
  if (rest.length > snapshotEvery && rest.at(-1) === 10) {
    const kept = pruned(state);
    writeData(snapshot, { state: kept, offset: offset + rest.length, seal: sealOf(kept, rest.subarray(-overlap)) });
  }
  return { project, id: id2, state };
}
function wholeTask(project, id2) {
  const state = emptyState();
  fold(state, bytesFrom(journalOf(project, id2), 0));
  return { project, id: id2, state };
}
function note({ project, id: id2, state }, event) {
  apply(state, append(project, id2, event));
}
function noteTree(task2, tree, turn) {
  if (turn || task2.state.edited || task2.state.tree?.id !== tree.id) note(task2, { type: "tree", tree, turn });
}

// src/stepwise/workflow/store/sessions.ts
function sessionFile(project, session, part) {
  const name2 = session ? `s-${/^[\w-]{1,80}$/.test(session) ? session : digest(session)}` : "terminal";
  return (0, import_node_path10.join)(project.store, "sessions", `${name2}.${part}.json`);
}
function bind(task2, session) {
  writeData(sessionFile(task2.project, session, "task"), { version: 1, task: task2.id });
  return task2;
}
function* recentTasks(project, limit) {
  for (const id2 of taskIds(project).slice(0, limit)) {
    const task2 = loadTask(project, id2);
    if (task2.state.workspace && task2.state.origin !== "ladder") yield task2;
  }
}
function findTask(project, wanted, limit) {
  for (const task2 of recentTasks(project, limit)) if (wanted(task2)) return task2;
  return void 0;
}
function boundTask(project, session) {
  const file = sessionFile(project, session, "task");
  if (!(0, import_node_fs12.existsSync)(file)) return void 0;
  const id2 = textAt(parseJson((0, import_node_fs12.readFileSync)(file, "utf8")), "task")?.match(/^[\w-]+$/)?.[0];
  if (id2) {
    const task2 = loadTask(project, id2);
    return task2.state.workspace || task2.state.torn > 0 ? task2 : void 0;
  }
  setAside(file);
  const found2 = findTask(project, ({ state }) => state.session === session);
  return found2 && bind(found2, session);
}
function isWork(task2) {
  return !!task2 && !task2.state.closed && task2.state.origin !== "ambient";
}
function sessionTask(project, session) {
  const own = boundTask(project, session);
  if (isWork(own)) return own;
  if (!session) return findTask(project, () => true);
  const offered = boundTask(project);
  if (!isWork(offered) || offered.state.session) return own;
  note(offered, { type: "adopt", session });
  return bind(offered, session);
}
function openTask(project, opening, id2 = newTaskId()) {
  startJournal(project, id2, opening);
  return bind(loadTask(project, id2), opening.session);
}
function activeTask(project, session, last = sessionTask(project, session), midTurn = true, tree = () => fingerprint(project)) {
  if (last && !last.state.closed) return last;
  const id2 = newTaskId(`${session} ${last?.id}`);
  const known2 = loadTask(project, id2);
  if (known2.state.closed) return activeTask(project, session, known2, midTurn, tree);
  if (known2.state.workspace) return bind(known2, session);
  const earlier = () => last?.state.closed?.tree ?? (taskIds(project).length === 0 ? project.tree : void 0);
  const opening = {
    origin: "ambient",
    goal: "",
    session,
    tree: tree(),
    baseline: midTurn ? earlier() : void 0
  };
  return openTask(project, opening, id2);
}

// src/stepwise/workflow/records/recording.ts
function known(project, session) {
  try {
    return { ...JSON.parse((0, import_node_fs13.readFileSync)(sessionFile(project, session, "model"), "utf8")) };
  } catch {
    return {};
  }
}
function stateFor({ record, models }, model) {
  if (!record) return "off";
  if (models.length === 0) return "on";
  if (!model) return "unknown";
  return models.some((word2) => model.toLowerCase().includes(word2)) ? "on" : "excluded";
}
function recordingState(project, session) {
  const { model } = known(project, session);
  return { recording: stateFor(project, model), model };
}

// src/stepwise/workflow/spec/proportion.ts
var plansFolder = "docs/plans/";
var editingRoles = ["implementer", "worker"];

// src/stepwise/workflow/spec/spec-gate.ts
var import_node_fs16 = require("node:fs");
var import_node_path13 = require("node:path");

// src/stepwise/workflow/libraries/yaml.ts
var parseYaml = (...args) => require("./yaml.cjs").parseYaml(...args);

// src/stepwise/workflow/check-line.ts
var import_node_path11 = require("node:path");

// src/stepwise/workflow/libraries/shell.ts
var plainWords = (...args) => require("./shell.cjs").plainWords(...args);
var shellSteps = (...args) => require("./shell.cjs").shellSteps(...args);

// src/stepwise/workflow/check-line.ts
var runners = /^(?:vitest|jest|mocha|pytest|tox|rspec|phpunit|tsc|eslint|biome|ruff|mypy|ctest|make|mvn|gradlew?|bats)$/;
var checkWord = /(?:^|[^a-z])(?:tests?|unittest|spec|check|build|lint|typecheck|verify|clippy|vet)(?:[^a-z]|$)/;
var launchers = /^(?:p?npm|npx|yarn|bunx?|deno|node|tsx|python[\d.]*|uvx?|poetry|go|cargo|dotnet|swift|mix|bundle|rake|ruby|php|composer|just|bazel|(?:ba|z)?sh)$/;
var otherWork = /^(?:i|install|uninstall|add|remove|init|new|create|view|info|ls|list|clean|format|fmt|-e|-c|-h|--help|--version|--init|--dry-run|--collect-only|--list\w*|--if-present)$/;
var idlers = /^(?:|true|:|echo|printf|cd|pwd|ls|date|sleep|export|set|wait|kill|rm|mkdir|touch|cat|tee|head|tail|sed|awk|sort|uniq|cut|tr|wc|less|more|nl|column)$/;
function stepsIn(line) {
  const words = line.split(" ");
  const isPlain = [launchers, runners].some((names) => names.test(words[0] ?? "")) && words.every((word2) => /^[\w./:-]+$/.test(word2) && !word2.endsWith("sh"));
  return isPlain ? [{ source: line, words, writes: false, decides: true }] : shellSteps(line);
}
function ownWords({ words }) {
  const start4 = words.findIndex((word2) => !/^(?:env|timeout|time|nice|command|exec|\d+[smh]?|\w+=.*)$/.test(word2));
  return start4 < 0 ? [] : words.slice(start4);
}
function isIdle(step) {
  const [program = "", first2 = ""] = ownWords(step);
  if (program === "exit") return first2 === "0";
  if (program === "git") return first2 === "status" || first2 === "log";
  return idlers.test((0, import_node_path11.basename)(program)) && !(program === "awk" && step.source.includes("exit"));
}
function isCheck(step) {
  const [path = "", ...given] = ownWords(step);
  const program = (0, import_node_path11.basename)(path);
  const lead = given.slice(0, 3);
  const launched = launchers.test(program);
  const refused2 = lead.some((word2) => otherWork.test(word2) && (launched || !/^-[ce]$/.test(word2)));
  if (refused2 || program === "test") return false;
  if (!launched) return runners.test(program) || checkWord.test(program);
  return lead.some((word2) => runners.test((0, import_node_path11.basename)(word2)) || checkWord.test(word2));
}
function asserts({ words, source }) {
  return /^(?:test|\[|TestCommand|diff|cmp)$/.test(words[0] ?? "") || /^grep .*-[a-zA-Z]*q/.test(source);
}
function hiddenExit(line) {
  const steps = stepsIn(line);
  const decider = steps.findLastIndex((step) => step.decides && !isIdle(step));
  return steps.find((step, index) => {
    if (step.decides || isIdle(step)) return false;
    return isCheck(step) ? !step.overruledBy?.some(asserts) : index > decider;
  })?.source;
}
function cannotFail(line) {
  return !stepsIn(line).some((step) => step.decides && !isIdle(step));
}
function programsIn(line) {
  const entered = [];
  return stepsIn(line).flatMap((step) => {
    if (step.words[0] === "cd") entered.push(step.words[1] ?? "~");
    const words = ownWords(step);
    const isLaunched = /^(?:npx|bunx|uvx)$/.test(words[0] ?? "") || /^(?:uv|poetry) run$/.test(words.slice(0, 2).join(" "));
    if (isIdle(step)) return [];
    if (isLaunched) return { words: words.filter((word2, index) => index > 0 && word2 !== "run"), entered: [...entered] };
    const at = words.findIndex((word2) => /^(?:--prefix|--cwd|--dir|-C)$/.test(word2));
    return at < 0 ? { words, entered: [...entered] } : { words: words.toSpliced(at, 2), entered: [...entered, words[at + 1] ?? "."] };
  });
}

// src/stepwise/workflow/spec/gaps.ts
var standard = {
  reading: "what the goal means, in your own words",
  context: [{ path: "a file that you read", why: "why it matters" }],
  observations: ["something that you found"],
  decisions: [{ decision: "what you will do", rejected: [{ option: "an alternative", why: "why not" }] }],
  criteria: [{ criterion: "what must be true", check: "a command that shows it" }]
};
var heavy = {
  risks: [{ risk: "what could go wrong", mitigation: "what guards against it" }],
  rollback: "how to undo the change"
};
var specSections = Object.keys({ ...standard, ...heavy });
function isRealCheck(command) {
  return !isPlaceholder(command) && !hiddenExit(command) && !/^(?:true|exit 0|(?:echo|printf)\b[^|&;]*)$/.test(command.trim());
}
function isBlank(value2) {
  return typeof value2 === "object" && value2 !== null ? Object.values(value2).every(isBlank) : !value2;
}
function outline(shape) {
  if (typeof shape === "string") return shape;
  return Array.isArray(shape) ? `a list, each item ${outline(shape[0])}` : `with ${Object.keys(shape).join(" and ")}`;
}
function gapsIn(value2, shape, place) {
  if (isBlank(value2)) return [`${place} is missing: ${outline(shape)}.`];
  if (Array.isArray(shape)) {
    if (!Array.isArray(value2)) return [`${place} has to be ${outline(shape)}.`];
    return value2.flatMap((item, index) => isBlank(item) ? [] : gapsIn(item, shape[0], `${place}[${index + 1}]`));
  }
  if (typeof shape !== "string") {
    if (!isObject(value2)) return [`${place} has to be an item ${outline(shape)}.`];
    return Object.entries(shape).flatMap(([key, inner]) => gapsIn(value2[key], inner, `${place}.${key}`));
  }
  if (typeof value2 !== "string") return [`${place} has to be one text. Put it in quotes if it holds ": ".`];
  if (place.endsWith(".path")) return [];
  if (place.endsWith(".check"))
    return isRealCheck(value2) ? [] : [`${place} checks nothing. Give a command that can fail.`];
  return isPlaceholder(value2) || /^\W*(?:none|nothing|unknown|ok|yes|no|\w)\W*$/i.test(value2) ? [`${place} is a placeholder. Say ${shape}.`] : [];
}
function specGaps(data2, grade) {
  const version2 = textAt(data2, "version");
  if (version2 && version2 !== "1") return [`version is ${version2}, and this stepwise reads version 1.`];
  return Object.entries({ ...standard, ...grade === "heavy" && heavy }).flatMap(
    ([key, shape]) => gapsIn(valueAt(data2, key), shape, key)
  );
}

// src/stepwise/workflow/spec/plan.ts
var import_node_fs14 = require("node:fs");
var import_node_path12 = require("node:path");
var planKey = "plan";
var minimumLines = 3;
function followsPlan({ spec }) {
  return spec === planKey;
}
function adoptPlan(task2, name2) {
  note(task2, { type: "spec", key: planKey, text: `Follow ${name2}` });
}
function isPlan({ project }, path) {
  if (!path.startsWith(plansFolder) || !path.endsWith(".md")) return false;
  const file = (0, import_node_path12.join)(project.root, path);
  if (!(0, import_node_fs14.statSync)(file, { throwIfNoEntry: false })?.isFile()) return false;
  const lines2 = (0, import_node_fs14.readFileSync)(file, "utf8").split("\n");
  return lines2.filter((line) => line.trim()).length >= minimumLines;
}
function findPlan(task2) {
  const { project, id: id2, state } = task2;
  if (!(0, import_node_fs14.existsSync)((0, import_node_path12.join)(project.root, plansFolder))) return void 0;
  const entries = readJournal(project, id2);
  const named2 = state.goal.match(new RegExp(`${plansFolder}\\S+\\.md`, "g")) ?? [];
  const edited = entriesOf(entries, "edit").flatMap(({ paths }) => paths);
  const known2 = [...edited, ...named2].findLast((path) => isPlan(task2, path));
  if (known2) return known2;
  const now = fingerprint(project);
  const uncommitted = changedPaths(void 0, now);
  const changed = changedPaths(entriesOf(entries, "open")[0]?.tree, now);
  return changed.find((path) => uncommitted.includes(path) && isPlan(task2, path));
}
function stalePlan(task2) {
  const plan = followsPlan(task2.state) ? findPlan(task2) : void 0;
  const isUnstarted = plan && /^status: *planned\s*$/m.test((0, import_node_fs14.readFileSync)((0, import_node_path12.join)(task2.project.root, plan), "utf8"));
  return isUnstarted ? `${plan} still has the status "planned".` : void 0;
}

// src/stepwise/workflow/spec/template.ts
var import_node_fs15 = require("node:fs");
function blankSpec(goal) {
  return `# Goal: ${JSON.stringify(goal.slice(0, 300)).replace(/[\u0085\u2028\u2029]/g, " ")}
# Put a value in quotes if it holds ": " or " #".
version: 1
reading: # What the goal means, in your own words
context: # Files that you have read. Add must_read: false to one that you only name
  - path:
    why:
observations: # What you found in them
  -
decisions:
  - decision:
    rejected:
      - option:
        why:
criteria:
  - criterion:
    check: # A command that exits 0 only if the criterion is met
# Heavy work also needs these:
risks:
  - risk:
    mitigation:
rollback:
`;
}
function scaffoldSpec(task2) {
  const file = specFile(task2);
  if (!(0, import_node_fs15.existsSync)(file)) writeText(file, blankSpec(task2.state.goal));
  return file;
}
function specFile({ project, id: id2 }) {
  return taskFile(project, id2, "task.yaml");
}

// src/stepwise/workflow/spec/spec-gate.ts
var maxBytes2 = 2e5;
function readSpecFile(file) {
  if (!(0, import_node_fs16.existsSync)(file)) return {};
  try {
    if ((0, import_node_fs16.statSync)(file).size > maxBytes2) return { problem: `it is larger than ${maxBytes2} bytes` };
    return parseYaml(readTextFile(file).replace(/\r\n?/g, "\n").replaceAll("\xA0", " "));
  } catch (error) {
    return { problem: messageOf(error) };
  }
}
function readSpec(task2) {
  return readSpecFile(specFile(task2));
}
function criterionChecks({ data: data2 }) {
  return [...new Set(listAt(data2, "criteria").map((item) => textAt(item, "check")?.trim() ?? ""))].filter(isRealCheck);
}
function unread({ project, id: id2 }, { data: data2 }) {
  if (listAt(data2, "context").length === 0) return [];
  const read3 = new Set(entriesOf(readJournal(project, id2), "read").flatMap(({ paths }) => paths));
  return listAt(data2, "context").flatMap((item) => {
    const written = textAt(item, "path")?.trim();
    if (!written || /^(?:false|no)$/i.test(textAt(item, "must_read") ?? "")) return [];
    const file = (0, import_node_path13.resolve)(project.root, written.replaceAll("\\", "/").replace(/:\d+(?:-\d+)?$/, ""));
    const path = (0, import_node_path13.relative)(project.root, file).replaceAll("\\", "/");
    if (read3.has(redact(path)) || path.startsWith("../")) return [];
    if (!(0, import_node_fs16.existsSync)(file)) return `context: ${written} does not exist. Correct the path, or add must_read: false.`;
    return (0, import_node_fs16.statSync)(file).isDirectory() ? `context: ${written} is a folder. Name a file, or add must_read: false.` : `context: ${written} has not been read in this task. Read it.`;
  });
}
function fileFindings(task2, spec) {
  const messages = spec.problem ? [`task.yaml cannot be read: ${spec.problem}.`] : [...specGaps(spec.data, task2.state.grade), ...unread(task2, spec)];
  return messages.map((message) => ({ gate: "spec", message }));
}
function specFindings(task2, spec) {
  const findings = followsPlan(task2.state) ? [] : fileFindings(task2, spec);
  return findings.length > 0 && findPlan(task2) ? [] : findings;
}
function passSpecGate(task2) {
  if (!isHeld(task2.state) || followsPlan(task2.state)) return [];
  const { grade, goal, spec: passed2 } = task2.state;
  const file = specFile(task2);
  const text2 = (0, import_node_fs16.existsSync)(file) && (0, import_node_fs16.statSync)(file).size <= maxBytes2 ? (0, import_node_fs16.readFileSync)(file, "utf8") : void 0;
  const key = checksum(`${grade} ${text2}`);
  if (key === passed2) return [];
  const spec = text2 === redact(blankSpec(goal)) ? {} : readSpec(task2);
  const findings = fileFindings(task2, spec);
  const plan = findings.length > 0 && findPlan(task2);
  if (plan) {
    adoptPlan(task2, plan);
    return [];
  }
  const decisions = listAt(spec.data, "decisions").map((item) => textAt(item, "decision"));
  const observations = listAt(spec.data, "observations").filter((item) => typeof item === "string" && item);
  const rejected = listAt(spec.data, "decisions").flatMap((item) => listAt(item, "rejected")).flatMap((item) => textAt(item, "option") ? `${textAt(item, "option")}: ${textAt(item, "why")}` : []);
  if (findings.length === 0)
    note(task2, { type: "spec", key, text: decisions.filter(Boolean).join("\n"), observations, rejected });
  return findings;
}

// src/stepwise/workflow/commands/command.ts
function lines(...parts) {
  return parts.flat().filter(Boolean).join("\n");
}
function required(words, what) {
  const text2 = words.join(" ").trim();
  if (!text2) throw new UsageError(`Give ${what}.`);
  return text2;
}
function onClaude({ host }, asked) {
  return host === "claude" || host === "unknown" && asked === "claude";
}
function inline({ host }, advice, more = {}) {
  const reason = `There is no model routing on this host. ${advice}`;
  const text2 = lines(reason, host === "unknown" && "From a terminal, add --host claude to see what Claude Code gets.");
  return { data: { action: "inline", reason, ...more }, text: text2 };
}

// src/stepwise/workflow/commands/brief.ts
var flagOf = (field) => `--${field === "userWords" ? "words" : field}`;
function refused(reason) {
  return { data: { action: "refused", reason }, text: reason, code: 1 };
}
function wordsIn(file) {
  try {
    return readTextFile(file).trim();
  } catch (error) {
    throw new UsageError(`${file} cannot be read: ${messageOf(error)}.`);
  }
}
var brief = (args, context) => {
  const text2 = { type: "string" };
  const { flags } = parseFlags(args, {
    role: text2,
    goal: text2,
    scope: text2,
    constraints: text2,
    done: text2,
    words: text2,
    "words-file": text2,
    model: text2,
    after: { ...text2, multiple: true },
    host: text2
  });
  const role = oneOf("--role", roleNamed(flags.role ?? "") ?? flags.role, roleNames);
  const userWords = flags["words-file"] ? wordsIn(flags["words-file"]) : flags.words;
  const fields2 = { goal: flags.goal, scope: flags.scope, constraints: flags.constraints, done: flags.done, userWords };
  const empty = emptyFields(fields2);
  if (empty.length > 0)
    return refused(`The brief is incomplete. Missing, or only a placeholder: ${empty.map(flagOf).join(", ")}.`);
  const author = role === "reviewer" && namedAuthor(fields2);
  if (author)
    return refused(
      `A reviewer is not told who wrote the work. Take "${author.words}" out of ${flagOf(author.field)}, or put it in backticks if it is code.`
    );
  const task2 = context.project.on ? activeTask(context.project, context.session) : void 0;
  const recording = recordingState(context.project, context.session ?? task2?.state.session).recording === "on";
  if (task2 && recording && editingRoles.includes(role) && passSpecGate(task2).length > 0)
    return refused(`The ${role}'s edits would be denied. Complete ${shownPath(context, scaffoldSpec(task2))} first.`);
  const prompt = renderBrief(fields2);
  if (task2) note(task2, { type: "brief", complete: true });
  if (!onClaude(context, flags.host)) {
    const answer3 = inline(context, "Give this brief to a subagent if there are any, or work from it yourself.", {
      prompt
    });
    return { ...answer3, text: `${answer3.text}

${prompt}` };
  }
  const { roles, warnings, standDown } = readRoster(context.cwd, context.env);
  const seat = roles.find((item) => item.role === role);
  const answer2 = (data2, first2) => ({
    data: { ...data2, prompt, warnings },
    text: `${lines(
      warnings.map((warning) => `warning: ${warning}`),
      first2
    )}

${prompt}`
  });
  if (seat.tool)
    return answer2(
      { action: "external", tool: seat.tool, effort: seat.effort },
      `Give this brief to ${seat.tool}${seat.effort ? `, at ${seat.effort} effort` : ""}:`
    );
  if (standDown) return answer2({ action: "inline" }, "This session runs on the cheapest model, so do the work yourself.");
  const policy = {
    kind: "role",
    model: oneOf("--model", flags.model ?? familyOf(seat.model), aliases),
    effort: seat.effort
  };
  const attempts = [];
  let step = nextStep(policy, []);
  for (const outcome of flags.after ?? []) {
    if (step.action !== "dispatch") break;
    attempts.push({ model: step.model, outcome: oneOf("--after", outcome, ["transient", "refusal", "failed"]) });
    step = nextStep(policy, attempts);
  }
  if (step.action !== "dispatch") return { data: step, text: step.reason };
  const type = `stepwise:${seat.agent}`;
  return answer2(
    { ...step, subagent_type: type },
    `${step.reason} Call Agent with subagent_type ${type}, model ${step.model}, effort ${step.effort}, and this prompt:`
  );
};

// src/stepwise/workflow/commands/doctor.ts
var import_node_fs20 = require("node:fs");
var import_node_path18 = require("node:path");

// src/stepwise/workflow/hooks/adapters.ts
var import_node_fs17 = require("node:fs");
var import_node_path14 = require("node:path");

// src/stepwise/workflow/hooks/change.ts
var fields = {
  whole: ["content", "file_text", "CodeContent"],
  before: ["old_string", "old_str", "TargetContent"],
  after: ["new_string", "new_str", "new_source", "ReplacementContent"],
  parts: ["edits", "ReplacementChunks"]
};
function changeOf(input, patch) {
  const whole = fields.whole.map((key) => textAt(input, key)).find((text2) => text2 !== void 0);
  if (whole !== void 0) return { after: whole };
  const parts = [input, ...fields.parts.flatMap((key) => listAt(input, key))];
  const side = (keys, sign) => {
    const replaced = parts.flatMap((part) => keys.map((key) => textAt(part, key) ?? ""));
    const patched = patch.split("\n").flatMap((line) => line.startsWith(sign) ? line.slice(1) : []);
    return [...replaced, ...patched].join("\n");
  };
  return { before: side(fields.before, "-"), after: side(fields.after, "+") };
}

// src/stepwise/workflow/hooks/tool-calls.ts
function first(input, ...keys) {
  return keys.map((key) => textAt(input, key)).find((value2) => value2 !== void 0);
}
function readTool(kind, input, response) {
  const path = first(input, "file_path", "notebook_path", "absolute_path", "TargetFile", "AbsolutePath", "path");
  const command = typeof input === "string" ? input : first(input, "command", "cmd", "CommandLine", "patch", "input") ?? "";
  switch (kind) {
    case "edit":
    case "read": {
      const patched = [...command.matchAll(/^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm)];
      return {
        kind,
        paths: path ? [path] : patched.map((match) => match[1].trim()),
        change: changeOf(input, command)
      };
    }
    case "shell": {
      const parts = ["stdout", "stderr", "llmContent", "text_result_for_llm"].map((key) => textAt(response, key));
      return { kind, command, output: typeof response === "string" ? response : parts.filter(Boolean).join("\n") };
    }
    case "delegate":
      return {
        kind,
        text: first(input, "prompt", "message", "Prompt") ?? "",
        agent: first(input, "subagent_type", "agent_type")
      };
    case "search":
      return { kind, text: first(input, "pattern", "query", "url", "prompt", "Query", "Pattern") ?? "", path };
    case "plan":
      return { kind, text: first(response, "plan") ?? first(input, "plan") ?? "" };
    case "todos": {
      const items = [...listAt(input, "todos"), ...listAt(input, "plan"), input];
      const names = items.map((item) => [
        first(item, "content", "step", "subject", "description"),
        textAt(item, "status")
      ]);
      return {
        kind,
        text: names.flatMap(([name2, status2]) => name2 ? `${name2}${status2 ? ` (${status2})` : ""}` : []).join("\n")
      };
    }
    default:
      return void 0;
  }
}
function kinds(table) {
  return Object.fromEntries(
    Object.entries(table).flatMap(([kind, names]) => names.split(" ").map((name2) => [name2, kind]))
  );
}

// src/stepwise/workflow/hooks/adapters.ts
function readCommon(payload, { tools }, text2) {
  const response = valueAt(payload, "tool_response") ?? valueAt(payload, "tool_result") ?? valueAt(payload, "error");
  return {
    session: textAt(payload, "session_id") ?? "",
    cwd: textAt(payload, "cwd") ?? ".",
    model: textAt(payload, "agent_id") ? void 0 : textAt(payload, "model"),
    transcript: textAt(payload, "transcript_path"),
    planning: textAt(payload, "permission_mode") === "plan",
    text: text2,
    tool: readTool(tools[textAt(payload, "tool_name") ?? ""], valueAt(payload, "tool_input"), response),
    mayNotBlock: valueAt(payload, "stop_hook_active") === true || listAt(payload, "background_tasks").some((task2) => textAt(task2, "type")?.includes("agent"))
  };
}
function writeCommon({ context, notice }, hookEventName, decision) {
  const answer2 = {
    ...context && { hookSpecificOutput: { hookEventName, additionalContext: context } },
    ...decision,
    ...notice && { systemMessage: notice }
  };
  return Object.keys(answer2).length > 0 ? answer2 : void 0;
}
var sharedEvents = {
  SessionStart: "start",
  PreCompact: "compact",
  UserPromptSubmit: "prompt",
  PreToolUse: "before",
  PostToolUse: "after",
  Stop: "stop"
};
function failedOnCodex(payload) {
  const [transcript, call] = [textAt(payload, "transcript_path"), textAt(payload, "tool_use_id")];
  if (!transcript || !call || textAt(payload, "tool_name") !== "Bash" || !(0, import_node_fs17.existsSync)(transcript)) return void 0;
  const items = rowsOf(transcript, 2 ** 18).map((row) => valueAt(row, "payload", "item"));
  const code2 = valueAt(
    items.findLast((item) => textAt(item, "id") === call),
    "exit_code"
  );
  return typeof code2 === "number" ? code2 !== 0 : void 0;
}
function failedOnClaude(payload, eventName) {
  if (eventName === "PostToolUseFailure") return true;
  if (textAt(payload, "tool_response") !== void 0) return failedOnCodex(payload);
  const doubts = ["backgroundTaskId", "interrupted", "returnCodeInterpretation"];
  const inDoubt = doubts.some((key) => valueAt(payload, "tool_response", key));
  return inDoubt || valueAt(payload, "tool_input", "run_in_background") ? void 0 : false;
}
var claude = {
  events: { ...sharedEvents, PostToolUseFailure: "after" },
  tools: kinds({
    edit: "Edit Write MultiEdit NotebookEdit apply_patch",
    shell: "Bash PowerShell",
    read: "Read",
    search: "Grep Glob WebSearch WebFetch",
    delegate: "Agent Task spawn_agent collaborationspawn_agent",
    plan: "ExitPlanMode",
    todos: "TodoWrite TaskCreate update_plan"
  }),
  read: (payload, name2) => ({
    ...readCommon(payload, claude, first(payload, "last_assistant_message", "prompt", "source", "trigger")),
    failed: failedOnClaude(payload, name2),
    backgroundCall: valueAt(payload, "tool_response", "backgroundTaskId") ? textAt(payload, "tool_use_id") : void 0,
    isWaiting: listAt(payload, "background_tasks").length > 0
  }),
  write(reaction, name2) {
    const reason = reaction.block;
    const denial = {
      hookSpecificOutput: { hookEventName: name2, permissionDecision: "deny", permissionDecisionReason: reason }
    };
    return writeCommon(
      reaction,
      name2,
      reason ? name2 === "PreToolUse" ? denial : { decision: "block", reason } : void 0
    );
  }
};
function failedOnCopilot(payload, eventName) {
  if (eventName === "PostToolUseFailure") return true;
  if (claude.tools[textAt(payload, "tool_name") ?? ""] !== "shell") return false;
  const code2 = /with exit code (-?\d+)>\s*$/.exec(textAt(payload, "tool_result", "text_result_for_llm") ?? "")?.[1];
  return code2 === void 0 ? void 0 : code2 !== "0";
}
var copilot = {
  events: claude.events,
  tools: claude.tools,
  // A subagent has a session id, a prompt and a stop of its own. Its tool calls are the parent session's work.
  ignores: (payload, moment) => !!textAt(payload, "parent_agent_id") && moment !== "before" && moment !== "after",
  read: (payload, name2) => ({
    ...readCommon(payload, copilot, first(payload, "prompt", "source", "trigger")),
    session: first(payload, "parent_agent_id", "session_id") ?? "",
    failed: failedOnCopilot(payload, name2)
  }),
  write({ block, context, notice }, name2) {
    const answer2 = { ...claude.write({ block }, name2), additionalContext: context || void 0 };
    if (notice) return [{ type: "progress", message: notice }, answer2];
    return block || context ? answer2 : void 0;
  }
};
var qwen = {
  events: claude.events,
  tools: {},
  // The prompt event also fires after every tool result, with no text.
  ignores: (payload, moment) => moment === "prompt" && !textAt(payload, "prompt"),
  read: (payload) => readCommon(payload, qwen, first(payload, "last_assistant_message", "submitted_prompt", "prompt", "source")),
  write: claude.write
};
function failedOnGemini(payload) {
  const output = textAt(payload, "tool_response", "llmContent") ?? "";
  if (valueAt(payload, "tool_response", "error")) return true;
  if (textAt(payload, "tool_name") !== "run_shell_command") return false;
  if (/^(?:Exit Code: -?[1-9]|Signal: \w)/m.test(output)) return true;
  return /^Output: /m.test(output) && !valueAt(payload, "tool_input", "is_background") ? false : void 0;
}
var hookContext = /^(?:\s*<hook_context>.*?<\/hook_context>\s*)+/s;
var gemini = {
  events: {
    SessionStart: "start",
    PreCompress: "compact",
    BeforeAgent: "prompt",
    BeforeTool: "before",
    AfterTool: "after",
    AfterAgent: "stop"
  },
  tools: kinds({
    edit: "write_file replace",
    shell: "run_shell_command",
    read: "read_file",
    search: "glob grep_search search_file_content google_web_search web_fetch",
    delegate: "invoke_agent",
    todos: "write_todos"
  }),
  // With the trigger "auto" it fires before every request, whether or not anything is compressed.
  ignores: (payload, moment) => moment === "compact" && textAt(payload, "trigger") !== "manual",
  read: (payload) => ({
    ...readCommon(
      payload,
      gemini,
      first(payload, "prompt_response", "prompt", "source", "trigger")?.replace(hookContext, "")
    ),
    failed: failedOnGemini(payload)
  }),
  write: (reaction, name2) => writeCommon(reaction, name2, reaction.block ? { decision: "deny", reason: reaction.block } : void 0)
};
function folderOnAntigravity(payload) {
  const args = valueAt(payload, "toolCall", "args");
  const file = first(args, "TargetFile", "AbsolutePath");
  return textAt(payload, "workspacePaths", 0) ?? textAt(args, "Cwd") ?? (file && (0, import_node_path14.isAbsolute)(file) ? (0, import_node_path14.dirname)(file) : void 0);
}
var antigravity = {
  events: { SessionStart: "start", PreToolUse: "before", PostToolUse: "after", Stop: "stop" },
  tools: kinds({
    edit: "write_to_file replace_file_content multi_replace_file_content",
    shell: "run_command",
    read: "view_file",
    search: "grep_search find_by_name",
    delegate: "invoke_subagent"
  }),
  ignores: (payload) => !(0, import_node_fs17.existsSync)(folderOnAntigravity(payload) ?? ""),
  read: (payload) => ({
    session: textAt(payload, "conversationId") ?? "",
    cwd: folderOnAntigravity(payload) ?? ".",
    model: textAt(payload, "modelName"),
    tool: readTool(antigravity.tools[textAt(payload, "toolCall", "name") ?? ""], valueAt(payload, "toolCall", "args")),
    // Nothing says that a command without an error has ended with 0.
    failed: valueAt(payload, "error") ? true : void 0,
    // Only a turn that the model ended by itself may be continued.
    mayNotBlock: valueAt(payload, "fullyIdle") === false || !/^(?:model_stop|no_tool_call)$/i.test(textAt(payload, "terminationReason") ?? "model_stop")
  }),
  write({ block, context, notice }, name2) {
    if (name2 === "PreToolUse") return { decision: block ? "deny" : "ask", reason: block ?? notice };
    if (block) return { decision: "continue", reason: block };
    const message = [context, notice].filter(Boolean).join("\n");
    return message && name2 === "SessionStart" ? { injectSteps: [{ ephemeralMessage: message }] } : {};
  }
};
var adapters = {
  claude,
  codex: { ...claude, events: sharedEvents },
  copilot,
  qwen,
  gemini,
  antigravity
};
var hookedHosts = ["claude", "codex", "gemini", "antigravity"];

// src/stepwise/workflow/install/install.ts
var import_node_buffer = require("node:buffer");
var import_node_fs19 = require("node:fs");
var import_node_path16 = require("node:path");

// src/stepwise/workflow/routing/registry.ts
var import_node_fs18 = require("node:fs");
var import_node_path15 = require("node:path");
var loaded;
function registry() {
  loaded ??= JSON.parse((0, import_node_fs18.readFileSync)((0, import_node_path15.join)(pluginRoot, "skills/stepwise/registry.json"), "utf8"));
  return loaded;
}
function skillNamed(name2) {
  const { skills } = registry();
  const id2 = oneOf(
    "A skill",
    skills.find(({ skill: skill2 }) => skill2 === name2)?.id ?? name2,
    skills.map((item) => item.id)
  );
  return skills.find((item) => item.id === id2);
}

// src/stepwise/workflow/install/settings.ts
var import_node_util3 = require("node:util");

// src/stepwise/workflow/hooks/registrations.ts
var seconds = 30;
function registrations(host, command) {
  const { events, tools } = adapters[host];
  const entries = Object.entries(events).map(([event, moment]) => {
    const handler = {
      type: "command",
      // Antigravity's payload does not name its event.
      command: host === "antigravity" ? `${command} --event ${event}` : command,
      timeout: host === "gemini" ? seconds * 1e3 : seconds
    };
    if (event === "PreCompress") return [event, [{ matcher: "manual", hooks: [handler] }]];
    if (moment !== "before" && moment !== "after")
      return [event, [host === "antigravity" ? handler : { hooks: [handler] }]];
    const wanted = moment === "before" ? /edit|delegate/ : event.endsWith("Failure") ? /shell/ : /^(?!delegate)/;
    const names = Object.keys(tools).filter((name2) => wanted.test(tools[name2]));
    return [event, [{ matcher: `^(${names.join("|")})$`, hooks: [handler] }]];
  });
  return Object.fromEntries(entries);
}

// src/stepwise/workflow/libraries/jsonc.ts
var insertInside = (...args) => require("./jsonc.cjs").insertInside(...args);
var parseJsonc = (...args) => require("./jsonc.cjs").parseJsonc(...args);
var replaceValue = (...args) => require("./jsonc.cjs").replaceValue(...args);
var setJsonc = (...args) => require("./jsonc.cjs").setJsonc(...args);

// src/stepwise/workflow/install/settings.ts
function eventsIn(text2, { settings, key }) {
  const { data: data2 = {}, problem } = parseJsonc(text2);
  const events = valueAt(data2, key) ?? {};
  if (problem || !isObject(data2) || !isObject(events))
    throw new UsageError(
      `${settings} is not valid (${problem ?? `expected an object, with "${key}" an object in it`}), so nothing was changed.`
    );
  return events;
}
function isOurs(handler) {
  return /stepwise[\\/]bin[\\/]stepwise['"]? hook --host /.test(textAt(handler, "command") ?? "");
}
function withoutHooks(original, place) {
  let text2 = original;
  const remove = (...keys) => {
    text2 = setJsonc(text2, [place.key, ...keys], void 0);
  };
  const events = eventsIn(original, place);
  for (const event of Object.keys(events)) {
    const groups = listAt(events, event);
    const whole = groups.map(
      (group) => isOurs(group) || listAt(group, "hooks").length > 0 && listAt(group, "hooks").every(isOurs)
    );
    if (groups.length > 0 && whole.every(Boolean)) {
      remove(event);
      continue;
    }
    for (const [index, group] of [...groups.entries()].reverse()) {
      if (whole[index]) remove(event, index);
      else
        for (const [at, handler] of [...listAt(group, "hooks").entries()].reverse())
          if (isOurs(handler)) remove(event, index, "hooks", at);
    }
  }
  if (text2 !== original && Object.keys(eventsIn(text2, place)).length === 0) remove();
  return text2;
}
function withHooks(original, place) {
  const wanted = Object.entries(registrations(place.host, place.command));
  const present = eventsIn(original, place);
  if (wanted.every(([event, [entry]]) => listAt(present, event).some((item) => (0, import_node_util3.isDeepStrictEqual)(item, entry))))
    return original;
  let text2 = original.trim() ? withoutHooks(original, place) : "{}\n";
  for (const [event, [entry]] of wanted) {
    const existing = eventsIn(text2, place)[event];
    if (existing !== void 0 && !Array.isArray(existing))
      throw new UsageError(`${event} in ${place.settings} is not a list, so nothing was changed.`);
    text2 = setJsonc(text2, [place.key, event, -1], entry);
  }
  return text2;
}

// src/stepwise/workflow/install/undo.ts
var token = /"(?:[^"\\]|\\.)*"|\/\/[^\r\n]*|\/\*.*?\*\/|\s+|\w+|./gs;
function undoFor(original, written) {
  const available = [...written.matchAll(token)];
  const undo = [];
  let next = 0;
  for (const [text2] of original.matchAll(token)) {
    if (!text2.trim() && available[next]?.[0] !== text2) {
      undo.push(text2);
      continue;
    }
    while (next < available.length && available[next]?.[0] !== text2) next++;
    const start4 = available[next++]?.index;
    if (start4 === void 0) return void 0;
    const last = undo.at(-1);
    if (Array.isArray(last) && last[1] === start4) last[1] += text2.length;
    else undo.push([start4, start4 + text2.length]);
  }
  return undo;
}
function applyUndo(undo, written) {
  return undo.map((piece) => typeof piece === "string" ? piece : written.slice(...piece)).join("");
}

// src/stepwise/workflow/install/install.ts
function read(path) {
  return (0, import_node_fs19.existsSync)(path) ? (0, import_node_fs19.readFileSync)(path) : void 0;
}
function readSettings2({ settings }) {
  const bytes = read(settings);
  if (!bytes && (0, import_node_fs19.lstatSync)(settings, { throwIfNoEntry: false }))
    throw new UsageError(`${settings} is a link that leads nowhere, so nothing was changed.`);
  if (bytes && !(0, import_node_buffer.isUtf8)(bytes)) throw new UsageError(`${settings} is not saved as UTF-8, so nothing was changed.`);
  return bytes?.toString();
}
function readManifest({ manifest }) {
  if (!(0, import_node_fs19.existsSync)(manifest)) return void 0;
  try {
    const data2 = JSON.parse((0, import_node_fs19.readFileSync)(manifest, "utf8"));
    if ([1, 2].includes(data2.version) && isObject(data2.files) && Array.isArray(data2.folders) && isObject(data2.settings))
      return data2;
  } catch {
  }
  throw new UsageError(`${manifest} cannot be read. Delete it and run install again.`);
}
function sources() {
  const filesIn = (folder) => (0, import_node_fs19.readdirSync)((0, import_node_path16.join)(pluginRoot, folder), { recursive: true }).map((name2) => `${folder}/${name2}`).filter((path) => (0, import_node_fs19.statSync)((0, import_node_path16.join)(pluginRoot, path)).isFile()).sort();
  const skills = registry().skills.flatMap(({ skill: skill2 }) => filesIn(`skills/${skill2}`));
  const runtime = [...filesIn("bin"), ...filesIn("data"), ...skills].map((path) => [
    `stepwise/${path}`,
    path
  ]);
  return [...runtime, ...skills.map((path) => [path, path])];
}
function missingFolders(path) {
  const folder = (0, import_node_path16.dirname)(path);
  return (0, import_node_fs19.existsSync)(folder) ? [] : [folder, ...missingFolders(folder)];
}
function settingsBefore(current, place, manifest) {
  if (digest(current) !== manifest?.settings.written) return withoutHooks(current, place);
  const { original, undo } = manifest.settings;
  if (original === null || undo === null) return null;
  return original ?? (undo ? applyUndo(undo, current) : withoutHooks(current, place));
}
function planInstall(place) {
  const before = readManifest(place);
  const changes = [];
  const files = {};
  for (const [target, source] of sources()) {
    const path = (0, import_node_path16.join)(place.folder, target);
    const [content, present] = [(0, import_node_fs19.readFileSync)((0, import_node_path16.join)(pluginRoot, source)), read(path)];
    if (!present || before?.files[target] || target.startsWith("stepwise/") || (0, import_node_fs19.existsSync)((0, import_node_path16.join)(place.folder, "stepwise", target)))
      files[target] = digest(content);
    if (present?.equals(content)) continue;
    if (present && digest(present) !== before?.files[target])
      throw new UsageError(
        `${path} is not as stepwise left it, so nothing was changed. Move it away, and run this again.`
      );
    changes.push({ path, content, mode: source === "bin/stepwise" ? 493 : 420 });
  }
  for (const [target, known2] of Object.entries(before?.files ?? {})) {
    const present = files[target] ? void 0 : read((0, import_node_path16.join)(place.folder, target));
    if (present && digest(present) === known2) changes.push({ path: (0, import_node_path16.join)(place.folder, target) });
  }
  const current = readSettings2(place);
  const text2 = withHooks(current ?? "", place);
  const original = current === void 0 ? null : settingsBefore(current, place, before);
  const settings = before?.version === 2 && text2 === current ? before.settings : { written: digest(text2), undo: original === null ? null : undoFor(original, text2) };
  if (text2 !== current) changes.push({ path: place.settings, content: text2 });
  const folders = [.../* @__PURE__ */ new Set([...before?.folders ?? [], ...changes.flatMap(({ path }) => missingFolders(path))])];
  const manifest = `${JSON.stringify({ version: 2, files, folders, settings }, null, 2)}
`;
  if (manifest !== read(place.manifest)?.toString())
    changes.unshift({ path: place.manifest, content: manifest, mode: 384 });
  return { changes, folders: [], kept: [] };
}
function planUninstall(place) {
  const manifest = readManifest(place);
  const plan = { changes: [], folders: manifest?.folders ?? [], kept: [] };
  const current = readSettings2(place);
  if (current !== void 0) {
    const text2 = settingsBefore(current, place, manifest);
    const comments = (json) => json.split(/\/\/|\/\*/).length;
    if (comments(text2 ?? "") < comments(current)) {
      const path = `${place.settings}.${Date.now()}.bak`;
      plan.changes.push({ path, content: current, mode: 384 });
      plan.kept.push(path);
    }
    if (text2 !== current) plan.changes.push({ path: place.settings, content: text2 ?? void 0 });
  }
  for (const [target, known2] of Object.entries(manifest?.files ?? {})) {
    const path = (0, import_node_path16.join)(place.folder, target);
    const present = read(path);
    if (present && digest(present) === known2) plan.changes.push({ path });
    else if (present) plan.kept.push(path);
  }
  if (manifest) plan.changes.push({ path: place.manifest });
  return plan;
}
function carryOut({ changes, folders }) {
  for (const { path, content, mode } of changes) {
    if (content === void 0) {
      (0, import_node_fs19.rmSync)(path);
      continue;
    }
    const real = (0, import_node_fs19.existsSync)(path) ? (0, import_node_fs19.realpathSync)(path) : path;
    replaceFile(real, content, { mode: mode ?? (0, import_node_fs19.statSync)(real, { throwIfNoEntry: false })?.mode, flush: true });
  }
  for (const folder of folders.toSorted((a, b) => b.length - a.length))
    if ((0, import_node_fs19.existsSync)(folder) && (0, import_node_fs19.readdirSync)(folder).length === 0) (0, import_node_fs19.rmdirSync)(folder);
}

// lazy:node:os
var homedir = (...args) => require("node:os").homedir(...args);

// src/stepwise/workflow/install/places.ts
var import_node_path17 = require("node:path");
function quotedPath(path) {
  const slashed = path.replaceAll(import_node_path17.sep, "/");
  if (shellQuote(slashed) === slashed) return slashed;
  return /[$`"\\]/.test(slashed) ? shellQuote(slashed) : `"${slashed}"`;
}
function placeOf(host, env) {
  const [folder, file, key] = {
    claude: [claudeFolder(env), "settings.json", "hooks"],
    codex: [env.CODEX_HOME || (0, import_node_path17.join)(homedir(), ".codex"), "hooks.json", "hooks"],
    gemini: [(0, import_node_path17.join)(env.GEMINI_CLI_HOME || homedir(), ".gemini"), "settings.json", "hooks"],
    antigravity: [(0, import_node_path17.join)(homedir(), ".gemini/config"), "hooks.json", "stepwise"]
  }[host];
  const command = `node ${quotedPath((0, import_node_path17.join)(folder, "stepwise/bin/stepwise"))} hook --host ${host}`;
  return { host, folder, settings: (0, import_node_path17.join)(folder, file), key, manifest: (0, import_node_path17.join)(folder, "stepwise/install.json"), command };
}

// src/stepwise/workflow/commands/doctor.ts
function installChecks({ env }) {
  const needed = () => [
    ...registry().skills.map(({ skill: skill2 }) => `skills/${skill2}/SKILL.md`),
    ...["yaml", "jsonc", "secretlint"].map((name2) => `bin/lib/${name2}.cjs`)
  ];
  const installed = hookedHosts.map((host) => placeOf(host, env)).filter(({ manifest }) => (0, import_node_fs20.existsSync)(manifest));
  return [
    {
      id: "node",
      well: `Node ${process.versions.node}`,
      level: "error",
      fix: "Install Node 20 or later.",
      fault: () => Number.parseInt(process.versions.node, 10) < 20 && `Node is ${process.versions.node}.`
    },
    {
      id: "files",
      well: "The skills and the runtime are in place.",
      level: "error",
      fix: "Install the plugin again.",
      fault: () => needed().filter((path) => !(0, import_node_fs20.existsSync)((0, import_node_path18.join)(pluginRoot, path))).map((path) => `${path} is missing.`).join(" ")
    },
    ...installed.map(
      (place) => ({
        id: `install-${place.host}`,
        well: `The install under ${place.folder} is whole.`,
        level: "error",
        fix: `Run: stepwise install --host ${place.host}`,
        fault: () => planInstall(place).changes.filter(({ path }) => path !== place.manifest).slice(0, 3).map(({ path }) => `${path} is missing or out of date.`).join(" ")
      })
    )
  ];
}
function projectChecks({ project }) {
  const settings = {
    id: "settings",
    well: `Stepwise is ${project.on ? "on" : "off"} here.`,
    level: "error",
    fix: "Run `stepwise on`, which keeps the old file beside the new.",
    fault: () => project.problem
  };
  if (!(0, import_node_fs20.existsSync)(project.store)) return [settings];
  let folded;
  const tasks = () => {
    folded ??= taskIds(project).map((id2) => wholeTask(project, id2));
    return folded;
  };
  const listed2 = (...args) => spawnSync("git", ["ls-files", ...args, "--", storeName], { cwd: project.root, encoding: "utf8" }).stdout ?? "";
  return [
    settings,
    {
      id: "tree",
      well: "The working tree can be fingerprinted.",
      level: "error",
      fix: "Mend that, so that evidence can be tied to the files.",
      fault: () => !fingerprint(project) && ""
    },
    {
      id: "ignored",
      well: `git ignores ${storeName}/.`,
      level: "error",
      fix: `Run: stepwise on; git rm -r --cached --ignore-unmatch ${storeName}`,
      fault: () => !!listed2("-co", "--exclude-standard") && `git sees files in ${storeName}/, which may hold prompts.`
    },
    {
      id: "journals",
      well: "Every journal reads whole.",
      level: "warning",
      fix: "Such lines are passed over. If evidence went missing with them, verify again.",
      fault: () => tasks().filter(({ state }) => state.torn > 0).map(({ id: id2, state }) => `${journalOf(project, id2)} has ${plural(state.torn, "torn line")}.`).join(" ")
    },
    {
      id: "set-aside",
      well: "No file was set aside.",
      level: "warning",
      fix: "Delete them once you have no use for them.",
      fault: () => (0, import_node_fs20.readdirSync)(project.store, { recursive: true }).map(String).filter((name2) => name2.endsWith(".damaged")).map((name2) => `${storeName}/${name2} was corrupt.`).join(" ")
    },
    {
      id: "workspace",
      well: "The tasks belong to this folder.",
      level: "warning",
      fix: "Their evidence counts as history. Verify again here.",
      fault: () => tasks().some(({ state }) => state.workspace && state.workspace !== workspaceOf(project)) && "Some tasks were opened in another folder."
    },
    {
      id: "hooks",
      well: project.on ? "A host's hooks have run here." : "No hooks are needed.",
      level: "warning",
      fix: "Install the plugin, or run `stepwise install --host HOST`, and start a new session. On Codex, trust the hooks.",
      fault: () => project.on && !taskIds(project).some(
        (id2) => readJournal(project, id2).some(({ type }) => ["start", "command", "edit", "block"].includes(type))
      ) && "No hook has run here yet."
    }
  ];
}
var doctor = (args, context) => {
  parseFlags(args, {});
  const checks = [...installChecks(context), ...projectChecks(context)].map(({ id: id2, well, level, fix, fault }) => {
    try {
      const message = fault();
      return message ? { id: id2, status: level, message, fix } : { id: id2, status: "ok", message: well };
    } catch (error) {
      return { id: id2, status: "error", message: messageOf(error), fix };
    }
  });
  const ok = checks.every(({ status: status2 }) => status2 !== "error");
  return {
    data: { ok, checks },
    text: lines(
      checks.map(({ status: status2, message, fix }) => lines(`${status2.padEnd(8)}${message}`, fix && `        ${fix}`))
    ),
    code: ok ? 0 : 1
  };
};

// src/stepwise/workflow/commands/evidence.ts
var import_node_fs23 = require("node:fs");
var import_node_path21 = require("node:path");

// src/stepwise/workflow/gates/evidence.ts
function freshPasses({ evidence }, tree) {
  return evidence.filter((proof) => proof.tree === tree && proof.result === "pass");
}
function runsByCheck({ evidence }) {
  const runs = /* @__PURE__ */ new Map();
  for (const proof of evidence.filter(isCheckRun)) {
    if (proof.replaces && proof.result === "pass") runs.delete(proof.replaces);
    const key = checkKey(proof.command, proof.folder);
    runs.set(key, [...runs.get(key) ?? [], proof]);
  }
  return runs;
}
function standing(runs, tree) {
  const last = runs.findLast((run) => !run.seen || run.result === "pass");
  return runs.findLast((run) => run.tree === tree)?.result ?? (last?.result === "fail" ? "fail" : "stale");
}
function hasSameCode({ codes }, earlier, tree) {
  return !!tree.code && codes?.[earlier ?? ""] === tree.code;
}
function onlyProseChanged(state, tree) {
  return state.baseline !== tree.id && hasSameCode(state, state.baseline, tree) && !state.imported?.substantial;
}
function acrossProse(state, tree) {
  const latest = new Set([...runsByCheck(state).values()].map((runs) => runs.at(-1)));
  const holds2 = (proof) => latest.has(proof) && proof.result === "pass" && hasSameCode(state, proof.tree, tree);
  return { ...state, evidence: state.evidence.map((proof) => holds2(proof) ? { ...proof, tree: tree.id } : proof) };
}
function failingRuns(state, tree) {
  return [...runsByCheck(state).values()].filter((runs) => standing(runs, tree) === "fail").flatMap((runs) => runs.slice(-1));
}
function hasFreshRun(state, tree) {
  return freshPasses(state, tree).some((proof) => isBehaviourRun(proof) && !proof.empty);
}
function evidenceFindings(recorded3, now) {
  const [state, tree] = [acrossProse(recorded3, now), now.id];
  const findings = failingRuns(state, tree).map(({ command, folder }) => ({
    gate: "no-failed-check",
    message: `\`${checkKey(command, folder)}\` failed and has not passed since. Mend the cause and verify it again or, if the command itself was wrong, verify the right one with --replaces.`
  }));
  const said = state.evidence.filter((proof) => proof.how === "attested" && proof.tree === tree);
  for (const { kind, result, detail } of new Map(said.map((proof) => [proof.kind, proof])).values())
    if (result === "fail")
      findings.push({ gate: "no-failed-check", message: `The last ${kind} of these files failed: ${detail}` });
  if (findings.length > 0 || onlyProseChanged(state, now)) return findings;
  const missing = (message) => [{ gate: "fresh-evidence", message }];
  if (state.baseline !== tree || state.imported?.substantial) {
    if (hasFreshRun(state, tree)) return [];
    const last = state.evidence.findLast(isBehaviourRun);
    return missing(
      last && !last.empty ? `The evidence is stale: files changed after \`${last.command}\` ran. Verify again.` : "Files changed, and no test, build or run has passed on them."
    );
  }
  const isReview = state.skill === "security" || state.skill === "review";
  if (freshPasses(state, tree).some((proof) => speaksOfBehaviour(proof) || isReview && proof.kind === "security"))
    return [];
  return missing(
    "There is no fresh evidence that can close work: a passing check or, as nothing changed, an attested review or observation."
  );
}

// src/stepwise/workflow/run-check.ts
var defaultSeconds = 600;
var [head, tail, held] = [1500, 4500, 64e3];
function boundedText() {
  let [first2, last, total] = ["", "", 0];
  return {
    add(chunk) {
      total += chunk.length;
      const room = Math.max(0, held - first2.length);
      first2 += chunk.slice(0, room);
      last = (last + chunk.slice(room)).slice(-held);
    },
    text() {
      const whole = (total > 2 * held ? `${redact(first2)}
${redact(last)}` : redact(first2 + last)).trim();
      if (whole.length <= head + tail) return whole;
      return `${whole.slice(0, head)}
[\u2026 cut from ${total} characters \u2026]
${whole.slice(-tail)}`;
    }
  };
}
var harness = '{ sh -c -- "$1" 3>&-; echo $? >&3; } 2>&1 | cat';
var noSuchScript = /^npm (?:error|ERR!) (?:Missing script|enoent)|^sh: \d+: (?:cannot|Can't) open|: can't open file '|^make: \*\*\* No (?:targets|rule to make target '[^']*'\. )|^Could not find '[^']*'$|^ {2}requireStack: \[\]/m;
function neverStarted(command, output) {
  const missing = /^(?:\S*\/)?(?:ba|da|z)?sh: (?:(?:line )?\d+: )?(.+): (?:(?:command )?not found|No such file or directory|Permission denied)$/.exec(
    output.trim()
  )?.[1];
  if (missing) return shellSteps(command).some(({ words }) => words.includes(missing));
  return output.length < 1200 && noSuchScript.test(output) && !/^> /m.test(output);
}
function verdictOf(code2) {
  return { verdict: code2 === "0" ? "pass" : "fail", ending: code2 ? `exit ${code2}` : "a signal" };
}
function start(command, cwd, hasSh) {
  const onWindows = process.platform === "win32";
  if (hasSh)
    return spawn("sh", ["-c", harness, "sh", command], {
      cwd,
      detached: true,
      stdio: ["ignore", "pipe", "ignore", "pipe"]
    });
  const [program, ...args] = !onWindows && plainWords(command) || [];
  return spawn(program ?? command, args, {
    cwd,
    shell: !program,
    detached: !onWindows,
    stdio: ["ignore", "pipe", "pipe"]
  });
}
function runCheck(command, cwd, seconds2) {
  const hidden = hiddenExit(command);
  if (hidden)
    return Promise.resolve({
      verdict: "broken",
      ending: `this line would hide the exit code of \`${redact(hidden)}\`, so give that command alone`,
      output: ""
    });
  const syntax = spawnSync("sh", ["-n", "-c", "--", command], { encoding: "utf8" });
  const hasSh = syntax.error?.code !== "ENOENT";
  if (syntax.status)
    return Promise.resolve({ verdict: "broken", ending: "a shell syntax error", output: redact(syntax.stderr.trim()) });
  return new Promise((resolve5) => {
    const child = start(command, cwd, hasSh);
    const output = boundedText();
    const endGroup = () => {
      try {
        if (child.pid) process.kill(-child.pid, "SIGKILL");
      } catch {
        child.kill("SIGKILL");
      }
    };
    const interrupt = () => {
      endGroup();
      process.exit(130);
    };
    const signals = ["SIGINT", "SIGTERM", "SIGHUP"];
    for (const signal of signals) process.on(signal, interrupt);
    let result;
    let timer = setTimeout(
      () => {
        result = { verdict: "timeout", ending: `no end within ${seconds2} s` };
        endGroup();
      },
      Math.min(seconds2 * 1e3, 2 ** 31 - 1)
    );
    child.stdout?.setEncoding("utf8").on("data", output.add);
    child.stderr?.setEncoding("utf8").on("data", output.add);
    const ended = (code2) => {
      result ??= verdictOf(String(code2 ?? "").trim());
      clearTimeout(timer);
      timer = setTimeout(endGroup, 500);
    };
    if (hasSh) child.stdio[3]?.on("data", ended);
    else child.on("exit", ended);
    child.on("error", (error) => {
      result = { verdict: "broken", ending: error.message };
    });
    child.on("close", () => {
      clearTimeout(timer);
      endGroup();
      for (const signal of signals) process.off(signal, interrupt);
      const text2 = output.text();
      if (result?.verdict === "fail" && neverStarted(command, text2))
        result = {
          verdict: "broken",
          ending: `${result.ending}: ${result.ending === "exit 126" ? "it is not executable" : "it or its script was not found"}`
        };
      resolve5({ ...result ?? verdictOf(""), output: text2 });
    });
  });
}

// src/stepwise/workflow/verify.ts
var import_node_path20 = require("node:path");

// src/stepwise/workflow/gates/project-check.ts
var import_node_fs21 = require("node:fs");
var import_node_path19 = require("node:path");
function textOf(folder, name2) {
  const file = (0, import_node_path19.join)(folder, name2);
  return (0, import_node_fs21.existsSync)(file) ? (0, import_node_fs21.readFileSync)(file, "utf8").replace(/^\uFEFF/, "") : void 0;
}
function packageScript(folder, name2) {
  return textAt(parseJson(textOf(folder, "package.json") ?? ""), "scripts", name2);
}
function makeRecipe(folder, target) {
  const lines2 = (textOf(folder, "Makefile")?.split(/\r?\n/) ?? []).filter((line) => !/^\s*(?:#|$)/.test(line));
  const start4 = lines2.findIndex((line) => line.trimEnd() === `${target}:`);
  const end2 = lines2.findIndex((line, index) => index > start4 && !line.startsWith("	"));
  if (start4 < 0 || /^ *if/.test(lines2[end2] ?? "")) return void 0;
  return lines2.slice(start4 + 1, end2 < 0 ? void 0 : end2).map((line) => line.replace(/^\t[@-]*/, ""));
}
function recipeOf(folder, [program = "", ...given]) {
  const own = given.includes("--") ? given.slice(0, given.indexOf("--")) : given;
  const [name2 = "", ...others] = own.filter((word2) => word2 !== "run" && !/^-(?:s|-silent)$/.test(word2));
  if (others.length > 0) return void 0;
  if (program === "make") return makeRecipe(folder, name2);
  const script = /^(?:p?npm|yarn|bun)$/.test(program) ? packageScript(folder, name2) : void 0;
  return script === void 0 ? void 0 : [script];
}
function checksNothing(folder, command) {
  return programsIn(command).every(({ words, entered }) => recipeOf((0, import_node_path19.resolve)(folder, ...entered), words)?.every(cannotFail)) || cannotFail(command);
}
function ranNoTest(output) {
  const none = /^(?:[#ℹ] tests 0|Ran 0 tests|running 0 tests|No test(?:s| files) found|\s*0 passing|0 examples)\b|\bno tests ran\b|\[no test files\]/m;
  const some = /^(?:[#ℹ] tests [1-9]|Ran [1-9]|running [1-9]|ok\s)|\b[1-9]\d* pass/m;
  return none.test(output) && !some.test(output);
}

// src/stepwise/workflow/routing/patterns.ts
var gap = 5;
function fits(token2, word2) {
  return word2 !== void 0 && token2.split("|").some((option) => option.endsWith("*") ? word2.startsWith(option.slice(0, -1)) : word2 === option);
}
function endOf(tokens, words, at) {
  const [token2, ...rest] = tokens;
  if (token2 === void 0) return at;
  if (token2 === "~") {
    for (let skip2 = 0; skip2 <= gap && at + skip2 < words.length; skip2++) {
      const end3 = endOf(rest, words, at + skip2);
      if (end3 >= 0) return end3;
    }
    return -1;
  }
  const optional = token2.endsWith("?");
  const end2 = fits(optional ? token2.slice(0, -1) : token2, words[at]) ? endOf(rest, words, at + 1) : -1;
  return end2 < 0 && optional ? endOf(rest, words, at) : end2;
}
function leading(patterns = [], words) {
  const near = patterns.filter((pattern2) => pattern2.includes(words[0]));
  return words.slice(0, Math.max(0, ...near.map((pattern2) => endOf(pattern2.split(" "), words, 0))));
}
function within(patterns = [], words) {
  const text2 = ` ${words.join(" ")}`;
  for (const pattern2 of patterns) {
    const tokens = pattern2.split(" ");
    if (!tokens[0]?.split("|").some((option) => text2.includes(` ${option.replace(/\*$/, "")}`))) continue;
    for (let at = 0; at < words.length; at++) {
      const end2 = endOf(tokens, words, at);
      if (end2 > at) return words.slice(at, end2).join(" ");
    }
  }
  return void 0;
}

// src/stepwise/workflow/routing/choose.ts
var vague = /^(?:give|write|make|put|bring|keep|stop)\b/;
var finite = /^(?:is|are|was|were|isnt|doesnt|wont|shows|fails|crashes|hangs|breaks|returns|has)$/;
var determiner = /^(?:the|a|an|this|that|it|if|whether|what|why|how|where|which|who|me|sure|there)$/;
var happening = /^(?:is|are|was|get|got|go|has|went|comes?|can|when|if|after|until|[a-z]{2,}[^su]s|[a-z]{3,}ed)$/;
var personal = /^(?:i cant (?:tell|find|see)|im|ill|youre|glad|anyway|(?:i|we) (?:was|were|had|think|guess)|that (?:\w+ )?was)\b/;
function found(patterns, clauses) {
  return clauses.map(({ words }) => within(patterns, words)).find(Boolean);
}
function byCue(list2, clauses, only) {
  for (const skill2 of registry().skills.filter(({ id: id2 }) => !only || only.includes(id2))) {
    const words = found(skill2.cues[list2], clauses);
    if (words) return { skill: skill2, reason: `"${words}" points to ${skill2.id}.` };
  }
  return void 0;
}
function mended(word2) {
  if (word2.length <= 4) return void 0;
  const verbs = registry().skills.flatMap(({ cues }) => cues.verbs ?? []).flatMap((pattern2) => pattern2.split(" ")[0].split("|"));
  const near = verbs.filter((verb) => verb.length > 5 && verb[0] === word2[0] && verb.at(-1) === word2.at(-1));
  return nearest(word2, near, word2.length > 8 ? 2 : 1);
}
function byVerb(clause, words = clause.words) {
  const [first2 = "", second = "", third = ""] = words;
  if (!clause.question && (finite.test(second) || finite.test(third) && !determiner.test(second))) return void 0;
  const matches = registry().skills.map((skill3) => ({ skill: skill3, verb: leading(skill3.cues.verbs, words).join(" ") }));
  const { skill: skill2, verb } = matches.reduce((best, match) => match.verb.length > best.verb.length ? match : best);
  if (verb)
    return { skill: skill2, clause, verb, reason: `It ${skill2.id === registry().entry ? "only says" : "asks to"} "${verb}".` };
  const meant = words === clause.words && words.length > 2 && mended(first2);
  return meant ? byVerb(clause, [meant, ...words.slice(1)]) : void 0;
}
function reportsBehaviour({ words }) {
  const isVerb = (word2, at) => at > 0 && at < words.length - 1 && happening.test(word2) && !/^(?:the|a|an|for|of|that|which|same|and|with)$/.test(words[at - 1]) && !/^(?:for|of)$/.test(words[at + 1]);
  return words.length > 4 && !/^(?:a|an|new)$/.test(words[0]) && words.some(isVerb);
}
function byStatement(statements, chat2) {
  const wished = statements.some(({ wish: wish2 }) => wish2);
  const telling = statements.filter(({ words }) => !personal.test(words.join(" ")) && (!chat2 || words.length > 3));
  if (telling.length === 0 && !wished)
    return chat2 ?? { skill: skillNamed(registry().entry), reason: "It asks for nothing." };
  if (!wished && telling.some(reportsBehaviour))
    return { skill: skillNamed("tdd"), reason: "It says what happens and wishes for nothing, as a bug report does." };
  return { skill: skillNamed("execute"), reason: "It describes a change, and nothing points elsewhere." };
}
var chatLimit = 6;
var topicsOverVagueWork = ["handoff", "eval", "review", "plan"];
var topicsOverLooking = ["handoff", "security", "eval", "review"];
function symptomIn(statements) {
  if (statements.some(({ wish: wish2 }) => wish2)) return void 0;
  const complaints = statements.filter(({ words }) => !personal.test(words.join(" ")));
  return byCue("symptoms", complaints);
}
function read2(clauses) {
  const verbs = clauses.flatMap((clause) => byVerb(clause) ?? []);
  const isRemark = ({ skill: skill2 }) => skill2.id === registry().entry;
  const isShort = ({ clause, verb }) => clause.words.length - verb.split(" ").length < chatLimit;
  const requests = verbs.filter((item) => !isRemark(item));
  const chat2 = verbs.filter((item) => isRemark(item) && isShort(item));
  const taken = new Set([...chat2, ...requests].map(({ clause }) => clause));
  const statements = clauses.filter((clause) => !clause.question && !taken.has(clause));
  const onlyLooks = ({ skill: skill2 }) => skill2.grade === "light";
  const onlyDescribes = (request3) => request3.clause.joined && request3 === requests[0];
  const work = requests.filter((request3) => !onlyLooks(request3) && !onlyDescribes(request3));
  const look = requests.find(onlyLooks);
  const looksFirst = !!look && look === requests[0];
  return { clauses, work, look, looksFirst, chat: chat2[0], statements, symptom: symptomIn(statements) };
}
function byHandoff({ look }) {
  return look?.skill.id === "handoff" ? look : void 0;
}
function byOrder({ work, symptom }) {
  const order = work.find(({ skill: skill2, verb }) => skill2.id !== "execute" || !vague.test(verb));
  if (order?.skill.id !== "execute") return order;
  return symptom ?? work.findLast(({ skill: skill2 }) => skill2.id === "plan" || skill2.id === "release") ?? order;
}
function byVagueOrder({ clauses, work, look, looksFirst, symptom }) {
  if (work.length === 0) return void 0;
  const stronger = byCue("topics", clauses, topicsOverVagueWork) ?? symptom;
  return stronger ?? (looksFirst ? look : work[0]);
}
function byTopic({ clauses, look, symptom }) {
  const asked = clauses.filter((clause) => clause.question || clause === look?.clause);
  const ofQuestion = byCue("topics", asked);
  if (ofQuestion) return ofQuestion;
  if (look) return byCue("topics", clauses, topicsOverLooking);
  return symptom ? void 0 : byCue("topics", clauses);
}
function byQuestion(clauses) {
  if (!clauses.some(({ question }) => question)) return void 0;
  return { skill: skillNamed("discover"), reason: "It is a question." };
}
function choose(clauses) {
  const phrase = byCue("anywhere", clauses);
  if (phrase) return phrase;
  const reading = read2(clauses);
  return byHandoff(reading) ?? byOrder(reading) ?? byVagueOrder(reading) ?? byTopic(reading) ?? reading.look ?? reading.symptom ?? byQuestion(clauses) ?? byStatement(reading.statements, reading.chat);
}

// src/stepwise/workflow/routing/clauses.ts
var maxLength = 4e3;
var word = /[a-z\d\u00c0-\u1fff\u3040-\ud7ff]+(?:[._/][a-z\d]+)*/g;
var polite = /^(?:(?:can|could|would|will) (?:you|u|we)|(?:i|we)d? (?:just )?(?:want|wanna|need|like)(?= (?:a|an|some) )|i just want to|(?:would you )?mind|(?:i|we)d? (?:would )?(?:really )?(?:want|need|like|have|should)(?: you)? to|(?:i|we) should|any chance you (?:can|could)|is it possible to|help me(?: to)?|(?:need|time|try) to|lets|let us|please|pls|plz|just|now|also|ok|okay|hey|hi|so|and|then|first|next|maybe|quickly|kindly|actually|only) /;
var negated = /^(?:(?:i |we )?(?:dont|do not) (?!understand|get |know)|im not asking |no need |never |skip |hold off |avoid |not (?:ready|asking|yet|now)\b|no \w+(?: \w+)?(?: yet)?$)/;
var asks = /^(?:wh(?:at|ere|o|y|ich)s?|when (?:is|was|does|did|do|will)|wtf|hows?|is|are|does|did|do (?:we|i|you)|was|were|should|(?:can|would)(?! you| we| be)|could (?:a|an|some\w+|any\w+|this|that))\b/;
var wish = /\b(?:should|needs?|want|wants|wanted|would be|itd be|id like|id love|wish|any chance|could|pls|please|must|ought|feature|support|able to|option|way to)\b/;
function clausesOf(text2) {
  const prose = text2.replace(/```.*?(?:```|$)/gs, " ").slice(0, maxLength).normalize("NFKC").toLowerCase().replace(/['’]|\bgo ahead and\b/g, "");
  const [wanted, refused2] = [[], []];
  for (const sentence of prose.split(/(?<=[.!?])\s+|\n/)) {
    for (const part of sentence.split(
      /[,;:]\s|\s[-–—]+\s|\s(?=(?:but|then|and|without|instead of|rather than|before)\s)/
    )) {
      let words = (part.match(word) ?? []).join(" ").replace(/^but /, "");
      const typed = words;
      while (polite.test(words)) words = words.replace(polite, "");
      if (negated.test(words) || /^(?:without|instead of|rather than) /.test(words)) refused2.push(words);
      else if (words)
        wanted.push({
          words: words.split(" "),
          wish: wish.test(typed),
          joined: /^and (?!then|please|also)/.test(typed) && !/\b(?:it|this|that|them)\b/.test(words),
          question: asks.test(words) || words === typed && /[^?]\?\s*$/.test(part) && !wish.test(words)
        });
    }
  }
  return { wanted, refused: refused2 };
}

// src/stepwise/workflow/routing/route.ts
var recoveryStreak = 2;
function gradeOf({ grade, id: id2 }, clauses) {
  if (grade === "light") return { grade };
  const slight = id2 === "execute" && clauses.length < 4 && found(registry().grades.light, clauses);
  if (slight) return { grade: "light", reason: `"${slight}" is a slight edit.` };
  const risk = found(registry().grades.heavy, clauses);
  return risk ? { grade: "heavy", reason: `"${risk}" makes it heavy.` } : { grade };
}
function route(text2, failureStreak2 = 0) {
  const { wanted, refused: refused2 } = clausesOf(text2);
  let choice = choose(wanted);
  const { grade, reason } = gradeOf(choice.skill, wanted);
  if (failureStreak2 >= recoveryStreak)
    choice = { skill: skillNamed("recover"), reason: `One check has failed ${failureStreak2} times running.` };
  const reasons = [
    choice.reason,
    reason,
    ...refused2.map((words) => `"${words.slice(0, 60)}" rules something out, and was not counted.`)
  ];
  return { skill: choice.skill.id, grade, reasons: reasons.filter((item) => item !== void 0) };
}

// src/stepwise/workflow/verify.ts
function storedCommand(command) {
  const masked2 = redact(command);
  return masked2 === command ? command : `${masked2} #${checksum(checkKey(command)).slice(-3)}`;
}
async function runAndRecord(task2, check2, seconds2) {
  const { project, state } = task2;
  const tree = fingerprint(project);
  const ran = await runCheck(check2.command, (0, import_node_path20.join)(project.root, check2.folder), seconds2);
  const command = storedCommand(check2.command);
  const result = ran.verdict === "pass" ? "pass" : "fail";
  noteTree(task2, tree);
  if (ran.verdict === "broken" && !runsByCheck(state).has(checkKey(command, check2.folder)))
    return { ...ran, command, result, notes: ["It could not be started, so nothing was recorded."] };
  const after = fingerprint(project);
  const isEmpty = result === "pass" && ranNoTest(ran.output);
  note(task2, {
    type: "evidence",
    ...check2,
    command,
    result,
    how: "ran",
    detail: ran.ending,
    empty: isEmpty || void 0,
    output: recordingState(project, state.session).recording === "on" ? ran.output : void 0,
    tree: tree.id,
    workspace: workspaceOf(project)
  });
  const streak = failuresOf(state, checkKey(command, check2.folder));
  const notes = [
    isEmpty && "It ran no test, so it proves nothing.",
    after.id !== tree.id && `Files changed while it ran (${changedPaths(tree, after).slice(0, 5).join(", ")}), so this is stale already. Add the files that the check writes to .gitignore. Or, if it writes the same content each time, just run it again.`,
    streak >= recoveryStreak && `It has failed ${streak} times running. Stop retrying, and follow step-recover, by way of the skill stepwise.`
  ];
  return { ...ran, command, result, notes: notes.filter((item) => item !== false) };
}

// src/stepwise/workflow/commands/chosen-task.ts
var import_node_fs22 = require("node:fs");
var taskFlag = { task: { type: "string" } };
function requireOn({ project }) {
  if (!project.on)
    throw new UsageError(project.problem ?? "Stepwise is off in this project. Turn it on with: stepwise on");
}
function chosenTask({ project, session }, id2) {
  if (id2 && !(0, import_node_fs22.existsSync)(journalOf(project, id2)))
    throw new UsageError(`There is no task ${id2} in this project. See: stepwise task list`);
  const found2 = id2 ?? sessionTask(project, session)?.id;
  return found2 ? wholeTask(project, found2) : void 0;
}
function openChosen(context, id2) {
  requireOn(context);
  const task2 = chosenTask(context, id2);
  if (id2 && task2?.state.closed) throw new UsageError(`Task ${id2} is closed.`);
  return task2?.state.closed ? void 0 : task2;
}
function openOrNew(context, id2) {
  return openChosen(context, id2) ?? activeTask(context.project, context.session ?? chosenTask(context)?.state.session);
}

// src/stepwise/workflow/commands/evidence.ts
function owedChecks(task2, kind) {
  if (task2.state.workspace !== workspaceOf(task2.project))
    throw new UsageError(
      "This task was opened in another folder, so its stored commands are not run. Give the command."
    );
  const spec = readSpec(task2);
  if (spec.problem) throw new UsageError(`task.yaml cannot be read: ${spec.problem}.`);
  const criteria = criterionChecks(spec).map((command) => ({ kind, command, folder: "" }));
  if (criteria.length > 0) return criteria;
  const earlier = [...runsByCheck(task2.state).values()].flatMap((runs) => runs.findLast(({ seen }) => !seen) ?? []);
  return earlier.flatMap(
    ({ kind: kind2, command = "", folder = "" }) => /\[(?:redacted|cut)\]/.test(command) ? [] : { kind: kind2, command, folder }
  );
}
var verify = async (args, context) => {
  const text2 = { type: "string" };
  const { flags, words } = parseFlags(args, { ...taskFlag, kind: text2, timeout: text2, replaces: text2 });
  const kind = oneOf("--kind", flags.kind ?? "test", evidenceKinds);
  const seconds2 = flags.timeout ? wholeNumber("--timeout", flags.timeout) : defaultSeconds;
  const task2 = openOrNew(context, flags.task);
  const replaces = flags.replaces && checkKey(flags.replaces);
  if (replaces && !runsByCheck(task2.state).has(replaces))
    throw new UsageError(`--replaces: this task has no check \`${replaces}\`.`);
  const typed = words.length === 1 ? words[0]?.trim() : words.map(shellQuote).join(" ");
  const folder = (0, import_node_path21.relative)(task2.project.root, (0, import_node_fs23.realpathSync)(context.cwd));
  const checks = typed ? [{ kind, command: typed, folder, replaces }] : owedChecks(task2, kind);
  if (checks.length === 0) throw new UsageError("Give the command: stepwise verify --kind test -- COMMAND");
  const runs = [];
  for (const check2 of checks) runs.push(await runAndRecord(task2, check2, seconds2));
  const passed2 = runs.every(({ result }) => result === "pass");
  return {
    data: { task: task2.id, kind, result: passed2 ? "pass" : "fail", runs },
    text: lines(runs.map((run) => lines(run.output, `${run.result}: ${run.command} (${run.ending})`, run.notes))),
    code: passed2 ? 0 : 1
  };
};
var attest = (args, context) => {
  const { flags, words } = parseFlags(args, { ...taskFlag, kind: { type: "string" }, fail: { type: "boolean" } });
  const kind = oneOf("--kind", flags.kind, evidenceKinds);
  if (["test", "build", "runtime"].includes(kind))
    throw new UsageError(
      `You cannot attest ${kind} evidence, since it has to come from a command. Run: stepwise verify --kind ${kind} -- COMMAND`
    );
  const detail = required(isPlaceholder(words.join(" ")) ? [] : words, "what you saw, in words");
  const task2 = openOrNew(context, flags.task);
  const tree = fingerprint(task2.project);
  const result = flags.fail ? "fail" : "pass";
  noteTree(task2, tree);
  note(task2, {
    type: "evidence",
    kind,
    result,
    how: "attested",
    detail,
    tree: tree.id,
    workspace: workspaceOf(task2.project)
  });
  return {
    data: { task: task2.id, kind, result, how: "attested" },
    text: flags.fail ? `The ${kind} is recorded as failed. Until the files change or another passes, the task cannot be done.` : `The ${kind} is recorded.`
  };
};

// src/stepwise/workflow/commands/install.ts
var import_node_fs24 = require("node:fs");
var options = { host: { type: "string" }, "dry-run": { type: "boolean" } };
function applied(plan, dryRun = false, ...summary) {
  const changes = plan.changes.map(({ path, content }) => ({ action: content === void 0 ? "remove" : "write", path }));
  if (!dryRun) carryOut(plan);
  const listed2 = changes.map(({ action, path }) => `Would ${action} ${path}`);
  const text2 = changes.length === 0 ? "Nothing to change." : dryRun ? lines(listed2) : lines(...summary);
  return {
    data: { dryRun, changes, kept: plan.kept },
    text: lines(
      text2,
      plan.kept.map((path) => `Kept, since it holds changes of yours: ${path}`)
    )
  };
}
var install = (args, { env }) => {
  const { flags, words } = parseFlags(args, options);
  const place = placeOf(oneOf("--host", flags.host ?? words[0], hookedHosts), env);
  const plan = planInstall(place);
  return applied(
    plan,
    flags["dry-run"],
    `Installed for ${markers[place.host]?.title}: ${plural(plan.changes.length, "file")} under ${place.folder}. It does nothing in a project until you run \`stepwise on\` there.`,
    place.host === "codex" && "Codex skips hooks until you trust them."
  );
};
var uninstall = (args, { env, project }) => {
  const { flags, words } = parseFlags(args, { ...options, "purge-data": { type: "boolean" } });
  const [host, dryRun] = [flags.host ?? words[0], flags["dry-run"]];
  if (!host && !flags["purge-data"])
    throw new UsageError(`Give --host (${hookedHosts.join(", ")}), --purge-data or both.`);
  const plan = host ? planUninstall(placeOf(oneOf("--host", host, hookedHosts), env)) : { changes: [], folders: [], kept: [] };
  const answer2 = applied(plan, dryRun, "Uninstalled.");
  if (!flags["purge-data"] || !(0, import_node_fs24.existsSync)(project.store)) return answer2;
  if (!dryRun) (0, import_node_fs24.rmSync)(project.store, { recursive: true });
  return {
    data: { ...answer2.data, purged: project.store },
    text: lines(!!host && answer2.text, `${dryRun ? "Would delete" : "Deleted"} ${project.store}`)
  };
};

// src/stepwise/workflow/commands/ladder.ts
var import_node_fs26 = require("node:fs");
var import_node_path24 = require("node:path");

// src/stepwise/workflow/ladder/ladder.ts
var import_node_path22 = require("node:path");
var ladderPrefix = "ladder-";
var reports = ["finished", "blocked", "transient", "refusal", "unavailable"];
function readLadder(project, id2) {
  const entries = readJournal(project, id2);
  const [[opening], [plan], [ended]] = [
    entriesOf(entries, "open"),
    entriesOf(entries, "ladder"),
    entriesOf(entries, "close")
  ];
  const attempts = entriesOf(entries, "attempt").map(({ type: _type, at: _at, ...attempt }) => attempt);
  return opening && plan && { id: id2, goal: opening.goal, session: opening.session, workspace: opening.workspace, plan, attempts, ended };
}
function allLadders(project) {
  return taskIds(project).filter((id2) => id2.startsWith(ladderPrefix)).flatMap((id2) => readLadder(project, id2) ?? []);
}
function describeAttempt({ model, effort, outcome, ending }) {
  return `${titleOf(model)}${effort ? ` at ${effort} effort` : ""}: ${outcome}${ending ? ` (${ending})` : ""}`;
}
function briefFor({ goal, plan, attempts }, project) {
  const failures = attempts.filter(({ outcome }) => outcome === "failed" || outcome === "blocked");
  const evidence = failures.map((attempt, index) => ({
    heading: `Attempt ${index + 1}: ${attempt.outcome}${attempt.ending ? `, and the check ended with ${attempt.ending}` : ""}`,
    text: [attempt.note && `What was tried: ${attempt.note}`, attempt.output].filter(Boolean).join("\n\n") || "(no output)"
  }));
  if (failures.length === 0 && plan.output) evidence.push({ heading: "What the check prints now", text: plan.output });
  const done2 = plan.check ? `This command exits 0 in ${JSON.stringify((0, import_node_path22.join)(project.root, plan.folder))}. Run it yourself; it is run again after you.

${quoted(plan.check, "    ")}` : "No command can check this task. Say what you did and how you know that it meets the goal.";
  return renderBrief({
    goal,
    scope: plan.scope ?? "The files that the goal needs, and no others.",
    constraints: [
      plan.constraints,
      plan.check && "Do not weaken the check or the tests behind it.",
      failures.length > 0 && "The changes of earlier attempts are still in the files. Start from the evidence below.",
      evidence.some(({ text: text2 }) => text2.includes("[redacted]")) && "Lines that may hold a secret are masked in the evidence. Run the check to see them.",
      "If the task cannot be done as it is stated, start your last message with BLOCKED and say exactly why."
    ].filter(Boolean).join("\n"),
    done: done2,
    userWords: plan.userWords ?? goal,
    evidence
  });
}
function stepOf({ plan, attempts }) {
  return nextStep({ kind: "ladder", tier: plan.tier }, attempts);
}
function end(project, { id: id2, attempts }, step) {
  append(project, id2, { type: "close", outcome: step.action, reason: step.reason });
  return { ...step, id: id2, attempts, output: attempts.findLast(({ output }) => output)?.output };
}
function currentStep(project, ladder2) {
  const { id: id2, plan, attempts } = ladder2;
  const step = stepOf(ladder2);
  if (step.action === "stop") return end(project, ladder2, step);
  if (step.action !== "dispatch") {
    const proof = plan.check ? "The check passes." : "The subagent says that it has finished. Nothing has checked that.";
    const missing = attempts.filter(({ outcome }) => outcome === "unavailable").map(({ model }) => standInNotice(model));
    const spared = attempts.some(({ model }) => model === topModel) ? [] : [`${titleOf(topModel)} was not needed.`];
    return end(project, ladder2, { action: "done", reason: [proof, ...missing, ...spared].join(" ") });
  }
  const brief2 = taskFile(project, id2, `brief-${attempts.length + 1}.md`);
  writeText(brief2, briefFor(ladder2, project));
  const unchecked = plan.check ? "" : " There is no check, so the task moves to a stronger model only if the subagent reports `blocked`.";
  return { ...step, reason: step.reason + unchecked, id: id2, brief: brief2 };
}
function check(project, { check: command, folder, seconds: seconds2 }, session) {
  if (!command) return void 0;
  if (!project.on) return runCheck(command, (0, import_node_path22.join)(project.root, folder), seconds2);
  return runAndRecord(activeTask(project, session), { kind: "test", command, folder }, seconds2);
}
async function startLadder(project, goal, plan, session) {
  const first2 = await check(project, plan, session);
  if (first2?.verdict === "pass")
    return {
      action: "stop",
      reason: "The check already passes, so it cannot show that the task is done. Choose one that fails now."
    };
  if (first2 && first2.verdict !== "fail")
    return { action: "stop", reason: `The check cannot run (${first2.ending}).`, output: first2.output };
  const id2 = ladderPrefix + newTaskId();
  startJournal(project, id2, { origin: "ladder", goal, session });
  append(project, id2, { type: "ladder", ...plan, output: first2?.output });
  return currentStep(project, readLadder(project, id2));
}
async function advanceLadder(project, ladder2, { report: report2, note: note2, session }) {
  const { plan, id: id2 } = ladder2;
  const pending = stepOf(ladder2);
  if (pending.action !== "dispatch") return currentStep(project, ladder2);
  const worked = report2 === "finished" || report2 === "blocked";
  const result = worked ? await check(project, plan, session) : void 0;
  let outcome = report2 === "finished" ? result ? "failed" : "passed" : report2;
  if (result?.verdict === "pass") outcome = "passed";
  const attempt = {
    model: pending.model,
    effort: pending.effort,
    outcome,
    note: note2,
    ending: result?.ending,
    output: result?.output
  };
  append(project, id2, { type: "attempt", ...attempt });
  const now = readLadder(project, id2);
  if (result?.verdict === "broken")
    return end(project, now, {
      action: "stop",
      reason: `The check can no longer run (${result.ending}). That needs no stronger model: fix the check.`
    });
  return currentStep(project, now);
}

// src/stepwise/workflow/ladder/prices.ts
var import_node_fs25 = require("node:fs");
var import_node_path23 = require("node:path");
var staleAfterDays = 90;
function readPrices(now = Date.now()) {
  const prices2 = JSON.parse((0, import_node_fs25.readFileSync)((0, import_node_path23.join)(pluginRoot, "data/prices.json"), "utf8"));
  const days = Math.floor((now - Date.parse(prices2.date)) / 864e5);
  if (days <= staleAfterDays) return prices2;
  return {
    ...prices2,
    warning: `These prices are ${days} days old and may be stale. Check the provider's list before you quote them.`
  };
}

// src/stepwise/workflow/commands/ladder.ts
var text = { type: "string" };
var options2 = {
  check: text,
  tier: text,
  timeout: text,
  scope: text,
  constraints: text,
  words: text,
  outcome: text,
  note: text,
  id: text,
  host: text
};
function chosen({ project, session }, id2) {
  const here = allLadders(project).filter(({ workspace }) => workspace === workspaceOf(project));
  const named2 = here.find((item) => item.id === id2);
  if (named2?.ended) throw new UsageError(`${id2} has ended. ${named2.ended.reason}`);
  if (id2 && !named2) throw new UsageError(`No ladder ${id2} was started in this folder.`);
  const open = named2 ? [named2] : here.filter(({ ended }) => !ended);
  const own = open.filter((item) => item.session === session);
  const [first2, ...others] = own.length > 0 ? own : open;
  if (!first2) throw new UsageError("No ladder is open. Run: stepwise ladder start --check COMMAND TASK");
  if (others.length === 0) return first2;
  throw new UsageError(
    lines(
      "Several ladders are open. Name one with --id:",
      [first2, ...others].map((item) => `  ${item.id}  ${item.goal.slice(0, 60)}`)
    )
  );
}
function start2(words, flags, { project, cwd, session }) {
  const { check: check2, scope, constraints } = flags;
  if (check2?.trim() === "") throw new UsageError("--check is empty. Leave it out if nothing can check the task.");
  if (check2 && redact(check2) !== check2)
    throw new UsageError(
      "The check seems to hold a secret, and it has to be stored. Pass that value in the environment."
    );
  const plan = {
    tier: oneOf(
      "--tier",
      flags.tier ?? "sonnet",
      aliases.filter((alias) => alias !== topModel)
    ),
    folder: (0, import_node_path24.relative)(project.root, (0, import_node_fs26.realpathSync)(cwd)),
    seconds: flags.timeout ? wholeNumber("--timeout", flags.timeout) : defaultSeconds,
    userWords: flags.words
  };
  return startLadder(project, required(words, "the task"), { ...plan, check: check2, scope, constraints }, session);
}
function specWait({ project, session }) {
  const task2 = sessionTask(project, session);
  const isRecording = task2 && !task2.state.closed && recordingState(project, session).recording !== "off";
  const missing = isRecording ? passSpecGate(task2).map(({ message }) => message) : [];
  if (!task2 || missing.length === 0) return void 0;
  const reason = `Edits wait for a spec. Complete ${scaffoldSpec(task2)}, then start the ladder again.`;
  return {
    data: { action: "wait", reason, missing },
    text: lines(
      `wait: ${reason}`,
      missing.map((item) => `- ${item}`)
    )
  };
}
function shown(step, { cwd, env }) {
  if (step.action !== "dispatch") {
    const attempts = step.attempts?.map((attempt, index) => `${index + 1}. ${describeAttempt(attempt)}`);
    return { data: step, text: lines(`${step.action}: ${step.reason}`, attempts, step.action === "stop" && step.output) };
  }
  const warnings = overruled([step.model], cwd, env);
  const prompt = `Read your brief in ${JSON.stringify(step.brief)} to its end, and carry it out.`;
  const text2 = lines(
    `dispatch: ${step.reason}`,
    warnings.map((warning) => `warning: ${warning}`),
    `Call Agent with model ${step.model}${step.effort ? `, effort ${step.effort},` : ""} and the prompt: ${prompt}`,
    `Then run: stepwise ladder next --id ${step.id} --outcome ${reports.join("|")}`
  );
  return { data: { ...step, prompt, warnings }, text: text2 };
}
function report({ project }) {
  const ended = allLadders(project).filter((item) => item.ended);
  const escalated = ended.filter(
    ({ attempts }) => attempts.some(({ model, outcome }) => model === topModel && outcome !== "unavailable")
  ).length;
  const solved = ended.filter((item) => item.ended?.outcome === "done").length;
  const share = ended.length > 0 ? escalated / ended.length : null;
  const text2 = share === null ? "No ladder has ended in this project." : `${escalated} of ${plural(ended.length, "task")} (${Math.round(share * 100)}%) went up to ${titleOf(topModel)}. ${solved} ended done.`;
  return { data: { tasks: ended.length, escalated, solved, share }, text: text2 };
}
function prices() {
  const data2 = readPrices();
  const rows = Object.entries(data2.models).map(
    ([name2, { input, output }]) => `${name2.padEnd(8)}${input} in, ${output} out`
  );
  return { data: data2, text: lines(`${data2.unit}, as of ${data2.date}:`, rows, data2.warning && `warning: ${data2.warning}`) };
}
var ladder = async (args, context) => {
  const { flags, words } = parseFlags(args, options2);
  if (!onClaude(context, flags.host))
    return inline(
      context,
      "Do the task on the session model and run the check yourself. After two failures, stop and report both."
    );
  const action = oneOf("ladder", words.shift(), ["start", "next", "resume", "report", "prices"]);
  if (action === "report") return report(context);
  if (action === "prices") return prices();
  const wait = action === "start" && specWait(context);
  if (wait) return wait;
  if (action === "start") return shown(await start2(words, flags, context), context);
  if (action === "resume") return shown(currentStep(context.project, chosen(context, flags.id)), context);
  const told2 = { report: oneOf("--outcome", flags.outcome, reports), note: flags.note, session: context.session };
  return shown(await advanceLadder(context.project, chosen(context, flags.id), told2), context);
};

// src/stepwise/workflow/gates/skill-gates.ts
function recorded(what, kind, ...others) {
  return {
    holds: ({ state, tree }) => freshPasses(state, tree).some((proof) => [kind, ...others].includes(proof.kind)),
    missing: `Record ${what} for the files as they are now: attest --kind ${kind} TEXT`
  };
}
var skillGates = {
  "findings-recorded": recorded("what you found", "observation"),
  "source-recorded": recorded("the source and what it says", "research"),
  "review-recorded": recorded("the review", "review", "security"),
  "threats-recorded": recorded("the threats examined", "security"),
  "handoff-recorded": recorded("the next step", "handoff"),
  "acceptance-named": {
    holds: ({ criteria }) => criteria.length > 0,
    missing: "Name at least one acceptance criterion, with its check, in the task's task.yaml."
  },
  "red-then-green": {
    holds: ({ state, tree }) => [...runsByCheck(state).values()].some(
      (runs) => standing(runs, tree) === "pass" && runs.slice(
        0,
        runs.findLastIndex((run) => run.tree === tree)
      ).some((run) => run.result === "fail" && run.tree !== tree)
    ),
    missing: "The same command has to be seen failing, and then passing after a change. If the fix is in already, undo it for one verify. If this is no bug fix, say so: task skill execute --reason WHY"
  },
  "brief-complete": {
    holds: ({ state }) => state.briefed,
    missing: "No complete brief has been given. Make one with the brief command."
  },
  "check-passed": {
    holds: ({ state, tree }) => hasFreshRun(state, tree),
    missing: "A check has to pass on the files as they are now."
  },
  "all-checks-fresh": {
    holds: ({ state, tree }) => [...runsByCheck(state).values()].every((runs) => runs.every(({ seen }) => seen) || standing(runs, tree) === "pass"),
    missing: "Every check of this task has to pass again on the files as they are now. To run them all, run `verify` with no command."
  },
  "baseline-compared": {
    holds: ({ state, tree }) => [...runsByCheck(state).values()].some(
      (runs) => standing(runs, tree) === "pass" && runs.some((run) => run.tree !== tree)
    ),
    missing: "The same measurement has to run under verify before the change and after it."
  },
  "diagnosis-recorded": {
    holds: ({ state }) => state.evidence.some(({ kind, how }) => kind === "observation" && how === "attested"),
    missing: "Record the new diagnosis: attest --kind observation TEXT"
  }
};

// src/stepwise/workflow/gates/done.ts
function doneFindings(task2, tree) {
  const { state } = task2;
  const now = state.tree?.id === tree && state.tree.code ? state.tree : fingerprint(task2.project);
  const spec = readSpec(task2);
  const criteria = criterionChecks(spec);
  const findings = [...state.gated ? specFindings(task2, spec) : [], ...evidenceFindings(state, now)];
  const runs = runsByCheck(state);
  const owed = state.skill === "plan" && state.baseline === tree ? [] : criteria;
  for (const check2 of owed.filter((item) => standing(runs.get(checkKey(storedCommand(item))) ?? [], tree) === "stale"))
    findings.push({
      gate: "criteria",
      message: `The criterion checked by \`${check2}\` has no fresh, passing run. To run the checks of all criteria, run \`verify\` with no command.`
    });
  const gates = state.committed && state.skill ? skillNamed(state.skill).gates : [];
  for (const gate of gates) {
    const { holds: holds2, missing } = skillGates[gate] ?? {
      holds: () => false,
      missing: `The registry lists the unknown gate ${gate}.`
    };
    const needless = gate === "check-passed" && (findings.length > 0 || onlyProseChanged(state, now));
    if (!needless && !holds2({ state: gate === "check-passed" ? acrossProse(state, now) : state, tree, criteria }))
      findings.push({ gate, message: missing });
  }
  return findings;
}

// src/stepwise/workflow/status.ts
function streakOf(state) {
  const ran = state.evidence.some(({ how }) => how === "ran");
  return state.closed ? 0 : Math.max(failureStreak(state), ran ? 0 : state.imported?.failureStreak ?? 0);
}
function currentSkill(state) {
  if (state.closed) return void 0;
  return streakOf(state) >= recoveryStreak ? "recover" : state.skill;
}
function phaseOf(state, tree) {
  if (state.closed) return state.closed.outcome === "done" || state.imported?.phase === "complete" ? "complete" : "idle";
  const skill2 = currentSkill(state);
  if (skill2 === "recover") return "recovering";
  if (tree && hasFreshRun(state, tree)) return state.origin === "ambient" && state.idle ? "complete" : "verifying";
  if (tree !== state.baseline) return "executing";
  return state.imported?.phase ?? (skill2 ? skillNamed(skill2).phase : "idle");
}
function taskStatus(project, task2, tree) {
  const state = task2?.state ?? emptyState();
  const generation = state.generation + (state.tree && state.tree.id !== tree && !state.edited ? 1 : 0);
  const verified = state.evidence.findLast((proof) => proof.result === "pass" && isBehaviourRun(proof));
  const substantial = state.grade !== "light" || state.baseline !== tree;
  return {
    schemaVersion: 3,
    stateRevision: state.revision,
    workspaceId: workspaceOf(project),
    phase: phaseOf(state, tree),
    currentSkill: currentSkill(state) ?? null,
    failureStreak: streakOf(state),
    substantial,
    mutationGeneration: generation,
    verifiedGeneration: tree && hasFreshRun(state, tree) ? generation : Math.min(verified?.generation ?? -1, generation - 1),
    activeCard: !state.closed && state.goal || null,
    lastDecision: state.skill ? {
      selectedSkill: state.skill,
      grade: state.grade,
      reasons: state.reasons,
      requiredGates: state.committed ? skillNamed(state.skill).gates : []
    } : null,
    evidence: state.evidence.map((proof) => ({
      kind: proof.kind,
      source: proof.command ?? proof.how,
      result: proof.result,
      detail: proof.detail,
      generation: proof.generation,
      timestamp: proof.at,
      workspaceId: proof.workspace ?? null,
      how: proof.how,
      fresh: proof.tree === tree
    })),
    updatedAt: state.updatedAt ?? null,
    task: task2 ? {
      id: task2.id,
      goal: state.goal,
      grade: state.grade,
      gated: state.gated,
      closed: !!state.closed,
      bypassed: !!state.everBypassed
    } : null,
    missing: task2 && tree && !state.closed && (substantial || state.origin !== "ambient") ? doneFindings(task2, tree) : []
  };
}
function handoffOf({ state }) {
  return state.closed ? void 0 : state.evidence.findLast(({ kind }) => kind === "handoff")?.detail;
}
function taskLine({ state }) {
  if (state.closed || state.origin === "ambient") return void 0;
  const goal = JSON.stringify(state.goal.length > 80 ? `${state.goal.slice(0, 80)}\u2026` : state.goal);
  const streak = streakOf(state);
  return `Open task: ${goal} (${currentSkill(state) ?? "no skill"}, ${state.grade}${streak > 0 ? `, one check failed ${streak}\xD7` : ""}).`;
}

// src/stepwise/workflow/store/legacy.ts
var import_node_fs27 = require("node:fs");
var import_node_path25 = require("node:path");
var id = "imported";
function importLegacy(project) {
  const file = (0, import_node_path25.join)(project.root, `.${topModel}/state.json`);
  if (!(0, import_node_fs27.existsSync)(file) || (0, import_node_fs27.existsSync)(journalOf(project, id))) return void 0;
  let old;
  try {
    old = JSON.parse(readTextFile(file));
    if (![1, 2, 3].includes(valueAt(old, "schemaVersion")))
      throw new Error("its schemaVersion is not 1, 2 or 3");
  } catch (error) {
    return { imported: false, message: `An older state.json was not imported: ${messageOf(error)}.` };
  }
  const count = (key) => Math.max(0, Number(valueAt(old, key)) || 0);
  const phase = textAt(old, "phase");
  const skill2 = registry().skills.find((item) => item.id === textAt(old, "currentSkill")?.split("-").at(-1))?.id;
  const substantial = valueAt(old, "substantial") === true;
  const reasons = listAt(old, "lastDecision", "reasons").map(String);
  const goal = textAt(old, "activeCard") ?? "Work from an older state file";
  startJournal(project, id, {
    origin: "import",
    goal,
    skill: skill2,
    reasons,
    grade: substantial ? "standard" : "light",
    tree: fingerprint(project)
  });
  const task2 = loadTask(project, id);
  for (const record of listAt(old, "evidence")) {
    const kind = evidenceKinds.find((item) => item === textAt(record, "kind")) ?? "observation";
    const result = textAt(record, "result") === "pass" ? "pass" : "fail";
    const at = textAt(record, "timestamp");
    const proof = {
      kind,
      result,
      how: "imported",
      command: textAt(record, "source"),
      workspace: textAt(record, "workspaceId")
    };
    note(task2, { type: "evidence", ...proof, detail: textAt(record, "detail") ?? "", ...at && { at } });
  }
  note(task2, {
    type: "import",
    phase,
    substantial,
    failureStreak: count("failureStreak"),
    generation: count("mutationGeneration")
  });
  const terminal = boundTask(project);
  if (phase === "complete" || phase === "idle") note(task2, { type: "close", outcome: "left", reason: `It was ${phase}.` });
  else if (!terminal || terminal.state.closed) bind(task2);
  return {
    imported: true,
    message: "An older state.json was imported, and left in place. Its evidence counts as history."
  };
}

// src/stepwise/workflow/switch.ts
var import_node_fs28 = require("node:fs");
var import_node_path26 = require("node:path");
function save(project, settings) {
  privateFolder(project.root, storeName);
  if (project.problem) setAside(project.configFile);
  writeData(project.configFile, { version: 1, ...settings });
}
function switchOn(project, record, models = []) {
  const { root } = project;
  if ((0, import_node_path26.dirname)(root) === root || (0, import_node_fs28.existsSync)(homedir()) && root === (0, import_node_fs28.realpathSync)(homedir()))
    throw new UsageError("That would switch stepwise on for every folder below this one. Run it inside a project.");
  const data2 = { on: true, record, models };
  save(project, { ...data2, tree: fingerprint(project).id });
  const legacy = importLegacy({ ...project, ...data2 });
  const recording = record ? `, and recording${models.length > 0 ? ` on ${models.join(", ")}` : ""}` : "";
  return {
    data: data2,
    text: [`Stepwise is on${recording}. Its data stays in ${storeName}/, which git ignores.`, legacy?.message].join("\n").trim()
  };
}
function switchOff(project) {
  const data2 = { on: false, record: false, models: project.models };
  if ((0, import_node_fs28.existsSync)(project.configFile)) save(project, data2);
  return { data: data2, text: "Stepwise is off." };
}

// src/stepwise/workflow/commands/lifecycle.ts
var on = (args, { project }) => {
  const { flags } = parseFlags(args, { record: { type: "boolean" }, models: { type: "string" } });
  if (flags.models !== void 0 && !flags.record)
    throw new UsageError("--models limits recording, so it needs --record.");
  return switchOn(
    project,
    flags.record ?? false,
    flags.models?.toLowerCase().split(/[\s,]+/).filter(Boolean)
  );
};
var off = (args, { project }) => {
  parseFlags(args, {});
  return switchOff(project);
};
var status = (args, context) => {
  const { flags } = parseFlags(args, taskFlag);
  const { project } = context;
  const legacy = project.on ? importLegacy(project) : void 0;
  const task2 = project.on || flags.task ? chosenTask(context, flags.task) : void 0;
  const fields2 = taskStatus(project, task2, task2 && fingerprint(project).id);
  const { recording, model } = recordingState(project, context.session ?? task2?.state.session);
  const torn = task2?.state.torn && `${plural(task2.state.torn, "line")} of the journal could not be read, and stepwise went on without.`;
  const problems = [project.problem, torn, legacy?.imported === false && legacy.message].filter(
    (item) => typeof item === "string"
  );
  const about = {
    off: "",
    on: ", and recording",
    excluded: `, but not recording on ${model}`,
    unknown: ". The session's model is unknown so far, so nothing is recorded"
  };
  const text2 = lines(
    project.on ? `Stepwise is on${about[recording]}.` : "Stepwise is off. Turn it on with: stepwise on",
    task2 && `Task ${task2.id}: ${task2.state.goal.split("\n")[0] || "(no goal)"}`,
    task2 && `${[fields2.phase, task2.state.grade, currentSkill(task2.state), task2.state.bypass && "bypassed"].filter(Boolean).join(", ")}`,
    task2 && handoffOf(task2) && `handoff: ${handoffOf(task2)}`,
    fields2.missing.map(({ message }) => `missing: ${message}`),
    problems.map((problem) => `warning: ${problem}`)
  );
  return { data: { on: project.on, recording, model: model ?? null, ...fields2, problems }, text: text2 };
};
var done = (args, context) => {
  const task2 = openChosen(context, parseFlags(args, taskFlag).flags.task);
  if (!task2)
    return {
      data: { done: false, missing: [{ gate: "task", message: "No task is open." }] },
      text: "No task is open.",
      code: 1
    };
  const tree = fingerprint(context.project).id;
  const missing = doneFindings(task2, tree);
  const listed2 = missing.map(({ message }) => `- ${message}`);
  if (missing.length > 0 && !task2.state.bypass)
    return {
      data: { done: false, task: task2.id, missing },
      text: lines(
        "Not done:",
        listed2,
        !task2.state.gated && "If the failure is the result to report, or you are giving up, end the task as not done: task leave REASON"
      ),
      code: 1
    };
  note(task2, {
    type: "close",
    outcome: "done",
    tree,
    reason: missing.length > 0 ? lines("Under a bypass, without:", listed2) : void 0
  });
  const text2 = missing.length > 0 ? lines(`Task ${task2.id} is closed under a bypass, without:`, listed2) : `Task ${task2.id} is done.`;
  return { data: { done: true, task: task2.id, missing }, text: text2 };
};
var bypass = (args, context) => {
  const { flags, words } = parseFlags(args, taskFlag);
  const reason = required(words, "the reason for the bypass");
  const task2 = openChosen(context, flags.task);
  if (!task2) throw new UsageError("No task is open.");
  note(task2, { type: "bypass", reason });
  return {
    data: { task: task2.id, bypassed: true },
    text: `The gates of task ${task2.id} are lifted. That is on the record, and it can no longer be promoted.`
  };
};

// src/stepwise/workflow/commands/records.ts
var import_node_fs33 = require("node:fs");

// src/stepwise/workflow/records/corpus.ts
var import_node_fs32 = require("node:fs");
var import_node_path31 = require("node:path");

// src/stepwise/workflow/gates/report.ts
var import_node_path30 = require("node:path");

// src/stepwise/workflow/gates/coverage.ts
var import_node_fs29 = require("node:fs");
var import_node_path27 = require("node:path");
var languages = [
  {
    manifest: "package.json",
    sources: /\.[cm]?[jt]sx?$/,
    programs: /^(?:node|vitest|jest|mocha|tsc|eslint|biome|deno)$/
  },
  { manifest: "pyproject.toml", sources: /\.py$/, programs: /^(?:python[\d.]*|pytest|tox|ruff|mypy)$/ },
  { manifest: "Cargo.toml", sources: /\.rs$/, programs: /^cargo$/ },
  { manifest: "go.mod", sources: /\.go$/, programs: /^go$/ },
  { manifest: "Gemfile", sources: /\.rb$/, programs: /^(?:ruby|rspec)$/ },
  { manifest: "pom.xml", sources: /\.(?:java|kt)$/, programs: /^(?:mvn|gradlew?)$/ }
];
var deepestRecipe = 3;
function chosenBy(words) {
  const flags = words[0] === "cargo" ? words.join(" ").matchAll(/ (?:--package[ =]|-p ?)([\w-]+)/g) : [];
  return [...flags].map(([, name2 = ""]) => name2);
}
function runsOf(root, line, start4, depth = 0) {
  return programsIn(line).flatMap(({ words, entered }) => {
    const folder = (0, import_node_path27.relative)(root, (0, import_node_path27.resolve)(root, start4, ...entered)).replaceAll(import_node_path27.sep, "/") || ".";
    const recipe = depth < deepestRecipe ? recipeOf((0, import_node_path27.join)(root, folder), words) : void 0;
    return recipe ? recipe.flatMap((item) => runsOf(root, item, folder, depth + 1)) : { program: (0, import_node_path27.basename)(words[0] ?? ""), folder, chosen: chosenBy(words) };
  });
}
function packageOf(root, path, manifest) {
  let folder = import_node_path27.posix.dirname(path);
  while (folder !== "." && !(0, import_node_fs29.existsSync)((0, import_node_path27.join)(root, folder, manifest))) folder = import_node_path27.posix.dirname(folder);
  return folder;
}
function packageName(folder, manifest) {
  return /^name\s*=\s*["']([\w-]+)/m.exec(textOf(folder, manifest) ?? "")?.[1] ?? "";
}
var holds = (outer, inner) => outer === "." || `${inner}/`.startsWith(`${outer}/`);
function uncovered(root, passes, changed) {
  const runs = passes.flatMap(({ command = "", folder }) => runsOf(root, command, folder || "."));
  const missed = changed.flatMap((path) => {
    const language = languages.find(({ sources: sources2, manifest }) => sources2.test(path) || (0, import_node_path27.basename)(path) === manifest);
    if (!language) return [];
    const home = packageOf(root, path, language.manifest);
    const mayCover = ({ program, folder, chosen: chosen2 }) => (chosen2.length === 0 || chosen2.includes(packageName((0, import_node_path27.join)(root, home), language.manifest))) && (holds(folder, home) || holds(home, folder)) && (language.programs.test(program) || !languages.some(({ programs }) => programs.test(program)));
    return runs.length === 0 || runs.some(mayCover) ? [] : home === "." ? path : `${home}/`;
  });
  return [...new Set(missed)];
}

// src/stepwise/workflow/gates/own-work.ts
var import_node_fs30 = require("node:fs");
var import_node_path28 = require("node:path");
var clockLag = 10;
function changedAt(file) {
  return (0, import_node_fs30.existsSync)(file) ? (0, import_node_fs30.lstatSync)(file).ctimeMs + clockLag : changedAt((0, import_node_path28.dirname)(file));
}
var recordsFrom = ({ project }, ...args) => gitRecords(project.root, args);
function wasEdited({ state: { turn } }, path) {
  return !!turn?.edited?.some((file) => isCode(file) && `${file}/`.startsWith(`${path}/`));
}
var startOfWork = ({ state: { turn } }) => turn?.movedAt ?? turn?.startedAt;
function hasChanged(task2, file) {
  const start4 = startOfWork(task2);
  return !start4 || changedAt(file) >= Date.parse(start4);
}
function writtenCode(task2, paths) {
  return paths.filter(
    (path) => isCode(path) && (wasEdited(task2, path) || hasChanged(task2, (0, import_node_path28.join)(task2.project.root, path)))
  );
}
function unstagedPaths(task2, tree) {
  const atStart = task2.state.turn?.dirty ?? [];
  if (!isRepository(task2.project.root)) return changedPaths({ ...tree, dirty: atStart }, tree);
  const isListCut = tree.dirty.length >= maxNamed;
  return isListCut ? recordsFrom(task2, "ls-files", "-m", "-o", "--exclude-standard") : tree.dirty.filter((item) => !atStart.includes(item)).map(pathOf);
}
var unstagedCode = (task2, tree) => writtenCode(task2, unstagedPaths(task2, tree));
var namesOnly = ["--name-only", "--no-renames", "--relative"];
function firstOwnSecond(task2) {
  const { turn, began } = task2.state;
  const start4 = Date.parse(startOfWork(task2) ?? began?.at ?? "") || 0;
  return `${new Date(turn?.edited || turn?.hasStored ? start4 : start4 + 1e3).toISOString().slice(0, 19)}Z`;
}
function commitBefore(entry) {
  const [name2 = "", parents = "", action = ""] = entry.split("\n");
  return action.startsWith("commit (amend)") ? name2.replace(/\d+/, (place) => `${Number(place) + 1}`) : parents.split(" ")[0];
}
function committedPaths(task2) {
  const reflog = (0, import_node_path28.join)(task2.project.root, ".git/logs/HEAD");
  if ((0, import_node_fs30.existsSync)(reflog) && !hasChanged(task2, reflog)) return [];
  const ownCommits = [
    ...["log", "--walk-reflogs", "--extended-regexp", "--grep-reflog=^(commit|am|rebase.*continue)"],
    // Before the first commit there is no HEAD.
    ...[`--since=${firstOwnSecond(task2)}`, "--ignore-missing", "HEAD"]
  ];
  const firstCommit = recordsFrom(task2, ...ownCommits, "--format=%gd%n%P%n%gs").at(-1);
  if (!firstCommit) return [];
  const paths = recordsFrom(task2, ...ownCommits, ...namesOnly, "--cc", "--format=");
  const base = commitBefore(firstCommit);
  const differing = new Set(base ? recordsFrom(task2, "diff", "--cached", ...namesOnly, base) : paths);
  return paths.filter((path) => differing.has(path));
}
function storedCode(task2) {
  if (!isRepository(task2.project.root)) return [];
  const { hasStored, edited, dirty = [] } = task2.state.turn ?? {};
  const staged = hasStored || edited ? recordsFrom(task2, "diff", "--cached", ...namesOnly) : [];
  const ownStaged = staged.filter((path) => hasStored || wasEdited(task2, path));
  const paths = writtenCode(task2, [...ownStaged, ...committedPaths(task2)]);
  if (paths.length === 0 || dirty.length === 0) return paths;
  const asFound = new Set(
    indexedItems(task2.project.root).filter((item) => dirty.includes(item)).map(pathOf)
  );
  return paths.filter((path) => !asFound.has(path));
}
function mayHideChanges({ project: { root }, state: { turn } }, tree) {
  if (!isRepository(root)) return tree.dirty.length >= maxNamed;
  return !!turn?.hasStored && !!git(root, ["rev-parse", "--revs-only", "HEAD"]) && !git(root, ["reflog", "-1"]);
}
function ownChanges(task2, tree) {
  const edited = mayHideChanges(task2, tree) ? writtenCode(task2, task2.state.turn?.edited ?? []) : [];
  return [.../* @__PURE__ */ new Set([...unstagedCode(task2, tree), ...storedCode(task2), ...edited])];
}

// src/stepwise/workflow/gates/test-changes.ts
var import_node_fs31 = require("node:fs");
var import_node_path29 = require("node:path");
var testPath = /(?:^|\/)(?:tests?|specs?|__tests__|__snapshots__)\/|(?:^|[/._-])(?:test|spec)s?[._-][^/]*$|Tests?\.\w+$/;
var skip = /\b(?:test|it|describe|suite|context|t)\.(?:skip|skipIf|todo|only|fails|failing|Skipf?|SkipNow)\b|\bx(?:it|test|describe)\b[ (]|\bskip: *(?!false)\S|\b(?:pytest|mark|unittest)\.(?:skip|xfail)|\bskipTest\(|@(?:Disabled|Ignore)\b|#\[ignore/;
var testCase = /^\s*(?:x?(?:test|it)\b[.( ]|(?:async )?def test|func Test|#\[test\]|@Test\b|\[(?:Fact|Test)\])/;
var expectation = /\b(?:(?<!\.)expect|assert\w*|should|want|expected)\b|\.to[A-Z]\w+\(|\b(?:strict|deep\w*)Equal\(/;
function bare(line) {
  return line.replace(/[\s;,"']/g, "");
}
function weakening(path, diff) {
  const lines2 = diff.slice(Math.max(0, diff.indexOf("\n@@"))).split("\n");
  const marked = (sign) => lines2.filter((line) => line[0] === sign).map((line) => line.slice(1));
  const [removed, added] = [marked("-"), marked("+")];
  const growth = (pattern2) => added.filter((line) => pattern2.test(line)).length - removed.filter((line) => pattern2.test(line)).length;
  if (growth(skip) > 0) return `tests skipped in ${path}`;
  if (/^deleted file/m.test(diff) || growth(testCase) < 0) return `tests removed from ${path}`;
  const kept = bare(added.filter((line) => !/^\s*(?:\/\/|#)/.test(line)).join(""));
  const isExpectation = (line) => path.endsWith(".snap") || expectation.test(line) && !/^\s*(?:import|from|use|\/\/|#)|= require\(/.test(line);
  return removed.some((line) => isExpectation(line) && !kept.includes(bare(line))) ? `expectations changed in ${path}` : void 0;
}
function diffSince(root, at) {
  const options4 = ["-U0", "-M", "--no-color", "--no-ext-diff", "--no-textconv", "--no-prefix", "--relative"];
  for (const base of [...at ? [`HEAD@{${at.slice(0, 19)}Z}`] : [], "HEAD"]) {
    try {
      return git(root, [
        "-c",
        "core.quotePath=false",
        "diff",
        ...options4,
        base,
        "--",
        ":(icase)*test*",
        ":(icase)*spec*",
        "*.snap",
        "*.rs"
      ]);
    } catch {
    }
  }
  return "";
}
function hasOwnTests(root, path, diff) {
  const file = (0, import_node_path29.join)(root, path);
  return path.endsWith(".rs") && `${diff}${(0, import_node_fs31.existsSync)(file) ? (0, import_node_fs31.readFileSync)(file, "utf8") : ""}`.includes("#[test]");
}
function weakenedTests(root, { began }, tree) {
  const usersOwn = tree.dirty.filter((item) => began?.dirty.includes(item)).map(pathOf);
  return diffSince(root, began?.at).split(/^diff --git /m).flatMap((diff) => {
    const path = /^(?:---|\+\+\+) (?!\/dev\/null)(.+?)\t?$/m.exec(diff)?.[1];
    if (!path || !(testPath.test(path) || hasOwnTests(root, path, diff)) || isProse(path) || usersOwn.includes(path))
      return [];
    return weakening(path, diff) ?? [];
  });
}

// src/stepwise/workflow/gates/report.ts
function short(text2 = "") {
  const line = text2.replace(new RegExp("(?:\\s|\\p{Cc})+", "gu"), " ");
  return line.length > 100 ? `${line.slice(0, 99)}\u2026` : line;
}
function listed(items, separator) {
  const all = [...new Set(items)];
  return [...all.slice(0, 5), ...all.length > 5 ? [`and ${all.length - 5} more`] : []].join(separator);
}
function named({ command, folder }) {
  return `\`${short(command)}\`${folder ? ` in ${short(folder)}/` : ""}`;
}
function narrowed(state, passes) {
  const replaced = state.evidence.filter(({ replaces, result }) => replaces && result === "pass").filter(
    ({ replaces }) => !runsByCheck(state).get(replaces ?? "")?.some(({ result }) => result === "pass")
  ).map((proof) => `\`${short(proof.replaces)}\` was replaced by ${named(proof)}`);
  const extended = [...runsByCheck(state)].flatMap(([key, runs]) => {
    const pass = runs.at(-1)?.result === "fail" && passes.find((run) => checkKey(run.command, run.folder).startsWith(`${key} `));
    return pass ? `\`${short(key)}\` failed and was narrowed to ${named(pass)}` : [];
  });
  return [...replaced, ...extended];
}
function reportOn(task2, tree) {
  const { root } = task2.project;
  const state = acrossProse(task2.state, tree);
  const failures = failingRuns(state, tree.id);
  const exitedWell = freshPasses(state, tree.id).filter(isBehaviourRun).filter((pass) => !failures.some(({ command }) => command === pass.command));
  const idle = exitedWell.filter(({ command = "", folder = "" }) => checksNothing((0, import_node_path30.join)(root, folder), command));
  const passes = exitedWell.filter((pass) => !idle.includes(pass) && !pass.empty);
  const missed = uncovered(root, passes, ownChanges(task2, tree));
  const recent = { ...state, evidence: state.evidence.filter(({ at }) => at >= (state.began?.at ?? "")) };
  const flags = [
    ...state.everBypassed ? [`bypassed${state.bypass ? ` ("${short(state.bypass)}")` : ""}`] : [],
    ...idle.map((pass) => `${named(pass)} cannot fail`),
    ...exitedWell.filter(({ empty }) => empty).map((pass) => `${named(pass)} ran no test`),
    ...narrowed(recent, passes),
    ...weakenedTests(root, state, tree).map(short),
    ...missed.map((place) => `no check covered ${short(place)}`)
  ];
  const failed = failures.length > 0 && `${listed(failures.map(named), ", ")} failed.`;
  const results = [
    passes.length > 0 && failed,
    passes.length > 0 ? `${listed(passes.map(named), ", ")} passed${missed.length > 0 ? "" : " on these files"}.` : "no check has passed on these files.",
    passes.length === 0 && failed,
    flags.length > 0 && `Look at: ${listed(flags, "; ")}.`,
    stalePlan(task2)
  ];
  return { text: `Stepwise: ${results.filter(Boolean).join(" ")}`, flags: [...new Set(flags)] };
}

// src/stepwise/workflow/records/timeline.ts
var rowKinds = [
  "task",
  "session",
  "prompt",
  "read",
  "search",
  "plan",
  "todos",
  "brief",
  "spec",
  "observed",
  "rejected",
  "block",
  "edit",
  "command",
  "evidence",
  "reply",
  "bypass",
  "attempt",
  "rating"
];
function told(entry) {
  switch (entry.type) {
    case "open":
    case "goal":
      return entry.origin === "ambient" ? void 0 : ["task", `Opened (${[entry.skill, entry.grade].filter(Boolean).join(", ") || entry.origin}): ${entry.goal}`];
    case "skill":
      return ["task", `Skill set to ${entry.skill}: ${entry.reason}`];
    case "grade":
      return ["task", `Raised to ${entry.grade}: ${entry.reason}`];
    case "close":
      return ["task", `Closed: ${entry.outcome}${entry.reason ? `. ${entry.reason}` : ""}`];
    case "start":
    case "compact":
      return ["session", `${entry.type === "start" ? "Started" : "Compacted"}${entry.text ? ` (${entry.text})` : ""}`];
    case "read":
      return ["read", entry.paths.join(", ")];
    case "edit":
      return [
        "edit",
        `${entry.paths.join(", ") || "Files"}${entry.ungated ? " (through the shell, before the spec)" : ""}`
      ];
    case "command":
      return ["command", entry.command && `${entry.command}${entry.result ? ` (${entry.result})` : ""}`];
    case "evidence":
      return [
        "evidence",
        `${entry.result}, ${entry.kind}, ${entry.seen ? "seen" : entry.how}: ${entry.command ?? entry.detail}${entry.replaces ? `, in place of ${entry.replaces}` : ""}`
      ];
    case "report":
      return ["evidence", entry.text];
    case "block":
      return ["block", `${entry.gate === "spec" ? "The spec was incomplete" : "A stop was refused"}: ${entry.text}`];
    case "spec":
      return ["spec", `Complete. Decided: ${entry.text}`];
    case "bypass":
      return ["bypass", entry.reason];
    case "attempt":
      return ["attempt", describeAttempt(entry)];
    case "rating":
      return ["rating", [entry.rating, entry.note].filter(Boolean).join(": ")];
    case "prompt":
    case "search":
    case "plan":
    case "todos":
    case "brief":
    case "reply":
      return [entry.type, entry.text];
    default:
      return void 0;
  }
}
function timelineOf(entries) {
  return entries.flatMap((entry) => {
    const [kind, text2] = told(entry) ?? [];
    const rows = (name2, texts = []) => texts.map((item) => ({ at: entry.at, kind: name2, text: item }));
    const own = kind && text2 ? rows(kind, [text2]) : [];
    return entry.type === "spec" ? [...rows("observed", entry.observations), ...own, ...rows("rejected", entry.rejected)] : own;
  });
}
function oneLine(text2) {
  const line = text2.replace(/\s+/g, " ").trim();
  return line.length > 160 ? `${line.slice(0, 159)}\u2026` : line;
}
function timelineText(rows) {
  return rows.map(({ at, kind, text: text2 }) => `${at.slice(11, 19)}  ${kind.padEnd(8)}  ${oneLine(text2)}`).join("\n");
}
function code(text2) {
  const line = oneLine(text2);
  const ticks = "`".repeat(Math.max(0, ...(line.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  const pad = ticks.length > 1 ? " " : "";
  return ticks + pad + line + pad + ticks;
}
function timelineMarkdown(goal, rows) {
  const items = rows.map(({ at, kind, text: text2 }, index) => `${index + 1}. ${at.slice(11, 19)} **${kind}** ${code(text2)}`);
  return `### Timeline${goal ? `: ${code(goal)}` : ""}

${items.join("\n")}
`;
}

// src/stepwise/workflow/records/corpus.ts
var ratings = ["exemplary", "normal", "flawed"];
var shelves = ["golden", "flawed"];
function shelfOf({ state }) {
  return state.rating?.rating === "flawed" ? "flawed" : "golden";
}
function promotedCopy({ project, id: id2 }) {
  return shelves.map((shelf) => (0, import_node_path31.join)(project.store, "corpus", shelf, id2)).find(import_node_fs32.existsSync);
}
function barToPromotion(task2) {
  const { state } = task2;
  if (state.everBypassed) return "Its gates were bypassed.";
  if (!state.rating) return `It has no rating. Run: stepwise rate ${ratings.join("|")}`;
  if (promotedCopy(task2)) return "It is in the corpus already.";
  if (shelfOf(task2) === "flawed") return void 0;
  if (state.closed?.outcome !== "done") return "It was left unfinished, so it can only be a flawed example.";
  if (state.ungatedEdits) return "Files were changed before its spec, so it can only be a flawed example.";
  return specFindings(task2, readSpec(task2)).length > 0 ? "It has no complete spec, so it can only be a flawed example." : void 0;
}
function doubtsAbout(task2) {
  const { project, id: id2, state } = task2;
  const entries = readJournal(project, id2);
  const closed = entries.findIndex(({ type }) => type === "close");
  const final = entriesOf(entries.slice(closed), "report").at(-1);
  if (final) return final.flags;
  const tree = state.tree?.id === state.closed?.tree && state.tree ? state.tree : fingerprint(project);
  return [.../* @__PURE__ */ new Set([...entriesOf(entries, "report").at(-1)?.flags ?? [], ...reportOn(task2, tree).flags])];
}
function promoteTask(task2) {
  const { project, id: id2, state } = task2;
  const folder = (0, import_node_path31.join)(project.store, "corpus", shelfOf(task2), id2);
  const draft = `${folder}.tmp`;
  const entries = readJournal(project, id2);
  (0, import_node_fs32.rmSync)(draft, { recursive: true, force: true });
  (0, import_node_fs32.mkdirSync)(draft, { recursive: true });
  for (const entry of entries) appendRecord((0, import_node_path31.join)(draft, "journal.jsonl"), entry);
  if ((0, import_node_fs32.existsSync)(specFile(task2))) writeText((0, import_node_path31.join)(draft, "task.yaml"), (0, import_node_fs32.readFileSync)(specFile(task2), "utf8"));
  writeText((0, import_node_path31.join)(draft, "timeline.md"), timelineMarkdown(state.goal, timelineOf(entries)));
  (0, import_node_fs32.renameSync)(draft, folder);
  return folder;
}
var identifying = [
  [/\b[a-z][a-z\d+.-]{1,20}:\/\/\S+/gi, "[url]"],
  [/[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+/g, "[address]"],
  [/(["'`])(?:[A-Za-z]:|~)?[\\/][^"'`\n]{1,300}\1|(?<!\S)(?!and\/or\b)[^\s/\\]*[\\/]\S*[\w/\\]/g, "[path]"],
  [/\b\d{1,3}(?:\.\d{1,3}){3}\b/g, "[address]"],
  [
    /\b(?:ladder-)?\d{4}-\d\d-\d\d-[\da-f]{8}\b|\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b(?=[a-f]*\d)[\da-f]{7,}\b|\b[A-Z]{2,10}-\d{2,}\b(?<!SHA-\d+|UTF-\d+|AES-\d+|ISO-\d+)|#\d+\b/g,
    "[id]"
  ],
  [/(?<![\w.-])(?!e\.g|i\.e)[\w-]*(?:\.[A-Za-z][\w-]*)+/g, "[name]"]
];
function anonymous(text2) {
  return identifying.reduce((all, [pattern2, mark]) => all.replace(pattern2, mark), redact(text2.slice(0, 2e3))).replace(/\s+/g, " ").trim();
}
function rulesIn(folder, shelf) {
  const stated = entriesOf(parseJournal((0, import_node_fs32.readFileSync)((0, import_node_path31.join)(folder, "journal.jsonl"))).entries, "rating").at(-1)?.rules ?? [];
  const { data: data2 } = shelf === "golden" ? readSpecFile((0, import_node_path31.join)(folder, "task.yaml")) : {};
  const pairs = (items, kind, ...keys) => items.map((item) => keys.map((key) => textAt(item, key))).filter((texts) => !texts.some(isPlaceholder)).map((texts) => ({ kind, text: texts.join(" \u2014 ") }));
  return [
    ...stated.map((text2) => ({ kind: "rule", text: text2 })),
    ...pairs(
      listAt(data2, "decisions").flatMap((item) => listAt(item, "rejected")),
      "avoid",
      "option",
      "why"
    ),
    ...pairs(listAt(data2, "risks"), "risk", "risk", "mitigation")
  ];
}
function distilledRules({ store }) {
  const rules = shelves.flatMap((shelf) => {
    const folder = (0, import_node_path31.join)(store, "corpus", shelf);
    return ((0, import_node_fs32.existsSync)(folder) ? (0, import_node_fs32.readdirSync)(folder).sort() : []).filter((id2) => /^[\w-]+$/.test(id2)).flatMap((id2) => rulesIn((0, import_node_path31.join)(folder, id2), shelf));
  });
  const clean = rules.map(({ kind, text: text2 }) => ({ kind, text: anonymous(text2) }));
  return [...new Map(clean.map((rule) => [rule.text.toLowerCase(), rule])).values()];
}

// src/stepwise/workflow/records/shadow.ts
var common = /^(?:the|and|for|that|this|with|not|are|was|from|would|will|can|has|have|its|into|when|than|but|all|any|only|one)$/;
var sections = [...specSections, "rejected"];
function itemsOf(spec, section) {
  const items = section === "rejected" ? listAt(spec, "decisions").flatMap((item) => listAt(item, section)) : [valueAt(spec, section)].flat();
  const texts = items.map(
    (item) => ["path", "decision", "option", "criterion", "risk"].map((key) => textAt(item, key)).find(Boolean) ?? item
  );
  return texts.filter((text2) => !isPlaceholder(text2)).map(String);
}
function keywords(text2) {
  const words = text2.toLowerCase().match(/[\p{L}\d]{3,}/gu) ?? [];
  return [
    ...new Set(words.filter((word2) => !common.test(word2)).map((word2) => word2.replace(/(?<=...)(?:ing|ed|s)$/, "")))
  ];
}
function isCovered(item, others, section) {
  if (others.includes(item)) return true;
  const [own, theirs] = [keywords(item), keywords(others.join(" "))];
  return section !== "context" && own.filter((word2) => theirs.includes(word2)).length * 2 >= Math.max(1, own.length);
}
function isEmptySpec(spec) {
  return specSections.every((section) => itemsOf(spec, section).length === 0);
}
function onlyIn(spec, other) {
  return sections.flatMap(
    (section) => itemsOf(spec, section).filter((item) => !isCovered(item, itemsOf(other, section), section)).map((text2) => ({ section, text: text2 }))
  );
}

// src/stepwise/workflow/commands/records.ts
function recorded2(context, id2) {
  const task2 = chosenTask(context, id2);
  const work = id2 || task2 && task2.state.origin !== "ambient" ? void 0 : findTask(context.project, ({ state }) => state.origin !== "ambient");
  if (work) return wholeTask(context.project, work.id);
  if (task2) return task2;
  throw new UsageError("No task has been recorded in this project.");
}
function refusal({ id: id2 }, reason) {
  return { data: { task: id2, refused: reason }, text: `Task ${id2} is refused. ${reason}`, code: 1 };
}
var stillOpen = "It is still open. Close it with: stepwise done";
var timeline = (args, context) => {
  const { flags } = parseFlags(args, { ...taskFlag, kind: { type: "string", multiple: true }, markdown: { type: "boolean" } });
  const kinds2 = flags.kind?.flatMap((list2) => list2.toLowerCase().split(/[\s,]+/)).map((kind) => oneOf("--kind", kind, rowKinds));
  const { id: id2, state } = recorded2(context, flags.task);
  const events = timelineOf(readJournal(context.project, id2)).filter(({ kind }) => !kinds2 || kinds2.includes(kind));
  return {
    data: { task: id2, goal: state.goal, events },
    text: flags.markdown ? timelineMarkdown(state.goal, events) : timelineText(events) || "Nothing is recorded."
  };
};
function filledSpec(file) {
  const { data: data2, problem } = readSpecFile(file);
  if (problem) throw new UsageError(`${file} cannot be read: ${problem}.`);
  if (isEmptySpec(data2))
    throw new UsageError(
      `${file} ${(0, import_node_fs33.existsSync)(file) ? "has not been filled in" : "does not exist"}, so there is nothing to compare.`
    );
  return data2;
}
var shadow = (args, context) => {
  const { flags, words } = parseFlags(args, { ...taskFlag, compare: { type: "boolean" } });
  const [model = ""] = words;
  if (!/^\w[\w.-]{0,60}$/.test(model))
    throw new UsageError("Give the second model's name, in letters, digits, dots and hyphens.");
  const task2 = recorded2(context, flags.task);
  const file = taskFile(task2.project, task2.id, `shadow/${model}.yaml`);
  if (flags.compare) {
    const [own, second] = [filledSpec(specFile(task2)), filledSpec(file)];
    const data2 = { task: task2.id, onlyInTask: onlyIn(own, second), onlyInShadow: onlyIn(second, own) };
    const listed2 = (title, items) => lines(
      `Only in ${title}:${items.length > 0 ? "" : " nothing"}`,
      items.map(({ section, text: text2 }) => `- ${section}: ${text2}`)
    );
    return { data: data2, text: lines(listed2("the task's spec", data2.onlyInTask), listed2(`${model}'s spec`, data2.onlyInShadow)) };
  }
  const entries = readJournal(task2.project, task2.id);
  const goal = [...entriesOf(entries, "open"), ...entriesOf(entries, "goal")].at(-1)?.goal;
  if (!goal) throw new UsageError("This task has no goal to write a second spec for.");
  if (!(0, import_node_fs33.existsSync)(file)) writeText(file, blankSpec(goal));
  const path = shownPath(context, file);
  const prompt = `Read the code, then fill in ${JSON.stringify(path)} as your own spec for this goal. Do not open the task's task.yaml, and change no other file.

${goal}`;
  return {
    data: { task: task2.id, path, prompt },
    text: `Give ${model} this, then run: stepwise shadow ${model} --compare

${prompt}`
  };
};
var rate = (args, context) => {
  const { flags, words } = parseFlags(args, { ...taskFlag, note: { type: "string" }, rule: { type: "string", multiple: true } });
  const rating = oneOf("The rating", words[0], ratings);
  const task2 = recorded2(context, flags.task);
  if (!task2.state.closed) return refusal(task2, stillOpen);
  const copy = promotedCopy(task2);
  if (copy)
    return refusal(
      task2,
      `It is in the corpus with its old rating. To rate it anew, delete ${shownPath(context, copy)} first.`
    );
  note(task2, { type: "rating", rating, note: flags.note, rules: flags.rule ?? [] });
  return { data: { task: task2.id, rating }, text: `Task ${task2.id} is rated ${rating}.` };
};
var promote = (args, context) => {
  const { flags } = parseFlags(args, { ...taskFlag, reviewed: { type: "boolean" } });
  const task2 = recorded2(context, flags.task);
  const bar = task2.state.closed ? barToPromotion(task2) : stillOpen;
  if (bar) return refusal(task2, bar);
  const doubts = shelfOf(task2) === "golden" ? doubtsAbout(task2) : [];
  if (doubts.length > 0) {
    if (!flags.reviewed || context.session || !process.stdin.isTTY)
      return refusal(
        task2,
        `Its evidence is in doubt: ${doubts.join("; ")}. A person who has looked can run this in a terminal of their own: stepwise promote --task ${task2.id} --reviewed`
      );
    note(task2, { type: "report", key: "reviewed", text: `A person accepted: ${doubts.join("; ")}`, flags: doubts });
  }
  const path = shownPath(context, promoteTask(task2));
  return {
    data: { task: task2.id, corpus: shelfOf(task2), path },
    text: `Task ${task2.id} is now a ${shelfOf(task2)} example: ${path}`
  };
};
var exportRules = (args, { project }) => {
  parseFlags(args, {});
  const rules = distilledRules(project);
  return {
    data: { version: 1, rules },
    text: lines(rules.map(({ kind, text: text2 }) => `- ${kind}: ${text2}`)) || "No promoted task holds a rule."
  };
};

// src/stepwise/workflow/commands/roster.ts
var roster = (args, context) => {
  const { flags } = parseFlags(args, { host: { type: "string" } });
  if (!onClaude(context, flags.host))
    return inline(context, "Keep the roles, and do each on the session model, in a fresh subagent where there are any.");
  const data2 = readRoster(context.cwd, context.env);
  const rows = data2.roles.map(({ role, agent, model, tool, effort = "-", source }) => [
    role,
    tool ? "(external)" : agent,
    tool ?? model ?? "",
    effort,
    source
  ]);
  const table = [["Role", "Agent", "Model", "Effort", "Source"], ...rows];
  const width = (column) => Math.max(...table.map((row) => row[column]?.length ?? 0));
  const text2 = lines(
    table.map(
      (row) => row.map((cell, column) => cell.padEnd(width(column))).join("  ").trimEnd()
    ),
    data2.standDown && "This session runs on the cheapest model, so do not delegate by role.",
    data2.warnings.map((warning) => `warning: ${warning}`)
  );
  return { data: data2, text: text2 };
};

// lazy:node:http
var createServer = (...args) => require("node:http").createServer(...args);
var request = (...args) => require("node:http").request(...args);

// lazy:node:https
var request2 = (...args) => require("node:https").request(...args);

// lazy:node:stream
var pipeline = (...args) => require("node:stream").pipeline(...args);

// src/stepwise/workflow/proxy/compile.ts
var import_node_fs34 = require("node:fs");
var import_node_path32 = require("node:path");

// src/stepwise/workflow/proxy/splice.ts
function aheadOfText(raw, keys, directive) {
  return insertInside(raw, keys, JSON.stringify(`${directive}

---

`).slice(1, -1));
}
function filled(raw, request3, key, value2) {
  const text2 = JSON.stringify(value2);
  if (valueAt(request3, key) === null) return replaceValue(raw, [key], text2);
  const comma = Object.keys(request3).length > 0 ? "," : "";
  return insertInside(raw, [], `"${key}":${text2}${comma}`);
}
function isSet(request3, key) {
  return (valueAt(request3, key) ?? null) !== null;
}
function chat(raw, request3, directive) {
  const content = ["messages", 0, "content"];
  if (textAt(request3, "messages", 0, "role") === "system" && textAt(request3, ...content) !== void 0)
    return aheadOfText(raw, content, directive);
  return insertInside(raw, ["messages"], `${JSON.stringify({ role: "system", content: directive })},`);
}
function responses(raw, request3, directive) {
  if (!isSet(request3, "instructions")) return filled(raw, request3, "instructions", directive);
  if (textAt(request3, "instructions") === void 0) throw new SyntaxError('"instructions" is not a string.');
  return aheadOfText(raw, ["instructions"], directive);
}
function gemini2(raw, request3, directive) {
  if (textAt(request3, "cachedContent") || textAt(request3, "cached_content")) return raw;
  const spellings = ["systemInstruction", "system_instruction"];
  const key = spellings.find((name2) => isSet(request3, name2)) ?? spellings.find((name2) => valueAt(request3, name2) === null) ?? "systemInstruction";
  const part = { text: directive };
  if (!isSet(request3, key)) return filled(raw, request3, key, { parts: [part] });
  if (listAt(request3, key, "parts").length > 0) return insertInside(raw, [key, "parts"], `${JSON.stringify(part)},`);
  const keys = [[key], [key, "parts", "text"]].find((path) => textAt(request3, ...path) !== void 0);
  if (!keys) throw new SyntaxError(`"${key}" has no text in "parts".`);
  return aheadOfText(raw, keys, directive);
}
var splicers = { chat, responses, gemini: gemini2 };

// src/stepwise/workflow/proxy/compile.ts
var contract = `Work to this contract.
- Read before you change, and change only what was asked for.
- Call work done only after a check has passed on the files as they are now. Say what was not checked.
- When one check fails twice, change the diagnosis before you change the code again.
- The caller's own instructions follow, and win where they differ.`;
function openTask2(cwd) {
  try {
    const project = openProject(cwd);
    const task2 = project.on ? findTask(project, () => true) : void 0;
    return task2?.state.closed ? void 0 : task2;
  } catch {
    return void 0;
  }
}
function directiveFor({ skill: skill2, grade, reasons }, task2) {
  const { skill: folder, gates } = skillNamed(skill2);
  const body = (0, import_node_fs34.readFileSync)((0, import_node_path32.join)(pluginRoot, "skills", folder, "SKILL.md"), "utf8").replace(/^---.*?\n---\s*/s, "");
  const state = task2 ? taskLine(task2) ?? "Stepwise is on, with no open task." : "No task is open.";
  return neutral(
    [
      contract,
      `Route: ${skill2}, ${grade}. ${reasons.join(" ")}
Gates: ${gates.join(", ") || "none"}.
${state}`,
      body.trim()
    ].join("\n\n")
  );
}
function latestUserText(turns) {
  const textOf2 = (turn) => textAt(turn, "content") ?? [...listAt(turn, "content"), ...listAt(turn, "parts")].flatMap((part) => textAt(part, "text") ?? []).join("\n");
  return turns.filter((turn) => (textAt(turn, "role") ?? "user") === "user").map(textOf2).findLast((text2) => text2.trim()) ?? "";
}
function turnsOf(request3, shape) {
  if (shape === "responses") {
    if (!isObject(request3)) throw new SyntaxError("Expected an object.");
    const input = textAt(request3, "input");
    return input === void 0 ? listAt(request3, "input").filter((item) => textAt(item, "role")) : [{ content: input }];
  }
  const turns = listAt(request3, shape === "chat" ? "messages" : "contents");
  if (turns.length === 0 || !turns.every(isObject))
    throw new SyntaxError('Expected a list of objects under "messages" or "contents".');
  return turns;
}
function shapeOf(request3, path) {
  if (path.endsWith("/responses")) return "responses";
  return valueAt(request3, "messages") === void 0 ? "gemini" : "chat";
}
function compile(raw, path, cwd) {
  const request3 = JSON.parse(raw);
  const shape = shapeOf(request3, path);
  const words = redactAndClip(latestUserText(turnsOf(request3, shape)));
  const task2 = openTask2(cwd);
  const routing = route(words, task2 ? failureStreak(task2.state) : 0);
  const directive = directiveFor(routing, task2);
  return { shape, routing, directive, body: splicers[shape](raw, request3, directive) };
}

// src/stepwise/workflow/proxy/preview.ts
var asJson = (value2) => ({ type: "application/json", text: JSON.stringify(value2) });
var asStream = (events) => ({
  type: "text/event-stream",
  text: events.map((event) => `${event}

`).join("")
});
var data = (value2) => `data: ${JSON.stringify(value2)}`;
function responseEvents(response, item, text2) {
  const place = { item_id: "preview", output_index: 0, content_index: 0 };
  return [
    { type: "response.created", response: { ...response, status: "in_progress", output: [] } },
    { type: "response.output_item.added", output_index: 0, item: { ...item, content: [] } },
    { type: "response.content_part.added", ...place, part: { type: "output_text", text: "", annotations: [] } },
    { type: "response.output_text.delta", ...place, delta: text2 },
    { type: "response.output_item.done", output_index: 0, item },
    { type: "response.completed", response }
  ].map((event, index) => `event: ${event.type}
${data({ ...event, sequence_number: index })}`);
}
function preview({ shape, routing, directive: text2, body }, asked) {
  const { model = "preview", stream } = JSON.parse(body);
  const about = { previewMode: true, routing, systemPromptBytes: Buffer.byteLength(text2) };
  const now = Math.floor(Date.now() / 1e3);
  if (shape === "gemini") {
    const answer3 = { candidates: [{ content: { role: "model", parts: [{ text: text2 }] }, finishReason: "STOP" }], ...about };
    if (asked.searchParams.get("alt") === "sse") return asStream([data(answer3)]);
    return asJson(asked.pathname.endsWith("streamGenerateContent") ? [answer3] : answer3);
  }
  if (shape === "responses") {
    const content = [{ type: "output_text", text: text2, annotations: [] }];
    const item = { type: "message", id: "preview", role: "assistant", status: "completed", content };
    const answer3 = {
      id: "preview",
      object: "response",
      created_at: now,
      status: "completed",
      model,
      output: [item],
      ...about
    };
    return stream ? asStream(responseEvents(answer3, item, text2)) : asJson(answer3);
  }
  const choice = { index: 0, [stream ? "delta" : "message"]: { role: "assistant", content: text2 }, finish_reason: "stop" };
  const object = stream ? "chat.completion.chunk" : "chat.completion";
  const answer2 = { id: "preview", object, created: now, model, choices: [choice], ...about };
  return stream ? asStream([data(answer2), "data: [DONE]"]) : asJson(answer2);
}

// src/stepwise/workflow/proxy/server.ts
var endpoints = [
  /\/chat\/completions$/,
  /\/responses$/,
  /\/models\/[\w.-]+:(?:generateContent|streamGenerateContent)$/
];
var version = /^\/v1(?:beta|alpha)?(?=\/)/;
var ownHeaders = [
  "host",
  "connection",
  "keep-alive",
  "transfer-encoding",
  "upgrade",
  "expect",
  "te",
  "trailer",
  "proxy-authorization"
];
function send(response, status2, body) {
  response.writeHead(status2, { "content-type": "application/json" }).end(JSON.stringify(body));
}
function refuse(response, status2, message) {
  if (response.headersSent) response.destroy();
  else send(response, status2, { error: { message, type: "stepwise_proxy", code: status2 } });
}
function passed(headers) {
  return Object.fromEntries(Object.entries(headers).filter(([name2]) => !ownHeaders.includes(name2)));
}
function endpointOf({ pathname }) {
  const path = pathname.replace(version, "");
  return endpoints.find((ending) => ending.exec(path)?.index === 0);
}
function targetOf(upstream, asked) {
  const target = new URL(upstream);
  const path = target.pathname.replace(/\/$/, "");
  const named2 = endpoints.find((ending) => ending.test(path));
  if (!named2 || named2 !== endpointOf(asked)) {
    const base = named2 ? path.replace(named2, "") : path;
    target.pathname = base + (base ? asked.pathname.replace(version, "") : asked.pathname);
  }
  for (const [name2, value2] of asked.searchParams) target.searchParams.append(name2, value2);
  return target;
}
function forward(target, { method, headers }, body, response, seconds2) {
  const options4 = {
    method,
    headers: { ...passed(headers), ...body.length > 0 && { "content-length": body.length } },
    timeout: seconds2 * 1e3
  };
  const outgoing = (target.protocol === "https:" ? request2 : request)(target, options4, (reply) => {
    response.writeHead(reply.statusCode ?? 502, passed(reply.headers)).flushHeaders();
    pipeline(reply, response, () => {
    });
  });
  outgoing.on("timeout", () => {
    refuse(response, 504, `The upstream was silent for ${seconds2} s. Raise --timeout if it needs longer.`);
    outgoing.destroy();
  });
  outgoing.on(
    "error",
    (error) => response.writableEnded || refuse(response, 502, `The upstream could not be reached: ${error.message}`)
  );
  response.on("close", () => outgoing.destroy());
  outgoing.end(body);
}
function handle(request3, response, { cwd, upstream, maxBytes: maxBytes3, seconds: seconds2 }) {
  const asked = new URL(request3.url ?? "/", "http://localhost");
  const fromPage = request3.headers.origin || (request3.headers["sec-fetch-site"] ?? "none") !== "none";
  if (fromPage || !/^(?:127\.0\.0\.1|localhost)(?::\d+)?$/i.test(request3.headers.host ?? ""))
    return void refuse(response, 403, "Only programs on this machine are served, not web pages.");
  if (/^(?:\/v1)?\/health$/.test(asked.pathname)) return void send(response, 200, { status: "ok", upstream: !!upstream });
  const compiles = request3.method === "POST" && endpointOf(asked) !== void 0;
  if (!compiles && !upstream)
    return void (endpointOf(asked) ? refuse(response, 405, "Use POST.") : refuse(response, 404, "This path has no preview. Give --upstream, and it is passed on."));
  const plainJson = /^application\/json\b/i.test(request3.headers["content-type"] ?? "") && !request3.headers["content-encoding"];
  if (compiles && !plainJson) return void refuse(response, 415, "Send application/json, uncompressed.");
  const chunks = [];
  let size = 0;
  const timer = setTimeout(
    () => refuse(response.setHeader("connection", "close"), 408, `The request did not arrive within ${seconds2} s.`),
    seconds2 * 1e3
  );
  response.on("close", () => clearTimeout(timer));
  request3.on("data", (chunk) => {
    size += chunk.length;
    if (size <= maxBytes3) chunks.push(chunk);
    else if (!response.headersSent)
      refuse(response, 413, `The request is larger than ${maxBytes3} bytes. Raise --max-bytes to allow it.`);
  });
  request3.on("end", () => {
    clearTimeout(timer);
    if (response.headersSent) return;
    try {
      const body = Buffer.concat(chunks);
      const compiled = compiles ? compile(new TextDecoder().decode(body), asked.pathname, cwd) : void 0;
      if (upstream) {
        forward(targetOf(upstream, asked), request3, compiled ? Buffer.from(compiled.body) : body, response, seconds2);
      } else if (compiled) {
        const { type, text: text2 } = preview(compiled, asked);
        response.writeHead(200, { "content-type": type }).end(text2);
      }
    } catch (error) {
      refuse(response, error instanceof SyntaxError || error instanceof RangeError ? 400 : 500, messageOf(error));
    }
  });
}
function startProxy(port, options4) {
  const server = createServer((request3, response) => {
    if (URL.canParse(request3.url ?? "", "http://localhost")) handle(request3, response, options4);
    else refuse(response, 400, "That is not a path.");
  });
  return new Promise((resolve5, reject) => server.on("error", reject).listen(port, "127.0.0.1", () => resolve5(server)));
}

// src/stepwise/workflow/commands/serve.ts
var serve = async (args, { cwd }) => {
  const text2 = { type: "string" };
  const { flags } = parseFlags(args, { port: text2, upstream: text2, "max-bytes": text2, timeout: text2 });
  if (flags.upstream !== void 0 && !(URL.canParse(flags.upstream) && /^https?:/i.test(flags.upstream)))
    throw new UsageError("--upstream takes an http or https URL.");
  const upstream = flags.upstream ? new URL(flags.upstream) : void 0;
  const maxBytes3 = wholeNumber("--max-bytes", flags["max-bytes"] ?? String(20 * 2 ** 20));
  const seconds2 = Math.min(wholeNumber("--timeout", flags.timeout ?? "600"), 86400);
  const server = await startProxy(wholeNumber("--port", flags.port ?? "8080"), { cwd, upstream, maxBytes: maxBytes3, seconds: seconds2 });
  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    data: { url, upstream: upstream?.origin ?? null },
    text: `Listening on ${url}, ${upstream ? `in front of ${upstream.origin}` : "with previews only"}.`
  };
};

// src/stepwise/workflow/commands/tasks.ts
var options3 = { ...taskFlag, skill: { type: "string" }, grade: { type: "string" }, reason: { type: "string" } };
function described(route3, more = {}, ...text2) {
  const { skill: invoke, pack, gates, fallback, next, parallelSafe } = skillNamed(route3.skill);
  return {
    data: { ...route3, invoke, pack, gates, fallback, next, parallelSafe, ...more },
    text: lines(
      ...text2,
      `${route3.skill}, ${route3.grade}: ${invoke === "stepwise" ? "use" : `follow ${invoke}, by way of`} the skill stepwise.`,
      route3.reasons.map((reason) => `- ${reason}`),
      gates.length > 0 && `Gates: ${gates.join(", ")}`
    )
  };
}
var route2 = (args, context) => {
  const text2 = required(parseFlags(args, {}).words, "the text to route");
  const state = context.project.on ? chosenTask(context)?.state : void 0;
  return described(route(text2, state && !state.closed ? failureStreak(state) : 0));
};
function begin({ project, session }, goal) {
  const current = session ? sessionTask(project, session) : boundTask(project);
  const open = current && !current.state.closed ? current : void 0;
  if (open && (open.state.origin === "ambient" || open.state.origin === "prompt")) {
    note(open, { type: "goal", ...goal });
    return { started: open };
  }
  const tree = fingerprint(project);
  const owed = open && open.state.baseline !== tree.id ? open.state : void 0;
  const held2 = open && isHeld(open.state);
  const grade = heavier(goal.grade ?? "light", held2 || owed ? open?.state.grade : void 0);
  const started = openTask(project, {
    ...goal,
    grade,
    gated: goal.gated || held2 || owed?.gated,
    session,
    tree,
    baseline: owed?.baseline
  });
  if (!open) return { started };
  for (const { generation: _, ...proof } of failingRuns(open.state, tree.id)) note(started, { type: "evidence", ...proof });
  note(open, { type: "close", outcome: "left", reason: `Task ${started.id} took its place.` });
  return { started, left: open.id };
}
var start3 = (words, flags, context) => {
  requireOn(context);
  const goal = redactAndClip(required(words, "the goal"));
  const routed = route(goal);
  const grade = flags.grade ? oneOf("--grade", flags.grade.toLowerCase(), grades) : routed.grade;
  const skill2 = skillNamed(flags.skill ?? routed.skill).id;
  const overruled2 = skill2 !== routed.skill || grade !== routed.grade;
  const reasons = overruled2 ? [`Chosen over the router's ${routed.skill}, ${routed.grade}. ${flags.reason ?? ""}`.trim()] : routed.reasons;
  const gated = grade !== "light" && recordingState(context.project, context.session).recording === "on";
  const { started, left } = begin(context, { origin: "command", goal, grade, skill: skill2, reasons, gated });
  const waits = passSpecGate(started).length > 0;
  const spec = started.state.gated || skill2 === "plan" ? shownPath(context, scaffoldSpec(started)) : void 0;
  return described(
    { skill: skill2, grade: started.state.grade, reasons },
    { task: started.id, spec, left },
    `Task ${started.id} is open${left ? `, in place of the unfinished ${left}` : ""}.`,
    spec && (waits ? `Edits wait until ${spec} is filled in.` : `Put the acceptance criteria in ${spec}.`)
  );
};
var skill = ([name2], flags, context) => {
  const [{ id: id2 }, open] = [skillNamed(name2), openOrNew(context, flags.task)];
  if (!flags.reason && id2 !== open.state.skill) throw new UsageError("Give a --reason for overruling the router.");
  const reason = flags.reason ?? "As the router suggested.";
  note(open, { type: "skill", skill: id2, reason });
  return described({ skill: id2, grade: open.state.grade, reasons: [reason] }, { task: open.id });
};
var list = (_words, _flags, { project }) => {
  const tasks = [...recentTasks(project)].map(({ id: id2, state }) => ({
    id: id2,
    goal: state.goal,
    grade: state.grade,
    state: state.closed?.outcome ?? "open"
  }));
  const rows = tasks.map(
    ({ id: id2, state, grade, goal }) => `${id2}  ${state.padEnd(4)}  ${grade.padEnd(8)}  ${goal.split("\n")[0]?.slice(0, 70)}`
  );
  return { data: { tasks }, text: lines(rows) || "There are no tasks." };
};
function refuseGated(task2) {
  if (task2 && isHeld(task2.state))
    throw new UsageError(
      `Task ${task2.id} needs its spec. Finish it, or ask the user for: stepwise bypass REASON. A task that a prompt opened ends with the turn if you edit nothing.`
    );
}
var resume = (words, _flags, context) => {
  const [own, wanted] = [openChosen(context), openChosen(context, required(words, "the task's id"))];
  if (own?.id !== wanted.id && !wanted.state.gated) refuseGated(own);
  bind(wanted, context.session);
  return { data: { task: wanted.id }, text: taskLine(wanted) ?? `Task ${wanted.id} is this session's now.` };
};
var leave = (words, flags, context) => {
  const [reason, open] = [required(words, "the reason"), openChosen(context, flags.task)];
  if (!open) throw new UsageError("No task is open.");
  refuseGated(open);
  note(open, { type: "close", outcome: "left", reason, tree: open.state.baseline });
  return { data: { task: open.id, done: false }, text: `Task ${open.id} has ended, and is not done. Tell the user why.` };
};
var task = (args, context) => {
  const { flags, words } = parseFlags(args, options3);
  const actions = { start: start3, skill, list, resume, leave };
  return actions[oneOf("task", words.shift(), Object.keys(actions))](words, flags, context);
};

// src/stepwise/workflow/commands/usage.ts
var usage = `Usage: stepwise COMMAND [--json]

Lifecycle
  on [--record [--models A,B]] | off | status | doctor
  route TEXT                              the skill and grade for a request, with the reasons
  task start [--skill S] [--grade G] [--reason R] GOAL | task skill S --reason R
  task list | task resume ID | task leave REASON
  verify [--kind KIND] [--timeout SECONDS] [--replaces CMD] [-- COMMAND\u2026]
                                          runs a check, or with none the task's criteria
  attest --kind review|observation|security|research|receipt|handoff [--fail] TEXT
  done | bypass REASON                    commands on a task also take --task ID

Records
  timeline [--kind A,B] [--markdown]
  shadow MODEL [--compare]                a second model's spec for the same goal
  rate exemplary|normal|flawed [--note TEXT] [--rule TEXT]\u2026 | promote [--reviewed] | export

Set-up
  install --host claude|codex|gemini|antigravity [--dry-run]
  uninstall [--host HOST] [--purge-data] [--dry-run]
  serve [--port N] [--upstream URL] [--max-bytes N] [--timeout SECONDS]
  hook                                    what hosts call, with the event on stdin

Delegation
  roster                                  who does which work, and where that was set
  brief --role R --goal G --scope S --constraints C --done D --words W|--words-file F
        [--model M] [--after transient|refusal|failed]\u2026
  ladder start [--check CMD] [--tier MODEL] [--timeout SECONDS] [--scope S] [--constraints C] [--words W] TASK
  ladder next --outcome finished|blocked|transient|refusal|unavailable [--note TEXT] [--id ID]
  ladder resume [--id ID] | report | prices

Exit 0: fine. 1: a gate or a check said no. 2: could not run.`;

// src/stepwise/workflow/commands/main.ts
var commands = {
  roster,
  brief,
  ladder,
  on,
  off,
  status,
  doctor,
  route: route2,
  task,
  verify,
  attest,
  done,
  bypass,
  install,
  uninstall,
  serve,
  timeline,
  shadow,
  rate,
  promote,
  export: exportRules
};
function answer([name2, ...args], own, context) {
  if (!name2 || name2 === "help" || own.includes("--help") || own.includes("-h")) return { data: { usage }, text: usage };
  if (!Object.hasOwn(commands, name2))
    throw new UsageError(`Unknown command \`${name2}\`.${suggestion(name2, Object.keys(commands))} See: stepwise --help`);
  return commands[name2](args, { ...context, project: openProject(context.cwd) });
}
function runCommand(args) {
  const { env } = process;
  const host = detectHost(env);
  const session = env.STEPWISE_SESSION || { claude: env.CLAUDE_CODE_SESSION_ID, codex: env.CODEX_THREAD_ID }[host];
  const own = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  const json = own.includes("--json");
  const rest = args.filter((word2, index) => word2 !== "--json" || index >= own.length);
  runProgram("stepwise", async () => {
    try {
      const { data: data2, text: text2, code: code2 = 0 } = await answer(rest, own, { cwd: process.cwd(), env, host, session });
      process.stdout.write(forHost(host, json ? printableJson(data2) : `${printable(text2.trimEnd(), true)}
`));
      return code2;
    } catch (error) {
      const message = forHost(host, messageOf(error));
      if (json) process.stdout.write(printableJson({ error: message }));
      throw new UsageError(message);
    }
  });
}
// Annotate the CommonJS export names for ESM import in node:
0 && (module.exports = {
  runCommand
});
