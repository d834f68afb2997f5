// Generated from src/workflow/main.ts by `npm run generate`. Do not edit.
"use strict";
const fileUrl = require("node:url").pathToFileURL(__filename);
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

// src/workflow/main.ts
var main_exports = {};
__export(main_exports, {
  runCommand: () => runCommand
});
module.exports = __toCommonJS(main_exports);

// src/hosts/hosts.ts
var table = {
  claude: {
    title: "Claude Code",
    markers: ["CLAUDECODE"],
    folders: [".claude"],
    manifest: ".claude-plugin/plugin.json",
    marketplace: ".claude-plugin/marketplace.json"
  },
  codex: {
    title: "Codex",
    markers: ["CODEX_THREAD_ID", "CODEX_SESSION_ID", "CODEX_CI", "CODEX_SANDBOX", "CODEX_SANDBOX_NETWORK_DISABLED"],
    folders: [".agents", ".codex"],
    manifest: ".codex-plugin/plugin.json",
    marketplace: ".agents/plugins/marketplace.json"
  },
  cursor: {
    title: "Cursor",
    markers: ["CURSOR_AGENT", "CURSOR_CONVERSATION_ID"],
    folders: [".agents", ".cursor"],
    manifest: ".cursor-plugin/plugin.json",
    marketplace: ".cursor-plugin/marketplace.json"
  },
  gemini: { title: "Gemini CLI", markers: ["GEMINI_CLI"], folders: [".gemini"] },
  opencode: { title: "OpenCode", markers: ["OPENCODE", "OPENCODE_CLIENT"], folders: [".opencode"] },
  copilot: { title: "Copilot", markers: ["COPILOT_CLI", "COPILOT_AGENT_SESSION_ID"], folders: [".github"] },
  antigravity: { title: "Antigravity", markers: ["ANTIGRAVITY_AGENT"], folders: [".agent"] },
  // These two are reported to set CLAUDECODE themselves.
  amp: { title: "Amp", markers: ["AMP_CURRENT_THREAD_ID"], folders: [] },
  omp: { title: "oh-my-pi", markers: ["OMPCODE"], folders: [] }
};
var hosts = table;
var hostIds = Object.keys(table);

// src/runtime/host.ts
function detectHost(env = process.env) {
  const other = hostIds.find((id) => id !== "claude" && hosts[id].markers.some((name2) => env[name2]));
  if (other) return other;
  if (env.AGENT === "amp") return "amp";
  return env.CLAUDECODE === "1" ? "claude" : "unknown";
}

// src/text/nearest.ts
function distance(a, b) {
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
    older = previous;
    previous = current;
  }
  return previous[b.length];
}
function nearest(word, known, limit) {
  const fold = (text2) => text2.slice(0, 200).toLowerCase().replace(/[-_ ]/g, "");
  const folded = fold(word);
  let best;
  let least = (limit ?? (folded.length > 7 ? 2 : folded.length > 4 ? 1 : 0)) + 1;
  for (const candidate of known) {
    const other = fold(candidate);
    if (Math.abs(other.length - folded.length) >= least) continue;
    const edits = distance(folded, other);
    if (edits < least) [best, least] = [candidate, edits];
  }
  return best;
}
function suggestion(word, known) {
  const best = nearest(word, known, Math.max(2, word.length >> 1)) ?? known.find((name2) => name2.includes(word));
  return best ? ` Did you mean \`${best}\`?` : "";
}

// src/text/terminal.ts
function printable(text2, keepLines = false) {
  return text2.replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, (character) => {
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

// src/text/usage-error.ts
var UsageError = class extends Error {
  name = "UsageError";
};
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

// src/text/run-program.ts
function runProgram(name2, main) {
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
      process.stderr.write(`${name2}: ${printable(messageOf(error), true)}
`);
      process.exitCode = 2;
    }
  );
}

// src/runtime/models.ts
var topModel = "fable";
var aliases = ["haiku", "sonnet", "opus", topModel];
function familyOf(model = "") {
  const words = model.toLowerCase().split(/[^a-z]+/);
  return aliases.find((alias) => words.includes(alias));
}
function titleOf(alias) {
  return alias.charAt(0).toUpperCase() + alias.slice(1);
}
var efforts = ["low", "medium", "high", "xhigh", "max"];

// src/workflow/plugin-root.ts
var import_node_url = require("node:url");
var pluginRoot = (0, import_node_url.fileURLToPath)(new URL("../..", fileUrl));

// src/workflow/neutral.ts
var term = new RegExp(`(?<![A-Za-z])(?:${topModel}|${topModel.toUpperCase()})|${titleOf(topModel)}`, "g");
function neutral(text2) {
  return text2.replace(term, "[\u2026]");
}
function forHost(host, text2) {
  return host === "claude" || host === "unknown" ? text2 : neutral(text2);
}

// src/workflow/store/project.ts
var import_node_fs2 = require("node:fs");
var import_node_path2 = require("node:path");

// src/runtime/project.ts
var import_node_fs = require("node:fs");
var import_node_path = require("node:path");
function foldersUp(cwd) {
  const folders = [(0, import_node_path.resolve)(cwd)];
  for (let at = (0, import_node_path.resolve)(cwd); !(0, import_node_fs.existsSync)((0, import_node_path.join)(at, ".git")) && (0, import_node_path.dirname)(at) !== at; at = (0, import_node_path.dirname)(at))
    folders.push((0, import_node_path.dirname)(at));
  return folders;
}
function privateFolder(root, ...names) {
  let folder = root;
  for (const name2 of names) {
    folder = (0, import_node_path.join)(folder, name2);
    if ((0, import_node_fs.lstatSync)(folder, { throwIfNoEntry: false })?.isSymbolicLink()) throw new Error(`${folder} is a link`);
  }
  (0, import_node_fs.mkdirSync)((0, import_node_path.dirname)(folder), { recursive: true });
  (0, import_node_fs.mkdirSync)(folder, { recursive: true, mode: 448 });
  writeOnce((0, import_node_path.join)(folder, ".gitignore"), "*\n");
  return folder;
}
function writeOnce(file, text2) {
  try {
    (0, import_node_fs.writeFileSync)(file, text2, { flag: "wx" });
    return true;
  } catch (error) {
    if (error.code === "EEXIST") return false;
    throw error;
  }
}

// src/text/json.ts
function isObject(value2) {
  return typeof value2 === "object" && value2 !== null && !Array.isArray(value2);
}
function valueAt(data, ...keys) {
  let value2 = data;
  for (const key of keys)
    value2 = typeof value2 === "object" && value2 !== null ? value2[key] : void 0;
  return value2;
}
function textAt(data, ...keys) {
  const value2 = valueAt(data, ...keys);
  return typeof value2 === "string" ? value2 : void 0;
}
function listAt(data, ...keys) {
  const value2 = valueAt(data, ...keys);
  return Array.isArray(value2) ? value2 : [];
}

// src/workflow/store/project.ts
var storeName = ".stepwise";
function readSettings(file) {
  const off = { on: false, record: false, models: [] };
  if (!(0, import_node_fs2.existsSync)(file)) return off;
  try {
    const data = JSON.parse((0, import_node_fs2.readFileSync)(file, "utf8").replace(/^\uFEFF/, ""));
    if (!isObject(data) || typeof data.on !== "boolean") throw new Error('"on" is not true or false');
    if (data.version !== 1) throw new Error('its "version" is not 1');
    return { on: data.on, record: data.on && data.record === true, models: listAt(data, "models").map(String) };
  } catch (error) {
    return {
      ...off,
      problem: `${storeName}/config.json cannot be read (${messageOf(error)}), so stepwise is off. Run: stepwise on`
    };
  }
}
function openProject(cwd) {
  const folders = foldersUp((0, import_node_fs2.realpathSync)(cwd));
  const root = folders.find((at) => (0, import_node_fs2.existsSync)((0, import_node_path2.join)(at, storeName, "config.json")) || (0, import_node_fs2.existsSync)((0, import_node_path2.join)(at, ".git"))) ?? folders[0];
  const store = (0, import_node_path2.join)(root, storeName);
  const configFile = (0, import_node_path2.join)(store, "config.json");
  return { root, store, configFile, ...readSettings(configFile) };
}

// src/workflow/commands/brief.ts
var import_node_fs5 = require("node:fs");

// src/runtime/blind-review.ts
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
function withoutAuthors(userWords) {
  return userWords.replace(authors, "[name withheld]");
}

// src/text/placeholder.ts
var filler = /^(?:todo|tbd|tba|fixme|wip|x+|placeholder|lorem|ipsum|foo|bar|asdf|later|pending|n|a|na|null|fill|in|me|this|here)$/;
function isPlaceholder(value2) {
  if (typeof value2 !== "string") return true;
  const text2 = value2.trim();
  const words = text2.toLowerCase().match(new RegExp("\\p{L}+", "gu")) ?? [];
  return words.every((word) => filler.test(word)) || /^\W{0,3}(?:TODO|TBD|FIXME)(?:\s?[:)\]-]|$)|^lorem ipsum|^<[^<>]*>$|^to be (?:determined|decided|done|written)\W*$/i.test(
    text2
  );
}

// src/runtime/brief.ts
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
function quoted(text2) {
  return text2.replace(/^/gm, "> ");
}
function renderBrief(brief2) {
  const sections = Object.entries(briefHeadings).map(([key, heading]) => {
    const text2 = brief2[key];
    return `## ${heading}

${key === "userWords" ? quoted(text2) : text2}
`;
  });
  for (const { heading, text: text2 } of brief2.evidence ?? []) sections.push(`## ${heading}

${quoted(text2)}
`);
  const files = brief2.files?.map(({ path, holds }) => `- ${JSON.stringify(path)}: ${holds}`) ?? [];
  if (files.length > 0) sections.push(`## Read these files first, each to its end

${files.join("\n")}
`);
  return sections.join("\n");
}

// src/runtime/dispatch.ts
var maxRepeats = 2;
var standIn = { model: "opus", effort: "high" };
function rungsOf(policy) {
  if (policy.kind === "role") return [{ model: policy.model, effort: policy.effort }];
  const top = ["medium", "high", "xhigh"].map((effort) => ({ model: topModel, effort }));
  return [{ model: policy.tier }, { model: policy.tier }, ...top];
}
function climb(rungs, attempts) {
  const stop = (reason2) => ({ action: "stop", reason: reason2 });
  const firstTop = rungs.findIndex(({ model }) => model === topModel);
  let [rung, repeats, refused2, reason] = [0, 0, false, "This is the first attempt."];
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
    } else {
      if (rungs.length === 1) return stop("The brief gave a wrong result. Mend it, and never send it again unchanged.");
      if (refused2 && rung >= firstTop)
        return stop(`${titleOf(topModel)} refused the task, and ${name2} did not solve it.`);
      refused2 = false;
      rung = Math.max(rung + 1, outcome === "blocked" ? firstTop : 0);
      if (rung >= rungs.length) return stop("Every rung has been tried. The task or its check may be mis-specified.");
      reason = outcome === "blocked" ? `${name2} reported that it is blocked.` : `The check failed after ${name2}'s attempt.`;
    }
  }
  return { action: "dispatch", ...refused2 ? standIn : rungs[rung], reason };
}
function nextStep(policy, attempts) {
  if (attempts.at(-1)?.outcome === "passed") return { action: "done", reason: "The step is done." };
  if (policy.kind !== "elevate") return climb(rungsOf(policy), attempts);
  if (attempts.length === 0) return { action: "dispatch", model: topModel, reason: "Elevation is on." };
  return { action: "inline", reason: `${titleOf(topModel)} was not available, so this step runs on the session model.` };
}

// src/runtime/roster.ts
var import_node_fs4 = require("node:fs");
var import_node_path4 = require("node:path");

// src/runtime/roster-block.ts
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
  const named = /\beffort\b[\s:=]*([a-z-]+)|\b([a-z-]+)[ -]effort\b/gi;
  const levels = [...plain.matchAll(/[a-z]+/gi)].map(([word2]) => word2.toLowerCase()).filter((word2) => efforts.includes(word2));
  if (levels.length === 0 && plain.search(named) >= 0) return { problem: `an effort is one of ${efforts.join(", ")}` };
  if (new Set(levels).size > 1) return { problem: "it names more than one effort" };
  const effort = levels[0] ? { effort: levels[0] } : {};
  const rest = plain.replace(new RegExp(`\\b(?:(?:at|with) )?(?:effort[\\s:=]*)?(?:${efforts.join("|")})(?:[ -]effort)?\\b`, "gi"), "").replace(/\(\s*\)|\[\s*\]|["'“”‘’]/g, "").replace(/^(?:model\s*[:=]|use )/i, "").replace(/^[\s,;]+|[\s,;.@/|:–—-]+$/g, "");
  const name2 = rest.replace(/\s*[(,;].*/, "");
  if (!name2) return levels[0] ? effort : { problem: "it names no model" };
  const family = familyOf(name2);
  const word = name2.toLowerCase().replace(/^claude /, "");
  if (family && new RegExp(`^${family}(?: [\\d.]+)?$`).test(word)) return { model: family, ...effort };
  if (family && !name2.includes(" ")) return { model: name2, ...effort };
  if (family || /^claude-/.test(word))
    return { problem: `"${name2}" is not one alias (${aliases.join(", ")}) or one model id` };
  if (/^(?:inherit|default|session)$/.test(word))
    return word === "default" ? effort : { problem: "a role needs a model of its own" };
  if (nearest(word, aliases, 1))
    return { problem: `"${name2}" is no model.${suggestion(word, aliases).replace(/\?$/, "")}` };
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
  const found = [];
  let [inside, fenced] = [false, false];
  for (const [index, raw] of uncommented.split(/\r\n?|\n/).entries()) {
    const text2 = raw.slice(0, 300).replace(/[^\S\t]/g, " ").trim();
    if (/^(?:```|~~~)/.test(text2)) fenced = !fenced;
    else if (!fenced && heading.test(text2)) inside = true;
    else if (text2.startsWith("#")) inside &&= fenced;
    else if (inside && !/^=+$/.test(text2)) {
      const read = readLine(text2);
      if (read) found.push({ line: index + 1, text: text2, ...read });
    }
  }
  return found;
}

// src/runtime/transcript.ts
var import_node_fs3 = require("node:fs");
var import_node_path3 = require("node:path");
function claudeFolder(env) {
  return env.CLAUDE_CONFIG_DIR || (0, import_node_path3.join)(env.HOME || env.USERPROFILE || "", ".claude");
}
function sessionTranscript(env) {
  const projects = (0, import_node_path3.join)(claudeFolder(env), "projects");
  const id = env.CLAUDE_CODE_SESSION_ID;
  if (!id || !/^[\w-]+$/.test(id) || !(0, import_node_fs3.existsSync)(projects)) return void 0;
  return (0, import_node_fs3.readdirSync)(projects).map((name2) => (0, import_node_path3.join)(projects, name2, `${id}.jsonl`)).find((file) => (0, import_node_fs3.existsSync)(file));
}
function rowsOf(file, limit = 64 * 2 ** 20) {
  const descriptor = (0, import_node_fs3.openSync)(file, "r");
  const { size } = (0, import_node_fs3.fstatSync)(descriptor);
  const bytes = Buffer.alloc(Math.min(size, limit));
  (0, import_node_fs3.readSync)(descriptor, bytes, 0, bytes.length, size - bytes.length);
  (0, import_node_fs3.closeSync)(descriptor);
  return bytes.toString().split("\n").flatMap((line) => {
    try {
      return [JSON.parse(line)];
    } catch {
      return [];
    }
  });
}
function modelOf(row) {
  const model = textAt(row, "type") === "assistant" ? textAt(row, "message", "model") : void 0;
  return model?.startsWith("<") ? void 0 : model;
}
function sessionModel(env) {
  const file = sessionTranscript(env);
  return file && rowsOf(file, 2 ** 18).map(modelOf).findLast(Boolean);
}

// src/runtime/roster.ts
function layered(cwd, env, own, project, warnings) {
  const inProject = foldersUp(cwd).reverse().flatMap((folder) => project.map((name2) => (0, import_node_path4.join)(folder, name2)));
  return [.../* @__PURE__ */ new Set([(0, import_node_path4.join)(claudeFolder(env), own), ...inProject])].filter(import_node_fs4.existsSync).flatMap((path) => {
    try {
      const text2 = new TextDecoder().decode((0, import_node_fs4.readFileSync)(path));
      if (text2.includes("\0")) throw new Error("it is not saved as UTF-8");
      return [{ path, text: text2 }];
    } catch (error) {
      warnings.push(`${path} cannot be read: ${messageOf(error)}.`);
      return [];
    }
  });
}
function overruled(models, cwd, env) {
  const warnings = [];
  const files = layered(cwd, env, "settings.json", [".claude/settings.json", ".claude/settings.local.json"], warnings);
  const settings = files.flatMap(({ path, text: text2 }) => {
    try {
      return [{ path, json: JSON.parse(text2) }];
    } catch {
      warnings.push(`${path} is not valid JSON, so its model settings were not checked.`);
      return [];
    }
  });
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

// src/text/flags.ts
var import_node_util = require("node:util");
function parseFlags(args, options2) {
  try {
    const { values, positionals } = (0, import_node_util.parseArgs)({ args, options: options2, allowPositionals: true });
    return { flags: values, words: positionals };
  } catch (error) {
    const unknown = /^Unknown option '([^']*)'/.exec(messageOf(error))?.[1];
    const known = Object.keys(options2).map((name2) => `--${name2}`);
    throw new UsageError(
      unknown ? `Unknown flag ${unknown}.${suggestion(unknown, known)}` : `${messageOf(error).split("\n")[0]}`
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

// src/workflow/commands/command.ts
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

// src/workflow/commands/brief.ts
var flagOf = (field) => `--${field === "userWords" ? "words" : field}`;
function refused(reason) {
  return { data: { action: "refused", reason }, text: reason, code: 1 };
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
  const userWords = flags["words-file"] ? new TextDecoder().decode((0, import_node_fs5.readFileSync)(flags["words-file"])).trim() : flags.words;
  const fields = { goal: flags.goal, scope: flags.scope, constraints: flags.constraints, done: flags.done, userWords };
  const empty = emptyFields(fields);
  if (empty.length > 0)
    return refused(`The brief is incomplete. Missing, or only a placeholder: ${empty.map(flagOf).join(", ")}.`);
  const author = role === "reviewer" && namedAuthor(fields);
  if (author)
    return refused(
      `A reviewer is not told who wrote the work. Take "${author.words}" out of ${flagOf(author.field)}, or put it in backticks if it is code.`
    );
  const prompt = renderBrief({
    ...fields,
    ...role === "reviewer" && { userWords: withoutAuthors(userWords ?? "") }
  });
  if (!onClaude(context, flags.host)) {
    const answer3 = inline(context, "Give this brief to a subagent if there are any, or work from it yourself.", {
      prompt
    });
    return { ...answer3, text: `${answer3.text}

${prompt}` };
  }
  const { roles, warnings, standDown } = readRoster(context.cwd, context.env);
  const seat = roles.find((item) => item.role === role);
  const answer2 = (data, first) => ({
    data: { ...data, prompt, warnings },
    text: `${lines(
      warnings.map((warning) => `warning: ${warning}`),
      first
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

// src/workflow/commands/ladder.ts
var import_node_fs9 = require("node:fs");
var import_node_path9 = require("node:path");

// src/workflow/ladder/ladder.ts
var import_node_path7 = require("node:path");

// src/workflow/events.ts
var journalVersion = 1;
function entriesOf(entries, type) {
  return entries.filter((entry) => entry.type === type);
}

// src/workflow/run-check.ts
var import_node_child_process = require("node:child_process");
var import_node_util2 = require("node:util");

// src/workflow/libraries/secretlint.ts
var secretSpans = (...args) => require("./secretlint.cjs").secretSpans(...args);

// src/workflow/store/redact.ts
var mask = "[redacted]";
var name = "(?:passw(?:or)?d|passphrase|[_-](?:pass|pwd|auth|dsn)|secret|token|(?:api|access|private|secret|account|[_-])key|credentials?|cookie)(?:[_-](?:base|value|id))?";
var quoted2 = String.raw`\\"[^\n]{1,4000}?\\"|"(?:[^"\\\n]|\\.){1,4000}"|'[^'\n]{1,4000}'`;
var value = String.raw`(?!["']?\$[{(A-Z_][A-Z_{(]|["']?\[redacted\])(?:${quoted2}|[^\s&;,)}]+)`;
var shapes = [
  /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----.*?(?:-----END [A-Z ]{0,40}-----|$)/gs,
  /()(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
  /(:\/\/[^\s:/@]{0,200}:)[^\s/]{1,500}(?=@)/g,
  /(\bauthorization\\?["']?\s{0,4}[:=]\s{0,4}\\?["']?(?:(?:basic|bearer|token|digest) +)?)(?!basic |bearer |token |digest |\$)[^\s"'\\]+/gi,
  /(\b(?:Bearer|bearer|Basic) +)(?![A-Za-z][a-z-]*(?![\w+/=~])|\$)[\w.~+/=-]{8,}/g,
  new RegExp(String.raw`(${name}\\?["']?[ \t]{0,4}(?::=|=>|[:=](?![=:]))[ \t]{0,4})${value}`, "gi"),
  new RegExp(String.raw`(\b(?:KEY|PASS)=)${value}`, "g"),
  new RegExp(
    String.raw`((?<!\S)--(?:[a-z-]{0,30}-)?(?:passw(?:or)?d|passphrase|pass|token|secret|api-?key|secret-key|access-key) +)(?!-)${value}`,
    "g"
  ),
  new RegExp(
    String.raw`(\b(?:mysql\w*|mariadb)\b[^\n|;&]{0,200}? -p|\b(?:sshpass|docker login)\b[^\n|;&]{0,200}? -p ?|\bredis-cli\b[^\n|;&]{0,200}? -a )${value}`,
    "g"
  ),
  /(\bcurl\b[^\n|;]{0,500}? (?:-u ?|--user[ =])["']?[^\s:]{0,200}:)(?!\$)[^\s"']+/g,
  /(\bpassword is )(?![a-z]+\b)\S+/gi,
  // Providers that secretlint's preset lacks, and tokens that a copy has cut short.
  /()(?<![A-Za-z\d_-])(?:[sr]k_(?:live|test)_|whsec_|sk-(?=[\w-]{0,60}[\dA-Z])|gh[pousr]_|github_pat_|glpat-|hf_(?=[A-Za-z\d]{20})|npm_(?=[A-Za-z\d]{20})|xox[a-z]-|AIza|ya29\.|pypi-(?=Ag))[\w-]{16,}/g,
  /()\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g
];
function mayHoldToken(text2) {
  return text2.match(/[A-Za-z\d+=]{20,}/g)?.some((run) => /[\dA-Z]/.test(run)) ?? false;
}
function redact(text2) {
  let result = shapes.reduce((all, shape) => all.replace(shape, `$1${mask}`), text2);
  if (!mayHoldToken(result)) return result;
  let limit = result.length;
  for (const [start2, end2] of secretSpans(result).sort((a, b) => b[0] - a[0])) {
    result = result.slice(0, start2) + mask + result.slice(Math.min(end2, limit));
    limit = start2;
  }
  return result;
}
function redactAndClip(text2, limit = 2e4) {
  const clean = redact(text2.slice(0, limit + 8e3));
  return clean.length > limit || text2.length > limit + 8e3 ? `${clean.slice(0, Math.min(limit, clean.length - 200))}\u2026 [cut]` : clean;
}

// src/workflow/run-check.ts
var defaultSeconds = 600;
var [head, tail, held] = [1500, 4500, 64e3];
function boundedText() {
  let [first, last, total] = ["", "", 0];
  return {
    add(chunk) {
      total += chunk.length;
      const room = Math.max(0, held - first.length);
      first += chunk.slice(0, room);
      last = (last + chunk.slice(room)).slice(-held);
    },
    text() {
      const clean = (text2) => redact((0, import_node_util2.stripVTControlCharacters)(text2));
      const whole = (total > 2 * held ? `${clean(first)}
${clean(last)}` : clean(first + last)).trim();
      if (whole.length <= head + tail) return whole;
      return `${whole.slice(0, head)}
[\u2026 cut from ${total} characters \u2026]
${whole.slice(-tail)}`;
    }
  };
}
function runCheck(command, cwd, seconds) {
  const posix = process.platform !== "win32";
  const syntax = posix ? (0, import_node_child_process.spawnSync)("sh", ["-n", "-c", "--", command], { encoding: "utf8" }) : void 0;
  if (syntax?.status)
    return Promise.resolve({ verdict: "broken", ending: "a shell syntax error", output: redact(syntax.stderr.trim()) });
  return new Promise((resolve2) => {
    const child = (0, import_node_child_process.spawn)(command, { cwd, shell: true, detached: posix, stdio: ["ignore", "pipe", "pipe"] });
    const output = boundedText();
    for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", output.add);
    let late = false;
    const end2 = () => {
      try {
        if (child.pid) process.kill(posix ? -child.pid : child.pid, "SIGKILL");
      } catch {
      }
    };
    const timer = setTimeout(
      () => {
        late = true;
        end2();
      },
      Math.min(seconds * 1e3, 2 ** 31 - 1)
    );
    const interrupt = () => {
      end2();
      process.exit(130);
    };
    const signals = ["SIGINT", "SIGTERM", "SIGHUP"];
    for (const signal of signals) process.on(signal, interrupt);
    const finish = (verdict, ending) => {
      clearTimeout(timer);
      for (const signal of signals) process.off(signal, interrupt);
      resolve2({ verdict, ending, output: output.text() });
    };
    child.on("error", (error) => finish("broken", error.message));
    child.on("exit", () => {
      clearTimeout(timer);
      end2();
      setTimeout(() => [child.stdout, child.stderr].map((stream) => stream.destroy()), 500).unref();
    });
    child.on("close", (code, signal) => {
      if (late) finish("timeout", `no end within ${seconds} s`);
      else if (code === 126 || code === 127)
        finish("broken", `exit ${code}: a command was not ${code === 127 ? "found" : "executable"}`);
      else finish(code === 0 ? "pass" : "fail", signal ? `signal ${signal}` : `exit ${code}`);
    });
  });
}

// src/workflow/store/journal.ts
var import_node_fs7 = require("node:fs");
var import_node_path6 = require("node:path");

// src/workflow/store/digest.ts
var import_node_crypto = require("node:crypto");
function digest(text2, length = 24) {
  return (0, import_node_crypto.createHash)("sha256").update(text2).digest("hex").slice(0, length);
}
function workspaceOf({ root }) {
  return digest(root);
}

// src/workflow/store/writer.ts
var import_node_fs6 = require("node:fs");
var import_node_path5 = require("node:path");
function appendRecord(file, record) {
  const line = JSON.stringify(record, (_, value2) => typeof value2 === "string" ? redactAndClip(value2) : value2);
  const descriptor = (0, import_node_fs6.openSync)(file, "a+", 384);
  try {
    const { size } = (0, import_node_fs6.fstatSync)(descriptor);
    const last = Buffer.from("\n");
    if (size > 0) (0, import_node_fs6.readSync)(descriptor, last, 0, 1, size - 1);
    (0, import_node_fs6.writeSync)(descriptor, `${last[0] === 10 ? "" : "\n"}${line}
`);
  } finally {
    (0, import_node_fs6.closeSync)(descriptor);
  }
}
function replace(file, text2) {
  (0, import_node_fs6.mkdirSync)((0, import_node_path5.dirname)(file), { recursive: true });
  (0, import_node_fs6.writeFileSync)(`${file}.${process.pid}.tmp`, text2, { mode: 384 });
  (0, import_node_fs6.renameSync)(`${file}.${process.pid}.tmp`, file);
}
function writeText(file, text2) {
  replace(file, redact(text2));
}

// src/workflow/store/journal.ts
function taskFile(project, id, name2 = "") {
  if (!/^[\w-]+$/.test(id)) throw new UsageError(`"${id}" is not a task's id.`);
  return (0, import_node_path6.join)(project.store, "tasks", id, name2);
}
function journalOf(project, id) {
  return taskFile(project, id, "journal.jsonl");
}
function newTaskId(seed = `${process.pid} ${performance.timeOrigin}`) {
  return `${(/* @__PURE__ */ new Date()).toISOString().slice(0, 10)}-${digest(seed, 8)}`;
}
function taskIds(project) {
  const folder = (0, import_node_path6.join)(project.store, "tasks");
  return ((0, import_node_fs7.existsSync)(folder) ? (0, import_node_fs7.readdirSync)(folder) : []).filter((id) => /^[\w-]+$/.test(id) && (0, import_node_fs7.existsSync)(journalOf(project, id))).map((id) => ({ id, changed: (0, import_node_fs7.statSync)(journalOf(project, id)).mtimeMs })).sort((a, b) => b.changed - a.changed).map(({ id }) => id);
}
function append(project, id, event) {
  const entry = { at: (/* @__PURE__ */ new Date()).toISOString(), ...event };
  appendRecord(journalOf(project, id), entry);
  return entry;
}
function startJournal(project, id, opening) {
  privateFolder(project.root, storeName);
  (0, import_node_fs7.mkdirSync)(taskFile(project, id), { recursive: true });
  append(project, id, { type: "open", version: journalVersion, workspace: workspaceOf(project), ...opening });
}
function bytesFrom(file, offset) {
  const descriptor = (0, import_node_fs7.openSync)(file, "r");
  try {
    const bytes = Buffer.alloc(Math.max(0, (0, import_node_fs7.fstatSync)(descriptor).size - offset));
    return bytes.subarray(0, (0, import_node_fs7.readSync)(descriptor, bytes, 0, bytes.length, offset));
  } finally {
    (0, import_node_fs7.closeSync)(descriptor);
  }
}
function parseLine(line) {
  try {
    const entry = JSON.parse(line);
    return isObject(entry) && typeof entry.type === "string" && typeof entry.at === "string" ? entry : void 0;
  } catch {
    return void 0;
  }
}
function parseJournal(bytes) {
  const lines2 = bytes.toString().split("\n").filter((line) => line.trim());
  const entries = lines2.map(parseLine).filter((entry) => entry !== void 0);
  if (entries.some((entry) => entry.type === "open" && entry.version > journalVersion))
    throw new UsageError("This journal was written by a newer stepwise. Upgrade to read it.");
  return { entries, torn: lines2.length - entries.length };
}
function readJournal(project, id) {
  const file = journalOf(project, id);
  if (!(0, import_node_fs7.existsSync)(file)) throw new UsageError(`There is no task ${id} in this project.`);
  return parseJournal(bytesFrom(file, 0)).entries;
}

// src/workflow/ladder/ladder.ts
var ladderPrefix = "ladder-";
var reports = ["finished", "blocked", "transient", "refusal"];
function readLadder(project, id) {
  const entries = readJournal(project, id);
  const [[opening], [plan], [ended]] = [
    entriesOf(entries, "open"),
    entriesOf(entries, "ladder"),
    entriesOf(entries, "close")
  ];
  const attempts = entriesOf(entries, "attempt").map(({ type: _type, at: _at, ...attempt }) => attempt);
  return opening && plan && { id, goal: opening.goal, session: opening.session, workspace: opening.workspace, plan, attempts, ended };
}
function allLadders(project) {
  return taskIds(project).filter((id) => id.startsWith(ladderPrefix)).flatMap((id) => readLadder(project, id) ?? []);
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
  const done = plan.check ? `This command exits 0 in ${JSON.stringify((0, import_node_path7.join)(project.root, plan.folder))}. Run it yourself; it is run again after you.

${plan.check.replace(/^/gm, "    ")}` : "No command can check this task. Say what you did and how you know that it meets the goal.";
  return renderBrief({
    goal,
    scope: plan.scope ?? "The files that the goal needs, and no others.",
    constraints: [
      plan.constraints,
      plan.check && "Do not weaken the check or the tests behind it.",
      failures.length > 0 && "The changes of earlier attempts are still in the files. Start from the evidence below.",
      "If the task cannot be done as it is stated, start your last message with BLOCKED and say exactly why."
    ].filter(Boolean).join("\n"),
    done,
    userWords: plan.userWords ?? goal,
    evidence
  });
}
function stepOf({ plan, attempts }) {
  return nextStep({ kind: "ladder", tier: plan.tier }, attempts);
}
function end(project, { id, attempts }, step) {
  append(project, id, { type: "close", outcome: step.action, reason: step.reason });
  return { ...step, id, attempts, output: attempts.findLast(({ output }) => output)?.output };
}
function currentStep(project, ladder2) {
  const { id, plan, attempts } = ladder2;
  const step = stepOf(ladder2);
  if (step.action === "stop") return end(project, ladder2, step);
  if (step.action !== "dispatch") {
    const proof = plan.check ? "The check passes." : "The subagent says that it has finished. Nothing has checked that.";
    const spent = attempts.some(({ model }) => model === topModel);
    return end(project, ladder2, {
      action: "done",
      reason: `${proof}${spent ? "" : ` ${titleOf(topModel)} was not needed.`}`
    });
  }
  const brief2 = taskFile(project, id, `brief-${attempts.length + 1}.md`);
  writeText(brief2, briefFor(ladder2, project));
  const unchecked = plan.check ? "" : " There is no check, so only a report of `blocked` climbs.";
  return { ...step, reason: step.reason + unchecked, id, brief: brief2 };
}
async function startLadder(project, goal, plan, session) {
  const first = plan.check ? await runCheck(plan.check, (0, import_node_path7.join)(project.root, plan.folder), plan.seconds) : void 0;
  if (first?.verdict === "pass")
    return {
      action: "stop",
      reason: "The check already passes, so it cannot show that the task is done. Choose one that fails now."
    };
  if (first && first.verdict !== "fail")
    return { action: "stop", reason: `The check cannot run (${first.ending}).`, output: first.output };
  const id = ladderPrefix + newTaskId();
  startJournal(project, id, { origin: "ladder", goal, session });
  append(project, id, { type: "ladder", ...plan, output: first?.output });
  return currentStep(project, readLadder(project, id));
}
async function advanceLadder(project, ladder2, report2, note) {
  const { plan, id } = ladder2;
  const pending = stepOf(ladder2);
  if (pending.action !== "dispatch") return currentStep(project, ladder2);
  const worked = report2 === "finished" || report2 === "blocked";
  const result = worked && plan.check ? await runCheck(plan.check, (0, import_node_path7.join)(project.root, plan.folder), plan.seconds) : void 0;
  let outcome = report2 === "finished" ? result ? "failed" : "passed" : report2;
  if (result?.verdict === "pass") outcome = "passed";
  const attempt = {
    model: pending.model,
    effort: pending.effort,
    outcome,
    note,
    ending: result?.ending,
    output: result?.output
  };
  append(project, id, { type: "attempt", ...attempt });
  const now = readLadder(project, id);
  if (result?.verdict === "broken")
    return end(project, now, {
      action: "stop",
      reason: `The check can no longer run (${result.ending}), which no stronger model is needed for.`
    });
  return currentStep(project, now);
}

// src/workflow/ladder/prices.ts
var import_node_fs8 = require("node:fs");
var import_node_path8 = require("node:path");
var staleAfterDays = 90;
function readPrices(now = Date.now()) {
  const prices2 = JSON.parse((0, import_node_fs8.readFileSync)((0, import_node_path8.join)(pluginRoot, "data/prices.json"), "utf8"));
  const days = Math.floor((now - Date.parse(prices2.date)) / 864e5);
  if (days <= staleAfterDays) return prices2;
  return {
    ...prices2,
    warning: `These prices are ${days} days old and may be stale. Check the provider's list before you quote them.`
  };
}

// src/workflow/commands/ladder.ts
var text = { type: "string" };
var options = {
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
function chosen({ project, session }, id) {
  const here = allLadders(project).filter(({ workspace }) => workspace === workspaceOf(project));
  const named = here.find((item) => item.id === id);
  if (named?.ended) throw new UsageError(`${id} has ended. ${named.ended.reason}`);
  if (id && !named) throw new UsageError(`No ladder ${id} was started in this folder.`);
  const open = named ? [named] : here.filter(({ ended }) => !ended);
  const own = open.filter((item) => item.session === session);
  const [first, ...others] = own.length > 0 ? own : open;
  if (!first) throw new UsageError("No ladder is open. Run: stepwise ladder start --check COMMAND TASK");
  if (others.length === 0) return first;
  throw new UsageError(
    lines(
      "Several ladders are open. Name one with --id:",
      [first, ...others].map((item) => `  ${item.id}  ${item.goal.slice(0, 60)}`)
    )
  );
}
function start(words, flags, { project, cwd, session }) {
  const { check, scope, constraints } = flags;
  if (check?.trim() === "") throw new UsageError("--check is empty. Leave it out if nothing can check the task.");
  if (check && redact(check) !== check)
    throw new UsageError(
      "The check seems to hold a secret, and it has to be stored. Pass that value in the environment."
    );
  const plan = {
    tier: oneOf(
      "--tier",
      flags.tier ?? "sonnet",
      aliases.filter((alias) => alias !== topModel)
    ),
    folder: (0, import_node_path9.relative)(project.root, (0, import_node_fs9.realpathSync)(cwd)),
    seconds: flags.timeout ? wholeNumber("--timeout", flags.timeout) : defaultSeconds,
    userWords: flags.words
  };
  return startLadder(project, required(words, "the task"), { ...plan, check, scope, constraints }, session);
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
  const escalated = ended.filter(({ attempts }) => attempts.some(({ model }) => model === topModel)).length;
  const solved = ended.filter((item) => item.ended?.outcome === "done").length;
  const share = ended.length > 0 ? escalated / ended.length : null;
  const text2 = share === null ? "No ladder has ended in this project." : `${escalated} of ${plural(ended.length, "task")} (${Math.round(share * 100)}%) went up to ${titleOf(topModel)}. ${solved} ended done.`;
  return { data: { tasks: ended.length, escalated, solved, share }, text: text2 };
}
function prices() {
  const data = readPrices();
  const rows = Object.entries(data.models).map(
    ([name2, { input, output }]) => `${name2.padEnd(8)}${input} in, ${output} out`
  );
  return { data, text: lines(`${data.unit}, as of ${data.date}:`, rows, data.warning && `warning: ${data.warning}`) };
}
var ladder = async (args, context) => {
  const { flags, words } = parseFlags(args, options);
  if (!onClaude(context, flags.host))
    return inline(
      context,
      "Do the task on the session model and run the check yourself. After two failures, stop and report both."
    );
  const action = oneOf("ladder", words.shift(), ["start", "next", "resume", "report", "prices"]);
  if (action === "report") return report(context);
  if (action === "prices") return prices();
  if (action === "start") return shown(await start(words, flags, context), context);
  if (action === "resume") return shown(currentStep(context.project, chosen(context, flags.id)), context);
  const outcome = oneOf("--outcome", flags.outcome, reports);
  return shown(await advanceLadder(context.project, chosen(context, flags.id), outcome, flags.note), context);
};

// src/workflow/commands/roster.ts
var roster = (args, context) => {
  const { flags } = parseFlags(args, { host: { type: "string" } });
  if (!onClaude(context, flags.host))
    return inline(context, "Keep the roles, and do each on the session model, in a fresh subagent where there are any.");
  const data = readRoster(context.cwd, context.env);
  const rows = data.roles.map(({ role, agent, model, tool, effort = "-", source }) => [
    role,
    tool ? "(external)" : agent,
    tool ?? model ?? "",
    effort,
    source
  ]);
  const table2 = [["Role", "Agent", "Model", "Effort", "Source"], ...rows];
  const width = (column) => Math.max(...table2.map((row) => row[column]?.length ?? 0));
  const text2 = lines(
    table2.map(
      (row) => row.map((cell, column) => cell.padEnd(width(column))).join("  ").trimEnd()
    ),
    data.standDown && "This session runs on the cheapest model, so do not delegate by role.",
    data.warnings.map((warning) => `warning: ${warning}`)
  );
  return { data, text: text2 };
};

// src/workflow/commands/usage.ts
var usage = `Usage: stepwise COMMAND [--json]

Delegation
  roster                                  who does which work, and where that was set
  brief --role R --goal G --scope S --constraints C --done D --words W|--words-file F
        [--model M] [--after transient|refusal|failed]\u2026
  ladder start [--check CMD] [--tier MODEL] [--timeout SECONDS] [--scope S] [--constraints C] [--words W] TASK
  ladder next --outcome finished|blocked|transient|refusal [--note TEXT] [--id ID]
  ladder resume [--id ID] | report | prices

Exit 0: fine. 1: a gate or a check said no. 2: could not run.`;

// src/workflow/commands/main.ts
var commands = { roster, brief, ladder };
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
  const rest = args.filter((word, index) => word !== "--json" || index >= own.length);
  runProgram("stepwise", async () => {
    try {
      const { data, text: text2, code = 0 } = await answer(rest, own, { cwd: process.cwd(), env, host, session });
      process.stdout.write(forHost(host, json ? printableJson(data) : `${printable(text2.trimEnd(), true)}
`));
      return code;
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
