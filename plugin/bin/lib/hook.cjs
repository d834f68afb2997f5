// Generated from src/stepwise/workflow/hooks/entry.ts by `npm run generate`. Do not edit.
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

// src/stepwise/workflow/hooks/entry.ts
var entry_exports = {};
__export(entry_exports, {
  runHook: () => runHook
});
module.exports = __toCommonJS(entry_exports);
var import_node_fs30 = require("node:fs");

// src/shared/terminal.ts
function printable(text, keepLines = false) {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, (character) => {
    if (keepLines && (character === "\n" || character === "	")) return character;
    return character === "	" ? " " : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}

// src/shared/usage-error.ts
var UsageError = class extends Error {
  name = "UsageError";
};
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

// src/stepwise/workflow/neutral.ts
var import_node_path = require("node:path");

// src/shared/shell-quote.ts
function shellQuote(word2) {
  return /^[\w@%+=:,./-]+$/.test(word2) ? word2 : `'${word2.replaceAll("'", "'\\''")}'`;
}

// src/stepwise/runtime/model-names.ts
function titleOf(alias) {
  return alias.charAt(0).toUpperCase() + alias.slice(1);
}

// src/stepwise/runtime/models.ts
var topModel = "fable";
var aliases = ["haiku", "sonnet", "opus", topModel];

// src/stepwise/workflow/plugin-root.ts
var import_node_url = require("node:url");
var pluginRoot = (0, import_node_url.fileURLToPath)(new URL("../../..", fileUrl));

// src/stepwise/workflow/neutral.ts
var term = new RegExp(
  `(?<=^|[^A-Za-z]|\\\\(?:[a-z]|u[\\da-f]{4}))(?:${topModel}|${topModel.toUpperCase()})|${titleOf(topModel)}`,
  "g"
);
function neutral(text) {
  return text.replace(term, "[\u2026]");
}
function forHost(host, text) {
  return host === "claude" || host === "unknown" ? text : neutral(text);
}
function shownPath({ host, cwd }, path) {
  return forHost(host, path) === path ? path : (0, import_node_path.relative)(cwd, path);
}
function selfCommand(host, asPlugin) {
  if (host === "claude" && asPlugin) return "stepwise";
  const path = (0, import_node_path.join)(pluginRoot, "bin/stepwise");
  return forHost(host, path) === path ? `node ${shellQuote(path)}` : "npx --no stepwise";
}

// src/shared/json.ts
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
function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return void 0;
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
    (id2) => id2 !== "claude" && markers[id2]?.variables.some((name2) => env[name2])
  );
  if (other) return other;
  if (env.AGENT === "amp") return "amp";
  return env.CLAUDECODE === "1" ? "claude" : "unknown";
}

// src/stepwise/workflow/hooks/adapters.ts
var import_node_fs3 = require("node:fs");
var import_node_path2 = require("node:path");

// src/stepwise/runtime/transcript.ts
var import_node_fs2 = require("node:fs");

// src/stepwise/runtime/files.ts
var import_node_fs = require("node:fs");
function readTextFile(file) {
  const text = new TextDecoder().decode((0, import_node_fs.readFileSync)(file));
  if (text.includes("\0")) throw new Error("it is not saved as UTF-8");
  return text;
}
function bytesFrom(file, offset) {
  const descriptor = (0, import_node_fs.openSync)(file, "r");
  try {
    const bytes = Buffer.alloc(Math.max(0, (0, import_node_fs.fstatSync)(descriptor).size - offset));
    return bytes.subarray(0, (0, import_node_fs.readSync)(descriptor, bytes, 0, bytes.length, offset));
  } finally {
    (0, import_node_fs.closeSync)(descriptor);
  }
}

// src/stepwise/runtime/transcript.ts
var writeDelay = 1500;
function pause(milliseconds) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
function rowsOf(file, limit = 64 * 2 ** 20) {
  const lines = bytesFrom(file, Math.max(0, (0, import_node_fs2.statSync)(file).size - limit)).toString().split("\n");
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

// src/stepwise/workflow/hooks/change.ts
var fields = {
  whole: ["content", "file_text", "CodeContent"],
  before: ["old_string", "old_str", "TargetContent"],
  after: ["new_string", "new_str", "new_source", "ReplacementContent"],
  parts: ["edits", "ReplacementChunks"]
};
function changeOf(input, patch) {
  const whole = fields.whole.map((key) => textAt(input, key)).find((text) => text !== void 0);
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
        text: names.flatMap(([name2, status]) => name2 ? `${name2}${status ? ` (${status})` : ""}` : []).join("\n")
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
function readCommon(payload, { tools }, text) {
  const response = valueAt(payload, "tool_response") ?? valueAt(payload, "tool_result") ?? valueAt(payload, "error");
  return {
    session: textAt(payload, "session_id") ?? "",
    cwd: textAt(payload, "cwd") ?? ".",
    model: textAt(payload, "agent_id") ? void 0 : textAt(payload, "model"),
    transcript: textAt(payload, "transcript_path"),
    planning: textAt(payload, "permission_mode") === "plan",
    text,
    tool: readTool(tools[textAt(payload, "tool_name") ?? ""], valueAt(payload, "tool_input"), response),
    mayNotBlock: valueAt(payload, "stop_hook_active") === true || listAt(payload, "background_tasks").some((task) => textAt(task, "type")?.includes("agent"))
  };
}
function writeCommon({ context, notice }, hookEventName, decision) {
  const answer = {
    ...context && { hookSpecificOutput: { hookEventName, additionalContext: context } },
    ...decision,
    ...notice && { systemMessage: notice }
  };
  return Object.keys(answer).length > 0 ? answer : void 0;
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
  if (!transcript || !call || textAt(payload, "tool_name") !== "Bash" || !(0, import_node_fs3.existsSync)(transcript)) return void 0;
  const items = rowsOf(transcript, 2 ** 18).map((row) => valueAt(row, "payload", "item"));
  const code = valueAt(
    items.findLast((item) => textAt(item, "id") === call),
    "exit_code"
  );
  return typeof code === "number" ? code !== 0 : void 0;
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
  const code = /with exit code (-?\d+)>\s*$/.exec(textAt(payload, "tool_result", "text_result_for_llm") ?? "")?.[1];
  return code === void 0 ? void 0 : code !== "0";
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
    const answer = { ...claude.write({ block }, name2), additionalContext: context || void 0 };
    if (notice) return [{ type: "progress", message: notice }, answer];
    return block || context ? answer : void 0;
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
  return textAt(payload, "workspacePaths", 0) ?? textAt(args, "Cwd") ?? (file && (0, import_node_path2.isAbsolute)(file) ? (0, import_node_path2.dirname)(file) : void 0);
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
  ignores: (payload) => !(0, import_node_fs3.existsSync)(folderOnAntigravity(payload) ?? ""),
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

// src/stepwise/workflow/hooks/caller.ts
function callerOf({ payload, host }) {
  const { env } = process;
  if (host === "gemini" || host === "antigravity") return { adapter: adapters[host], host };
  if (valueAt(payload, "cursor_version")) return void 0;
  if (valueAt(payload, "timestamp")) {
    if (env.COPILOT_CLI) return { adapter: adapters.copilot, host: "copilot" };
    return env.QWEN_CODE_SESSION_ID ? { adapter: adapters.qwen, host: "qwen" } : void 0;
  }
  if (host === "codex") return { adapter: adapters.claude, host };
  const marked = detectHost();
  if (host === "claude" && marked === "unknown") return { adapter: adapters.claude, host: marked };
  if (env.CLAUDECODE !== "1") return void 0;
  return marked === "unknown" ? void 0 : { adapter: adapters.claude, host: marked };
}

// src/stepwise/workflow/records/prompts.ts
var import_node_fs18 = require("node:fs");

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

// src/stepwise/workflow/hooks/scene.ts
var import_node_fs15 = require("node:fs");
var import_node_path10 = require("node:path");

// src/stepwise/workflow/spec/plan.ts
var import_node_fs13 = require("node:fs");
var import_node_path9 = require("node:path");

// src/stepwise/workflow/store/journal.ts
var import_node_fs8 = require("node:fs");
var import_node_path6 = require("node:path");

// src/stepwise/runtime/project.ts
var import_node_fs5 = require("node:fs");
var import_node_path4 = require("node:path");

// src/shared/whole-file.ts
var import_node_fs4 = require("node:fs");
var import_node_path3 = require("node:path");
function throughDraft(file, content, { mode, flush, draftFolder = (0, import_node_path3.dirname)(file) }, publish) {
  const draft = (0, import_node_path3.join)(draftFolder, `.unfinished-write-${process.pid}-${Math.random().toString(36).slice(2)}`);
  try {
    const descriptor = (0, import_node_fs4.openSync)(draft, "wx", mode);
    try {
      (0, import_node_fs4.writeFileSync)(descriptor, Buffer.from(content));
      if (mode !== void 0) (0, import_node_fs4.fchmodSync)(descriptor, mode);
      if (flush) (0, import_node_fs4.fsyncSync)(descriptor);
    } finally {
      (0, import_node_fs4.closeSync)(descriptor);
    }
    publish(draft);
  } catch (error) {
    if (error instanceof Error) error.message = `Cannot write ${file}, so it is left as it was: ${error.message}`;
    throw error;
  } finally {
    (0, import_node_fs4.rmSync)(draft, { force: true });
  }
}
function keepOwner(file, draft) {
  const old = process.getuid?.() === 0 ? (0, import_node_fs4.lstatSync)(file, { throwIfNoEntry: false }) : void 0;
  try {
    if (old) (0, import_node_fs4.chownSync)(draft, old.uid, old.gid);
  } catch {
  }
}
function replaceFile(file, content, options = {}) {
  (0, import_node_fs4.mkdirSync)((0, import_node_path3.dirname)(file), { recursive: true });
  throughDraft(file, content, options, (draft) => {
    keepOwner(file, draft);
    (0, import_node_fs4.renameSync)(draft, file);
  });
}
function writeOnce(file, text) {
  if ((0, import_node_fs4.lstatSync)(file, { throwIfNoEntry: false })) return false;
  try {
    throughDraft(file, text, {}, (draft) => {
      try {
        (0, import_node_fs4.linkSync)(draft, file);
      } catch {
        (0, import_node_fs4.copyFileSync)(draft, file, import_node_fs4.constants.COPYFILE_EXCL);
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
  const git2 = (0, import_node_path4.join)(folder, ".git");
  return (0, import_node_fs5.existsSync)(git2) && ((0, import_node_fs5.statSync)(git2).isFile() || (0, import_node_fs5.existsSync)((0, import_node_path4.join)(git2, "HEAD")));
}
function foldersUp(cwd) {
  const folders = [(0, import_node_path4.resolve)(cwd)];
  for (let at = (0, import_node_path4.resolve)(cwd); !isRepository(at) && (0, import_node_path4.dirname)(at) !== at; at = (0, import_node_path4.dirname)(at)) folders.push((0, import_node_path4.dirname)(at));
  return folders;
}
function projectRoot(cwd, marker) {
  return foldersUp(cwd).find((at) => (0, import_node_fs5.existsSync)((0, import_node_path4.join)(at, marker)) || isRepository(at)) ?? (0, import_node_path4.resolve)(cwd);
}
function privateFolder(root, ...names) {
  let folder = root;
  for (const name2 of names) {
    folder = (0, import_node_path4.join)(folder, name2);
    if ((0, import_node_fs5.lstatSync)(folder, { throwIfNoEntry: false })?.isSymbolicLink()) throw new Error(`${folder} is a link`);
  }
  (0, import_node_fs5.mkdirSync)((0, import_node_path4.dirname)(folder), { recursive: true });
  (0, import_node_fs5.mkdirSync)(folder, { recursive: true, mode: 448 });
  writeOnce((0, import_node_path4.join)(folder, ".gitignore"), "*\n");
  return folder;
}

// lazy:node:crypto
var createHash = (...args) => require("node:crypto").createHash(...args);

// src/stepwise/workflow/store/digest.ts
function digest(text, length = 24) {
  return createHash("sha256").update(text).digest("hex").slice(0, length);
}
function checksum(text) {
  let hash = 2166136261;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 16777619);
  return (hash >>> 0).toString(16);
}
function workspaceOf({ root }) {
  return digest(root);
}

// src/stepwise/workflow/store/project.ts
var import_node_fs6 = require("node:fs");
var import_node_path5 = require("node:path");
var storeName = ".stepwise";
function readSettings(file) {
  const off = { on: false, record: false, models: [] };
  if (!(0, import_node_fs6.existsSync)(file)) return off;
  try {
    const data = JSON.parse((0, import_node_fs6.readFileSync)(file, "utf8").replace(/^\uFEFF/, ""));
    if (!isObject(data) || typeof data.on !== "boolean") throw new Error('"on" is not true or false');
    if (data.version !== 1) throw new Error('its "version" is not 1');
    return {
      on: data.on,
      record: data.on && data.record === true,
      models: listAt(data, "models").map(String),
      tree: textAt(data, "tree")
    };
  } catch (error) {
    return {
      ...off,
      problem: `${storeName}/config.json cannot be read (${messageOf(error)}), so stepwise is off. Run: stepwise on`
    };
  }
}
function openProject(cwd) {
  const root = projectRoot((0, import_node_fs6.realpathSync)(cwd), `${storeName}/config.json`);
  const store = (0, import_node_path5.join)(root, storeName);
  const configFile = (0, import_node_path5.join)(store, "config.json");
  return { root, store, configFile, ...readSettings(configFile) };
}

// src/stepwise/workflow/store/writer.ts
var import_node_fs7 = require("node:fs");

// src/stepwise/workflow/store/redact.ts
var import_node_util = require("node:util");

// src/stepwise/workflow/libraries/secretlint.ts
var secretSpans = (...args) => require("./secretlint.cjs").secretSpans(...args);

// src/stepwise/workflow/store/redact.ts
var mask = "[redacted]";
var plainKeys = "primary|foreign|sort|cache|partition|row|hash|idempotency|public|object|map|lookup|group|unique";
var name = String.raw`(?:passw(?:or)?d|passphrase|[_;-](?:pass|pwd|auth|dsn)|"auth|secrets?|token|credentials?|(?:api|access|private|secret|account|encryption|signing|master|license)[ _-]?keys?|(?<!${plainKeys})[_-]key)(?:[_-](?!file|path|url|name|type|count|len|limit|ttl|stdin)[a-z\d]{1,20}){0,3}`;
var quoted = String.raw`'\\''[^\n]{1,4000}?'\\''|\\"[^\n]{1,4000}?\\"|"(?:[^"\\\n]|\\.){1,4000}"|'[^'\n]{1,4000}'`;
var harmless = String.raw`["']?\$(?:[{(]|[A-Z_]+(?![^\s"']))|["']?\[redacted\]|[|>]-?\s|(?:true|false|null|none|string|str)\b`;
var value = String.raw`(?!${harmless})(?:${quoted}|\S+)`;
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
  pattern(String.raw`(\b(?:password|identified by) +)(?:${quoted})`),
  /(\bcurl\b[^\n|;]{0,500}? (?:-u ?|--user[ =])["']?[^\s:]{0,200}:)(?!\$)[^\s"']+/g,
  /(\b[Pp]assword is )(?![a-z]+(?![^\s.,]))\S+/g,
  // Providers that secretlint's preset lacks, and tokens that a copy has cut short.
  /()(?<![A-Za-z\d_-])(?:[sr]k_(?:live|test)_|whsec_|sk-(?=[\w-]{0,60}[\dA-Z])|gh[pousr]_|github_pat_|glpat-|hf_(?=[A-Za-z\d]{20})|npm_(?=[A-Za-z\d]{20})|xox[a-z]-|AIza|ya29\.|pypi-(?=Ag))[\w-]{16,}/g,
  /()\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g
];
function mayHoldToken(text) {
  return text.match(/[\w+=-]{20,}/g)?.some((run) => /[A-Za-z\d]{12}/.test(run) && /[\dA-Z]/.test(run) && !/^[\da-f-]+$/.test(run)) ?? false;
}
var hashAndPath = /^[\da-f]+ (?!.*eyJ)(?:[\w-]{0,18}[./])*[\w-]{0,18}$/;
function redact(text) {
  if (/^[a-z]*$|^[\d:.TZ-]+$|^[\da-f]+$/.test(text) || hashAndPath.test(text)) return text;
  const plain2 = text.includes("\x1B") ? (0, import_node_util.stripVTControlCharacters)(text) : text;
  let result = shapes.reduce((all, shape) => all.replace(shape, `$1${mask}`), plain2);
  if (!mayHoldToken(result)) return result;
  let limit = result.length;
  for (const [start2, end] of secretSpans(result).sort((a, b) => b[0] - a[0])) {
    result = result.slice(0, start2) + mask + result.slice(Math.min(end, limit));
    limit = start2;
  }
  return result;
}
function redactAndClip(text, limit = 2e4) {
  const clean = redact(text.slice(0, limit + 8e3));
  return clean.length > limit || text.length > limit + 8e3 ? `${clean.slice(0, Math.min(limit, clean.length - 200))}\u2026 [cut]` : clean;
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
function redactOutput(text) {
  return redactAndClip(text).replace(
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
function writeText(file, text) {
  replaceFile(file, redact(text), { mode: 384 });
}
function writeData(file, data) {
  replaceFile(file, `${JSON.stringify(data)}
`, { mode: 384 });
}
function setAside(file) {
  (0, import_node_fs7.renameSync)(file, `${file}.${Date.now()}.damaged`);
}

// src/stepwise/workflow/store/journal.ts
function taskFile(project, id2, name2 = "") {
  if (!/^[\w-]+$/.test(id2)) throw new UsageError(`"${id2}" is not a task's id.`);
  return (0, import_node_path6.join)(project.store, "tasks", id2, name2);
}
function journalOf(project, id2) {
  return taskFile(project, id2, "journal.jsonl");
}
function newTaskId(seed = `${process.pid} ${performance.timeOrigin}`) {
  return `${(/* @__PURE__ */ new Date()).toISOString().slice(0, 10)}-${digest(seed, 8)}`;
}
function taskIds(project) {
  const folder = (0, import_node_path6.join)(project.store, "tasks");
  return ((0, import_node_fs8.existsSync)(folder) ? (0, import_node_fs8.readdirSync)(folder) : []).filter((id2) => /^[\w-]+$/.test(id2) && (0, import_node_fs8.existsSync)(journalOf(project, id2))).map((id2) => ({ id: id2, changed: (0, import_node_fs8.statSync)(journalOf(project, id2)).mtimeMs })).sort((a, b) => b.changed - a.changed).map(({ id: id2 }) => id2);
}
function append(project, id2, event) {
  const entry = { at: (/* @__PURE__ */ new Date()).toISOString(), ...event };
  appendRecord(journalOf(project, id2), entry);
  return entry;
}
function startJournal(project, id2, opening) {
  privateFolder(project.root, storeName);
  (0, import_node_fs8.mkdirSync)(taskFile(project, id2), { recursive: true });
  append(project, id2, { type: "open", version: journalVersion, workspace: workspaceOf(project), ...opening });
}
function isEntry(value2) {
  return isObject(value2) && typeof value2.type === "string" && typeof value2.at === "string";
}
function parseJournal(bytes) {
  const lines = bytes.toString().split("\n").filter((line) => line.trim());
  const entries = lines.map(parseJson).filter(isEntry);
  if (entries.some((entry) => entry.type === "open" && entry.version > journalVersion))
    throw new UsageError("This journal was written by a newer stepwise. Upgrade to read it.");
  return { entries, torn: lines.length - entries.length };
}
function readJournal(project, id2) {
  const file = journalOf(project, id2);
  if (!(0, import_node_fs8.existsSync)(file)) throw new UsageError(`There is no task ${id2} in this project.`);
  return parseJournal(bytesFrom(file, 0)).entries;
}

// src/stepwise/workflow/store/task.ts
var import_node_fs11 = require("node:fs");

// lazy:node:child_process
var spawnSync = (...args) => require("node:child_process").spawnSync(...args);

// src/stepwise/workflow/tree.ts
var import_node_fs10 = require("node:fs");
var import_node_path8 = require("node:path");

// src/stepwise/workflow/hash-cache.ts
var import_node_fs9 = require("node:fs");
var import_node_path7 = require("node:path");
var settleMs = 2e3;
function keyOf(file, { ino, size, mtimeMs, ctimeMs }) {
  return `${checksum(file)} ${ino} ${size} ${mtimeMs} ${ctimeMs}`;
}
function readHashes(file) {
  try {
    const data = JSON.parse((0, import_node_fs9.readFileSync)(file, "utf8"));
    return valueAt(data, "version") === 1 ? valueAt(data, "hashes") : void 0;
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
  const { status, stdout, stderr, error } = spawnSync("git", args, {
    cwd,
    stdio: ["ignore", "pipe", "pipe"],
    encoding: "utf8",
    maxBuffer: 2 ** 30
  });
  if (status !== 0) throw new UsageError(`git ${args[0]} failed: ${error?.message ?? stderr.trim()}`);
  return stdout;
}
function gitListing(root, dirty, cache) {
  const listing = /* @__PURE__ */ new Map();
  for (const row of git(root, ["ls-files", "-z", "-v", "-s", "-m", "-o", "--exclude-standard"]).split("\0")) {
    const untracked = row.startsWith("?");
    const path = row.slice(untracked ? 2 : row.indexOf("	") + 1);
    if (!path || path.endsWith("/") || path.startsWith(`${storeName}/`)) continue;
    if (!untracked) listing.set(path, row.slice(2, row.indexOf("	") - 2));
    const hidden = /^[Ss]/.test(row) ? (0, import_node_fs10.existsSync)((0, import_node_path8.join)(root, path)) : !row.startsWith("H");
    if (hidden || row.startsWith("160000", 2)) dirty.add(path);
  }
  let trustsModes;
  let algorithm;
  const pending = [];
  for (const path of dirty) {
    const [file, known2 = "100644"] = [(0, import_node_path8.join)(root, path), listing.get(path)?.slice(0, 6)];
    const stats = (0, import_node_fs10.existsSync)(`${(0, import_node_path8.dirname)(file)}/`) ? (0, import_node_fs10.lstatSync)(file, { throwIfNoEntry: false }) : void 0;
    if (stats?.isDirectory() && known2 === "160000") {
      if (isRepository(file)) listing.set(path, idOf(gitListing(file, /* @__PURE__ */ new Set(), cache)));
    } else if (stats?.isSymbolicLink()) {
      const target = (0, import_node_fs10.readlinkSync)(file, "buffer");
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
  for (const name2 of (0, import_node_fs10.readdirSync)((0, import_node_path8.join)(root, folder))) {
    const [path, file] = [folder + name2, (0, import_node_path8.join)(root, folder, name2)];
    const stats = (0, import_node_fs10.lstatSync)(file);
    if (stats.isDirectory()) {
      const skipped = [storeName, ".git", "node_modules", "__pycache__", ".venv"].includes(name2) || isRepository(file);
      if (!skipped) looseListing(root, cache, `${path}/`, listing);
    } else if (stats.isSymbolicLink()) listing.set(path, digest((0, import_node_fs10.readlinkSync)(file)));
    else if (stats.isFile())
      listing.set(
        path,
        `${stats.mode & 64} ${stats.size > maxBytes ? `${stats.size} ${stats.mtimeMs}` : cache.get(file, stats) ?? cache.set(file, stats, digest((0, import_node_fs10.readFileSync)(file)))}`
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
function fingerprint({ root, on }) {
  const dirty = /* @__PURE__ */ new Set();
  const inGit = isRepository(root);
  const cache = openHashCache(root, inGit ? "git" : "loose");
  const listing = inGit ? gitListing(root, dirty, cache) : looseListing(root, cache);
  if (on) cache.save();
  const rows = rowsOf2(listing);
  const named2 = [...inGit ? dirty : listing.keys()].slice(0, maxNamed);
  return {
    id: digest(`${root} ${digest(rows.join("\0"))}`),
    code: digest(root + rows.filter((row) => isCode(row.slice(0, row.indexOf("\0")))).join("\0")),
    dirty: named2.map((path) => `${checksum(listing.get(path) ?? "")} ${path}`)
  };
}
var pathOf = (item) => item.slice(item.indexOf(" ") + 1);
function changedPaths(before, after) {
  const only = (a = [], b = []) => a.filter((item) => !b.includes(item));
  return [...new Set([...only(after.dirty, before?.dirty), ...only(before?.dirty, after.dirty)].map(pathOf))];
}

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
function isHeld({ gated, bypass }) {
  return gated && !bypass;
}
function failuresOf({ streaks }, check) {
  return streaks.find((item) => item.check === check)?.count ?? 0;
}
function failureStreak({ streaks }) {
  return Math.max(0, ...streaks.map(({ count }) => count));
}
function takeGoal(state, { origin, goal, grade, skill, reasons = [], gated = false }) {
  Object.assign(state, { origin, goal: goal.slice(0, 500), skill, reasons, committed: origin === "command" });
  state.grade = heavier(state.grade, grade);
  state.gated ||= gated;
}
function seeTree(state, tree) {
  if (state.tree && state.tree.id !== tree.id && !state.edited) state.generation++;
  state.edited = false;
  state.tree = tree;
}
function countResult(state, check, passed, verified) {
  const before = state.streaks.find((item) => item.check === check);
  state.streaks = state.streaks.filter((item) => item !== before && (item.verified || !(passed && verified))).slice(-20);
  if (!passed) state.streaks.push({ check, count: (before?.count ?? 0) + 1, verified });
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
  if (turn?.mayHaveWritten || turn?.edited?.some(isCode)) return;
  if (began && beganThisTurn(state)) began.at = at;
  state.turn = { ...turn, movedAt: at, hasStored: false };
}
function takeEvidence(state, { type: _type, output: _output, ...proof }) {
  state.evidence.push({ ...proof, detail: proof.detail.slice(0, 300), generation: state.generation });
  if (state.turn)
    state.turn.unheard = proof.empty ? { command: proof.command ?? "", folder: proof.folder ?? "", why: "empty" } : void 0;
  state.background = state.background?.filter(({ commands }) => !commands.includes(proof.command ?? ""));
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
var snapshotVersion = 4;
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
function sealOf(state, end) {
  return checksum(`${snapshotVersion} ${JSON.stringify(state)} ${end.toString("hex")}`);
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
function note({ project, id: id2, state }, event) {
  apply(state, append(project, id2, event));
}
function noteTree(task, tree, turn) {
  if (turn || task.state.edited || task.state.tree?.id !== tree.id) note(task, { type: "tree", tree, turn });
}

// src/stepwise/workflow/spec/proportion.ts
var import_node_fs12 = require("node:fs");
var plansFolder = "docs/plans/";
var configFolder = ".compound-engineering";
var editingRoles = ["implementer", "worker"];
var small = { lines: 100, files: 5 };
function needsSpec(path) {
  return !/\.(?:md|markdown)$/i.test(path) && !path.startsWith(plansFolder) && !path.startsWith(`${configFolder}/`);
}
function linesOf(text) {
  return text.split("\n").flatMap((line) => line.trim() || []);
}
function changedLines({ before, after }, file) {
  const onDisk = () => (0, import_node_fs12.statSync)(file, { throwIfNoEntry: false })?.isFile() ? (0, import_node_fs12.readFileSync)(file, "utf8") : "";
  const [old, fresh] = [linesOf(before ?? onDisk()), linesOf(after)];
  const missing = (lines, from) => lines.filter((line) => !from.has(line)).length;
  return Math.max(missing(fresh, new Set(old)), missing(old, new Set(fresh)));
}
function outgrown({ lines, paths }) {
  if (lines > small.lines) return `This turn's edits come to ${lines} lines, and more than ${small.lines} need a spec.`;
  if (paths.length > small.files)
    return `This turn's edits reach ${paths.length} files, and more than ${small.files} need a spec.`;
  return void 0;
}

// src/stepwise/workflow/spec/plan.ts
var planKey = "plan";
var minimumLines = 3;
function followsPlan({ spec }) {
  return spec === planKey;
}
function adoptPlan(task, name2) {
  note(task, { type: "spec", key: planKey, text: `Follow ${name2}` });
}
function isPlan({ project }, path) {
  if (!path.startsWith(plansFolder) || !path.endsWith(".md")) return false;
  const file = (0, import_node_path9.join)(project.root, path);
  if (!(0, import_node_fs13.statSync)(file, { throwIfNoEntry: false })?.isFile()) return false;
  const lines = (0, import_node_fs13.readFileSync)(file, "utf8").split("\n");
  return lines.filter((line) => line.trim()).length >= minimumLines;
}
function findPlan(task) {
  const { project, id: id2, state } = task;
  if (!(0, import_node_fs13.existsSync)((0, import_node_path9.join)(project.root, plansFolder))) return void 0;
  const entries = readJournal(project, id2);
  const named2 = state.goal.match(new RegExp(`${plansFolder}\\S+\\.md`, "g")) ?? [];
  const edited = entriesOf(entries, "edit").flatMap(({ paths }) => paths);
  const known2 = [...edited, ...named2].findLast((path) => isPlan(task, path));
  if (known2) return known2;
  const now = fingerprint(project);
  const uncommitted = changedPaths(void 0, now);
  const changed = changedPaths(entriesOf(entries, "open")[0]?.tree, now);
  return changed.find((path) => uncommitted.includes(path) && isPlan(task, path));
}
function stalePlan(task) {
  const plan = followsPlan(task.state) ? findPlan(task) : void 0;
  const isUnstarted = plan && /^status: *planned\s*$/m.test((0, import_node_fs13.readFileSync)((0, import_node_path9.join)(task.project.root, plan), "utf8"));
  return isUnstarted ? `${plan} still has the status "planned".` : void 0;
}

// src/stepwise/workflow/spec/template.ts
var import_node_fs14 = require("node:fs");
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
function scaffoldSpec(task) {
  const file = specFile(task);
  if (!(0, import_node_fs14.existsSync)(file)) writeText(file, blankSpec(task.state.goal));
  return file;
}
function specFile({ project, id: id2 }) {
  return taskFile(project, id2, "task.yaml");
}

// src/stepwise/workflow/hooks/scene.ts
function realPath(path) {
  return (0, import_node_fs15.existsSync)(path) || (0, import_node_path10.dirname)(path) === path ? (0, import_node_fs15.realpathSync)(path) : (0, import_node_path10.join)(realPath((0, import_node_path10.dirname)(path)), (0, import_node_path10.basename)(path));
}
function inProject({ project, event }, paths) {
  return paths.map((path) => (0, import_node_path10.relative)(project.root, realPath((0, import_node_path10.resolve)(event.cwd, path)))).filter((path) => path && !(0, import_node_path10.isAbsolute)(path) && path.split(import_node_path10.sep)[0] !== "..").map((path) => path.replaceAll(import_node_path10.sep, "/"));
}
function shownSpec({ host, event, task }) {
  return shownPath({ host, cwd: event.cwd }, specFile(task()));
}
function specReminder(scene) {
  const { state } = scene.task();
  if (!scene.recording || !isHeld(state) || scene.event.planning) return void 0;
  if (followsPlan(state)) return "Its plan is its spec.";
  return state.spec ? `Its spec is ${shownSpec(scene)}.` : `Edits wait for ${shownSpec(scene)}.`;
}

// src/shared/nearest.ts
function differingParts(a, b) {
  const shorter = Math.min(a.length, b.length);
  let [start2, end] = [0, 0];
  while (start2 < shorter && a[start2] === b[start2]) start2++;
  while (start2 + end < shorter && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  return [a.slice(start2, a.length - end), b.slice(start2, b.length - end)];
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
  const fold2 = (text) => text.slice(0, 200).toLowerCase().replace(/[-_ ]/g, "");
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

// src/stepwise/workflow/routing/patterns.ts
var gap = 5;
function fits(token, word2) {
  return word2 !== void 0 && token.split("|").some((option) => option.endsWith("*") ? word2.startsWith(option.slice(0, -1)) : word2 === option);
}
function endOf(tokens, words, at) {
  const [token, ...rest] = tokens;
  if (token === void 0) return at;
  if (token === "~") {
    for (let skip2 = 0; skip2 <= gap && at + skip2 < words.length; skip2++) {
      const end2 = endOf(rest, words, at + skip2);
      if (end2 >= 0) return end2;
    }
    return -1;
  }
  const optional = token.endsWith("?");
  const end = fits(optional ? token.slice(0, -1) : token, words[at]) ? endOf(rest, words, at + 1) : -1;
  return end < 0 && optional ? endOf(rest, words, at) : end;
}
function leading(patterns = [], words) {
  const near = patterns.filter((pattern2) => pattern2.includes(words[0]));
  return words.slice(0, Math.max(0, ...near.map((pattern2) => endOf(pattern2.split(" "), words, 0))));
}
function within(patterns = [], words) {
  const text = ` ${words.join(" ")}`;
  for (const pattern2 of patterns) {
    const tokens = pattern2.split(" ");
    if (!tokens[0]?.split("|").some((option) => text.includes(` ${option.replace(/\*$/, "")}`))) continue;
    for (let at = 0; at < words.length; at++) {
      const end = endOf(tokens, words, at);
      if (end > at) return words.slice(at, end).join(" ");
    }
  }
  return void 0;
}

// src/stepwise/workflow/routing/registry.ts
var import_node_fs16 = require("node:fs");
var import_node_path11 = require("node:path");

// src/shared/flags.ts
function oneOf(name2, value2, choices) {
  if (choices.includes(value2)) return value2;
  throw new UsageError(`${name2} takes ${choices.join(", ")}${value2 === void 0 ? "" : `, not "${value2}"`}.`);
}

// src/stepwise/workflow/routing/registry.ts
var loaded;
function registry() {
  loaded ??= JSON.parse((0, import_node_fs16.readFileSync)((0, import_node_path11.join)(pluginRoot, "skills/stepwise/registry.json"), "utf8"));
  return loaded;
}
function skillNamed(name2) {
  const { skills } = registry();
  const id2 = oneOf(
    "A skill",
    skills.find(({ skill }) => skill === name2)?.id ?? name2,
    skills.map((item) => item.id)
  );
  return skills.find((item) => item.id === id2);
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
function byCue(list, clauses, only) {
  for (const skill of registry().skills.filter(({ id: id2 }) => !only || only.includes(id2))) {
    const words = found(skill.cues[list], clauses);
    if (words) return { skill, reason: `"${words}" points to ${skill.id}.` };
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
  const matches = registry().skills.map((skill2) => ({ skill: skill2, verb: leading(skill2.cues.verbs, words).join(" ") }));
  const { skill, verb } = matches.reduce((best, match) => match.verb.length > best.verb.length ? match : best);
  if (verb)
    return { skill, clause, verb, reason: `It ${skill.id === registry().entry ? "only says" : "asks to"} "${verb}".` };
  const meant = words === clause.words && words.length > 2 && mended(first2);
  return meant ? byVerb(clause, [meant, ...words.slice(1)]) : void 0;
}
function reportsBehaviour({ words }) {
  const isVerb = (word2, at) => at > 0 && at < words.length - 1 && happening.test(word2) && !/^(?:the|a|an|for|of|that|which|same|and|with)$/.test(words[at - 1]) && !/^(?:for|of)$/.test(words[at + 1]);
  return words.length > 4 && !/^(?:a|an|new)$/.test(words[0]) && words.some(isVerb);
}
function byStatement(statements, chat) {
  const wished = statements.some(({ wish: wish2 }) => wish2);
  const telling = statements.filter(({ words }) => !personal.test(words.join(" ")) && (!chat || words.length > 3));
  if (telling.length === 0 && !wished)
    return chat ?? { skill: skillNamed(registry().entry), reason: "It asks for nothing." };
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
function read(clauses) {
  const verbs = clauses.flatMap((clause) => byVerb(clause) ?? []);
  const isRemark = ({ skill }) => skill.id === registry().entry;
  const isShort = ({ clause, verb }) => clause.words.length - verb.split(" ").length < chatLimit;
  const requests = verbs.filter((item) => !isRemark(item));
  const chat = verbs.filter((item) => isRemark(item) && isShort(item));
  const taken = new Set([...chat, ...requests].map(({ clause }) => clause));
  const statements = clauses.filter((clause) => !clause.question && !taken.has(clause));
  const onlyLooks = ({ skill }) => skill.grade === "light";
  const onlyDescribes = (request) => request.clause.joined && request === requests[0];
  const work = requests.filter((request) => !onlyLooks(request) && !onlyDescribes(request));
  const look = requests.find(onlyLooks);
  const looksFirst = !!look && look === requests[0];
  return { clauses, work, look, looksFirst, chat: chat[0], statements, symptom: symptomIn(statements) };
}
function byHandoff({ look }) {
  return look?.skill.id === "handoff" ? look : void 0;
}
function byOrder({ work, symptom }) {
  const order = work.find(({ skill, verb }) => skill.id !== "execute" || !vague.test(verb));
  if (order?.skill.id !== "execute") return order;
  return symptom ?? work.findLast(({ skill }) => skill.id === "plan" || skill.id === "release") ?? order;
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
function givesOrder(clauses) {
  return read(clauses).work.some(({ clause }) => !clause.question);
}
function choose(clauses) {
  const phrase = byCue("anywhere", clauses);
  if (phrase) return phrase;
  const reading = read(clauses);
  return byHandoff(reading) ?? byOrder(reading) ?? byVagueOrder(reading) ?? byTopic(reading) ?? reading.look ?? reading.symptom ?? byQuestion(clauses) ?? byStatement(reading.statements, reading.chat);
}

// src/stepwise/workflow/routing/clauses.ts
var maxLength = 4e3;
var word = /[a-z\d\u00c0-\u1fff\u3040-\ud7ff]+(?:[._/][a-z\d]+)*/g;
var polite = /^(?:(?:can|could|would|will) (?:you|u|we)|(?:i|we)d? (?:just )?(?:want|wanna|need|like)(?= (?:a|an|some) )|i just want to|(?:would you )?mind|(?:i|we)d? (?:would )?(?:really )?(?:want|need|like|have|should)(?: you)? to|(?:i|we) should|any chance you (?:can|could)|is it possible to|help me(?: to)?|(?:need|time|try) to|lets|let us|please|pls|plz|just|now|also|ok|okay|hey|hi|so|and|then|first|next|maybe|quickly|kindly|actually|only) /;
var negated = /^(?:(?:i |we )?(?:dont|do not) (?!understand|get |know)|im not asking |no need |never |skip |hold off |avoid |not (?:ready|asking|yet|now)\b|no \w+(?: \w+)?(?: yet)?$)/;
var asks = /^(?:wh(?:at|ere|o|y|ich)s?|when (?:is|was|does|did|do|will)|wtf|hows?|is|are|does|did|do (?:we|i|you)|was|were|should|(?:can|would)(?! you| we| be)|could (?:a|an|some\w+|any\w+|this|that))\b/;
var wish = /\b(?:should|needs?|want|wants|wanted|would be|itd be|id like|id love|wish|any chance|could|pls|please|must|ought|feature|support|able to|option|way to)\b/;
function clausesOf(text) {
  const prose = text.replace(/```.*?(?:```|$)/gs, " ").slice(0, maxLength).normalize("NFKC").toLowerCase().replace(/['’]|\bgo ahead and\b/g, "");
  const [wanted, refused] = [[], []];
  for (const sentence of prose.split(/(?<=[.!?])\s+|\n/)) {
    for (const part of sentence.split(
      /[,;:]\s|\s[-–—]+\s|\s(?=(?:but|then|and|without|instead of|rather than|before)\s)/
    )) {
      let words = (part.match(word) ?? []).join(" ").replace(/^but /, "");
      const typed = words;
      while (polite.test(words)) words = words.replace(polite, "");
      if (negated.test(words) || /^(?:without|instead of|rather than) /.test(words)) refused.push(words);
      else if (words)
        wanted.push({
          words: words.split(" "),
          wish: wish.test(typed),
          joined: /^and (?!then|please|also)/.test(typed) && !/\b(?:it|this|that|them)\b/.test(words),
          question: asks.test(words) || words === typed && /[^?]\?\s*$/.test(part) && !wish.test(words)
        });
    }
  }
  return { wanted, refused };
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
function route(text, failureStreak2 = 0) {
  const { wanted, refused } = clausesOf(text);
  let choice = choose(wanted);
  const { grade, reason } = gradeOf(choice.skill, wanted);
  if (failureStreak2 >= recoveryStreak)
    choice = { skill: skillNamed("recover"), reason: `One check has failed ${failureStreak2} times running.` };
  const reasons = [
    choice.reason,
    reason,
    ...refused.map((words) => `"${words.slice(0, 60)}" rules something out, and was not counted.`)
  ];
  return { skill: choice.skill.id, grade, reasons: reasons.filter((item) => item !== void 0) };
}
function clearWork(text) {
  const routed = route(text);
  const isWork2 = routed.grade !== "light" && routed.skill !== "plan";
  return isWork2 && givesOrder(clausesOf(text).wanted) ? routed : void 0;
}
function riskyPart(path) {
  if (/\.(?:md|mdx|txt|rst)$/i.test(path)) return void 0;
  const words = path.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().split(/[^a-z\d]+/);
  return /(?:^|\/)\.env(?:\.|$)/.test(path) ? ".env" : within(registry().grades.heavyPaths, words);
}

// src/stepwise/workflow/spec/spec-gate.ts
var import_node_fs17 = require("node:fs");
var import_node_path13 = require("node:path");

// src/stepwise/workflow/libraries/yaml.ts
var parseYaml = (...args) => require("./yaml.cjs").parseYaml(...args);

// src/shared/placeholder.ts
var filler = /^(?:todo|tbd|tba|fixme|wip|x+|placeholder|lorem|ipsum|foo|bar|asdf|later|pending|n|a|na|null|fill|in|me|this|here)$/;
function isPlaceholder(value2) {
  if (typeof value2 !== "string") return true;
  const text = value2.trim();
  const words = text.toLowerCase().match(new RegExp("\\p{L}+", "gu")) ?? [];
  return words.every((word2) => filler.test(word2)) || /^\W{0,3}(?:TODO|TBD|FIXME)(?:\s?[:)\]-]|$)|^lorem ipsum|^<[^<>]*>$|^to be (?:determined|decided|done|written)\W*$/i.test(
    text
  );
}

// src/stepwise/workflow/check-line.ts
var import_node_path12 = require("node:path");

// src/stepwise/workflow/libraries/shell.ts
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
  const start2 = words.findIndex((word2) => !/^(?:env|timeout|time|nice|command|exec|\d+[smh]?|\w+=.*)$/.test(word2));
  return start2 < 0 ? [] : words.slice(start2);
}
function isIdle(step) {
  const [program = "", first2 = ""] = ownWords(step);
  if (program === "exit") return first2 === "0";
  if (program === "git") return first2 === "status" || first2 === "log";
  return idlers.test((0, import_node_path12.basename)(program)) && !(program === "awk" && step.source.includes("exit"));
}
function isCheck(step) {
  const [path = "", ...given] = ownWords(step);
  const program = (0, import_node_path12.basename)(path);
  const lead = given.slice(0, 3);
  const launched = launchers.test(program);
  const refused = lead.some((word2) => otherWork.test(word2) && (launched || !/^-[ce]$/.test(word2)));
  if (refused || program === "test") return false;
  if (!launched) return runners.test(program) || checkWord.test(program);
  return lead.some((word2) => runners.test((0, import_node_path12.basename)(word2)) || checkWord.test(word2));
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
function hiddenCheck(line) {
  return stepsIn(line).findLast((step) => isCheck(step) && !step.decides)?.source;
}
function cannotFail(line) {
  return !stepsIn(line).some((step) => step.decides && !isIdle(step));
}
function closingChecks(line, isKnown) {
  const steps = stepsIn(line);
  const counts = (step) => step.decides && (isCheck(step) || isKnown(step.source));
  const leavesFiles = ({ writes, words }) => !writes && /^(?:echo|printf|tail|head|cat|git (?:add|commit|push|tag|status|log|diff))(?: |$)/.test(words.join(" "));
  const rest = steps.slice(steps.findLastIndex((step) => !counts(step) && !leavesFiles(step)) + 1);
  const checks = rest.filter((step) => counts(step) && !step.optional);
  const moves = steps.filter(({ words }) => words[0] === "cd" || words[0] === "pushd");
  return {
    checks: checks.map(({ source }) => source),
    entered: moves.map(({ words }) => words[1] ?? "~"),
    alone: steps.filter((step) => step.decides && !isIdle(step)).length === 1
  };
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
function specGaps(data, grade) {
  const version = textAt(data, "version");
  if (version && version !== "1") return [`version is ${version}, and this stepwise reads version 1.`];
  return Object.entries({ ...standard, ...grade === "heavy" && heavy }).flatMap(
    ([key, shape]) => gapsIn(valueAt(data, key), shape, key)
  );
}

// src/stepwise/workflow/spec/spec-gate.ts
var maxBytes2 = 2e5;
function readSpecFile(file) {
  if (!(0, import_node_fs17.existsSync)(file)) return {};
  try {
    if ((0, import_node_fs17.statSync)(file).size > maxBytes2) return { problem: `it is larger than ${maxBytes2} bytes` };
    return parseYaml(readTextFile(file).replace(/\r\n?/g, "\n").replaceAll("\xA0", " "));
  } catch (error) {
    return { problem: messageOf(error) };
  }
}
function readSpec(task) {
  return readSpecFile(specFile(task));
}
function criterionChecks({ data }) {
  return [...new Set(listAt(data, "criteria").map((item) => textAt(item, "check")?.trim() ?? ""))].filter(isRealCheck);
}
function unread({ project, id: id2 }, { data }) {
  if (listAt(data, "context").length === 0) return [];
  const read2 = new Set(entriesOf(readJournal(project, id2), "read").flatMap(({ paths }) => paths));
  return listAt(data, "context").flatMap((item) => {
    const written = textAt(item, "path")?.trim();
    if (!written || /^(?:false|no)$/i.test(textAt(item, "must_read") ?? "")) return [];
    const file = (0, import_node_path13.resolve)(project.root, written.replaceAll("\\", "/").replace(/:\d+(?:-\d+)?$/, ""));
    const path = (0, import_node_path13.relative)(project.root, file).replaceAll("\\", "/");
    if (read2.has(redact(path)) || path.startsWith("../")) return [];
    if (!(0, import_node_fs17.existsSync)(file)) return `context: ${written} does not exist. Correct the path, or add must_read: false.`;
    return (0, import_node_fs17.statSync)(file).isDirectory() ? `context: ${written} is a folder. Name a file, or add must_read: false.` : `context: ${written} has not been read in this task. Read it.`;
  });
}
function fileFindings(task, spec) {
  const messages = spec.problem ? [`task.yaml cannot be read: ${spec.problem}.`] : [...specGaps(spec.data, task.state.grade), ...unread(task, spec)];
  return messages.map((message) => ({ gate: "spec", message }));
}
function passSpecGate(task) {
  if (!isHeld(task.state) || followsPlan(task.state)) return [];
  const { grade, goal, spec: passed } = task.state;
  const file = specFile(task);
  const text = (0, import_node_fs17.existsSync)(file) && (0, import_node_fs17.statSync)(file).size <= maxBytes2 ? (0, import_node_fs17.readFileSync)(file, "utf8") : void 0;
  const key = checksum(`${grade} ${text}`);
  if (key === passed) return [];
  const spec = text === redact(blankSpec(goal)) ? {} : readSpec(task);
  const findings = fileFindings(task, spec);
  const plan = findings.length > 0 && findPlan(task);
  if (plan) {
    adoptPlan(task, plan);
    return [];
  }
  const decisions = listAt(spec.data, "decisions").map((item) => textAt(item, "decision"));
  const observations = listAt(spec.data, "observations").filter((item) => typeof item === "string" && item);
  const rejected = listAt(spec.data, "decisions").flatMap((item) => listAt(item, "rejected")).flatMap((item) => textAt(item, "option") ? `${textAt(item, "option")}: ${textAt(item, "why")}` : []);
  if (findings.length === 0)
    note(task, { type: "spec", key, text: decisions.filter(Boolean).join("\n"), observations, rejected });
  return findings;
}

// src/stepwise/workflow/records/prompts.ts
var planningSkill = /^\s*[/$](?:stepwise:)?(?:ce-plan|ce-brainstorm|step-plan)(?=\s|$)/;
function recordPrompt(scene, prompt2) {
  if (!scene.recording || /^\s*\/stepwise:(?:start|status|timeline|done|shadow|promote)\b/.test(prompt2))
    return void 0;
  const task = scene.task();
  const { state } = task;
  const text = redactAndClip(prompt2);
  note(task, { type: "prompt", text });
  if (scene.event.planning || planningSkill.test(text)) return void 0;
  const request = text.replace(/^\s*[/$][\w:-]+(?=\s|$)/, "");
  const wasGated = state.gated;
  const work = wasGated ? route(request) : clearWork(request);
  if (!work) return void 0;
  const { skill, grade, reasons } = work;
  if (wasGated && heavier(state.grade, grade) === state.grade) return void 0;
  if (state.origin === "ambient")
    note(task, { type: "goal", origin: "prompt", goal: text, skill, grade, reasons, gated: true });
  else note(task, { type: "grade", grade, reason: reasons.join(" ") });
  if (passSpecGate(task).length === 0)
    return wasGated ? void 0 : `Stepwise opened a ${state.grade} task, and is recording. The plan is its spec.`;
  scaffoldSpec(task);
  if (wasGated) return `Stepwise raised this task to heavy. Add risks and a rollback to ${shownSpec(scene)}.`;
  return `Stepwise opened a ${state.grade} task, and is recording. Read the code, then fill in ${shownSpec(scene)}: edits wait for it. When the work is finished, run \`${scene.self} verify\` for its criteria, then \`done\` the same way. Suggested step of the skill stepwise: step-${skill}.`;
}
function lastPrompt(transcript) {
  const rows = (0, import_node_fs18.existsSync)(transcript) ? rowsOf(transcript, 2 ** 21) : [];
  const prompts = rows.filter((row) => textAt(row, "type") === "user" && !valueAt(row, "isMeta")).map((row) => visibleText(valueAt(row, "message")));
  return prompts.findLast(Boolean);
}
function catchUp(scene) {
  const { transcript } = scene.event;
  if (!transcript) return void 0;
  const deadline = Date.now() + writeDelay;
  let prompt2 = lastPrompt(transcript);
  while (!prompt2 && Date.now() < deadline) {
    pause(50);
    prompt2 = lastPrompt(transcript);
  }
  if (!prompt2) return void 0;
  const typed = [/<command-name>(.*)<\/command-name>/, /<command-args>(.*)<\/command-args>/s].flatMap(
    (tag) => tag.exec(prompt2)?.[1] ?? []
  );
  return recordPrompt(scene, typed.join(" ") || prompt2);
}

// src/stepwise/workflow/records/recording.ts
var import_node_fs20 = require("node:fs");

// src/stepwise/workflow/store/sessions.ts
var import_node_fs19 = require("node:fs");
var import_node_path14 = require("node:path");
function sessionFile(project, session, part) {
  const name2 = session ? `s-${/^[\w-]{1,80}$/.test(session) ? session : digest(session)}` : "terminal";
  return (0, import_node_path14.join)(project.store, "sessions", `${name2}.${part}.json`);
}
function bind(task, session) {
  writeData(sessionFile(task.project, session, "task"), { version: 1, task: task.id });
  return task;
}
function* recentTasks(project, limit) {
  for (const id2 of taskIds(project).slice(0, limit)) {
    const task = loadTask(project, id2);
    if (task.state.workspace && task.state.origin !== "ladder") yield task;
  }
}
function findTask(project, wanted, limit) {
  for (const task of recentTasks(project, limit)) if (wanted(task)) return task;
  return void 0;
}
function boundTask(project, session) {
  const file = sessionFile(project, session, "task");
  if (!(0, import_node_fs19.existsSync)(file)) return void 0;
  const id2 = textAt(parseJson((0, import_node_fs19.readFileSync)(file, "utf8")), "task")?.match(/^[\w-]+$/)?.[0];
  if (id2) {
    const task = loadTask(project, id2);
    return task.state.workspace || task.state.torn > 0 ? task : void 0;
  }
  setAside(file);
  const found2 = findTask(project, ({ state }) => state.session === session);
  return found2 && bind(found2, session);
}
function isWork(task) {
  return !!task && !task.state.closed && task.state.origin !== "ambient";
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
    return { ...JSON.parse((0, import_node_fs20.readFileSync)(sessionFile(project, session, "model"), "utf8")) };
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
function learnModel(project, { session, model: named2, transcript, moment }) {
  if (!project.record) return { recording: false };
  const before = known(project, session);
  const logged = () => project.models.length > 0 && transcript && (0, import_node_fs20.existsSync)(transcript) ? rowsOf(transcript, 2 ** 21).map(modelOf).findLast(Boolean) : void 0;
  const model = named2 ?? before.model ?? logged();
  const state = stateFor(project, model);
  const missedPrompt = (state === "unknown" || state === "excluded") && (moment === "prompt" || !named2 && before.missedPrompt);
  if (model !== before.model || !!missedPrompt !== !!before.missedPrompt)
    writeData(sessionFile(project, session, "model"), { version: 1, model, missedPrompt });
  return { recording: state === "on", missedPrompt: before.missedPrompt };
}

// src/stepwise/workflow/switch.ts
var import_node_fs22 = require("node:fs");

// lazy:node:os
var homedir = (...args) => require("node:os").homedir(...args);

// src/stepwise/workflow/switch.ts
var import_node_path16 = require("node:path");

// src/stepwise/workflow/store/legacy.ts
var import_node_fs21 = require("node:fs");
var import_node_path15 = require("node:path");
var id = "imported";
function importLegacy(project) {
  const file = (0, import_node_path15.join)(project.root, `.${topModel}/state.json`);
  if (!(0, import_node_fs21.existsSync)(file) || (0, import_node_fs21.existsSync)(journalOf(project, id))) return void 0;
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
  const skill = registry().skills.find((item) => item.id === textAt(old, "currentSkill")?.split("-").at(-1))?.id;
  const substantial = valueAt(old, "substantial") === true;
  const reasons = listAt(old, "lastDecision", "reasons").map(String);
  const goal = textAt(old, "activeCard") ?? "Work from an older state file";
  startJournal(project, id, {
    origin: "import",
    goal,
    skill,
    reasons,
    grade: substantial ? "standard" : "light",
    tree: fingerprint(project)
  });
  const task = loadTask(project, id);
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
    note(task, { type: "evidence", ...proof, detail: textAt(record, "detail") ?? "", ...at && { at } });
  }
  note(task, {
    type: "import",
    phase,
    substantial,
    failureStreak: count("failureStreak"),
    generation: count("mutationGeneration")
  });
  const terminal = boundTask(project);
  if (phase === "complete" || phase === "idle") note(task, { type: "close", outcome: "left", reason: `It was ${phase}.` });
  else if (!terminal || terminal.state.closed) bind(task);
  return {
    imported: true,
    message: "An older state.json was imported, and left in place. Its evidence counts as history."
  };
}

// src/stepwise/workflow/switch.ts
function save(project, settings) {
  privateFolder(project.root, storeName);
  if (project.problem) setAside(project.configFile);
  writeData(project.configFile, { version: 1, ...settings });
}
function switchOn(project, record, models = []) {
  const { root } = project;
  if ((0, import_node_path16.dirname)(root) === root || (0, import_node_fs22.existsSync)(homedir()) && root === (0, import_node_fs22.realpathSync)(homedir()))
    throw new UsageError("That would switch stepwise on for every folder below this one. Run it inside a project.");
  const data = { on: true, record, models };
  save(project, { ...data, tree: fingerprint(project).id });
  const legacy = importLegacy({ ...project, ...data });
  const recording = record ? `, and recording${models.length > 0 ? ` on ${models.join(", ")}` : ""}` : "";
  return {
    data,
    text: [`Stepwise is on${recording}. Its data stays in ${storeName}/, which git ignores.`, legacy?.message].join("\n").trim()
  };
}
function switchOff(project) {
  const data = { on: false, record: false, models: project.models };
  if ((0, import_node_fs22.existsSync)(project.configFile)) save(project, data);
  return { data, text: "Stepwise is off." };
}

// src/stepwise/workflow/hooks/after-tool.ts
var import_node_fs26 = require("node:fs");
var import_node_path21 = require("node:path");

// src/stepwise/workflow/hooks/edits.ts
var import_node_path17 = require("node:path");

// src/stepwise/workflow/store/turn.ts
var import_node_fs23 = require("node:fs");
function readTurn(project, session) {
  const file = sessionFile(project, session, "turn");
  const data = (0, import_node_fs23.existsSync)(file) ? parseJson((0, import_node_fs23.readFileSync)(file, "utf8")) : void 0;
  return {
    lines: Number(valueAt(data, "lines")) || 0,
    paths: listAt(data, "paths").map(String),
    refusal: textAt(data, "refusal")
  };
}
function updateTurn(project, session, changed) {
  writeData(sessionFile(project, session, "turn"), { version: 1, ...readTurn(project, session), ...changed });
}
function forgetTurn(project, session) {
  (0, import_node_fs23.rmSync)(sessionFile(project, session, "turn"), { force: true });
}

// src/stepwise/workflow/hooks/edits.ts
var authored = new RegExp(`^\\${storeName}/tasks/[\\w-]+/(?:task|shadow/[\\w.-]+)\\.yaml$`);
function raise(task, grade, path, reason) {
  if (task.state.origin === "ambient")
    note(task, { type: "goal", origin: "prompt", goal: `Change ${path}`, skill: "execute", reasons: [reason] });
  note(task, { type: "grade", grade, reason });
  return reason;
}
function raiseForRisk(task, paths) {
  const path = task.state.grade === "heavy" ? void 0 : paths.find(riskyPart);
  return path && raise(task, "heavy", path, `${path} makes this heavy work ("${riskyPart(path)}").`);
}
function raiseForSize({ project, event, task }, paths, change) {
  const [path] = paths;
  if (!path || task().state.gated || task().state.bypass) return void 0;
  const earlier = readTurn(project, event.session);
  const total = {
    lines: earlier.lines + (change ? changedLines(change, (0, import_node_path17.join)(project.root, path)) : 0),
    paths: [.../* @__PURE__ */ new Set([...earlier.paths, ...paths])]
  };
  const reason = outgrown(total);
  if (reason) return raise(task(), "standard", path, reason);
  updateTurn(project, event.session, total);
  return void 0;
}
function complaint(scene, lead) {
  const task = scene.task();
  const findings = passSpecGate(task);
  if (findings.length === 0) return void 0;
  scaffoldSpec(task);
  const text = findings.map(({ message }) => `- ${message}`).join("\n");
  const repeated = task.state.blocked.spec === checksum(text);
  note(task, { type: "block", gate: "spec", key: checksum(text), text: repeated ? "The same as before." : text });
  return repeated ? `${lead} ${shownSpec(scene)} still lacks the same things.` : `${lead} Complete ${shownSpec(scene)}:
${text}`;
}
function guardEdit(scene, paths, change) {
  const ours = paths.filter((path) => path.toLowerCase().startsWith(`${storeName}/`));
  const kept = ours.find((path) => !authored.test(path));
  if (kept) return { block: `${kept} is stepwise's own record, and changes only through its commands.` };
  if (ours.length === paths.length) return {};
  const task = scene.task();
  const code = paths.filter((path) => !ours.includes(path) && needsSpec(path));
  if (!scene.recording || code.length === 0) return {};
  const raised = raiseForRisk(task, code) ?? raiseForSize(scene, code, change);
  if (scene.event.planning && passSpecGate(task).length > 0)
    return { block: "Have your plan approved before this edit. It then serves as the spec." };
  return { block: complaint(scene, [raised, "Complete the spec before you edit."].filter(Boolean).join(" ")) };
}
function afterSpecEdit(scene) {
  if (!scene.recording || !scene.last?.state.gated || scene.last.state.closed) return {};
  const findings = passSpecGate(scene.task());
  return findings.length > 0 ? { context: `The spec is not complete yet:
${findings.map(({ message }) => `- ${message}`).join("\n")}` } : {};
}
function shellEdits({ project, id: id2, state }, tree) {
  if (state.tree?.id === tree.id) return void 0;
  const changed = changedPaths(state.tree, tree);
  if (changed.length === 0) return state.edited ? void 0 : [];
  const byTools = state.edited ? entriesOf(readJournal(project, id2), "edit").flatMap(({ paths: paths2 }) => paths2) : [];
  const paths = changed.filter((path) => needsSpec(path) && !byTools.includes(path));
  return paths.length > 0 ? paths : void 0;
}
function watchShell(scene, command) {
  const task = scene.task();
  const { state } = task;
  if (!scene.recording || !isHeld(state)) return void 0;
  const withSpec = !state.spec && command.includes("task.yaml");
  if (passSpecGate(task).length === 0 && !withSpec) return void 0;
  const tree = scene.tree();
  const paths = shellEdits(task, tree);
  if (paths) note(task, { type: "edit", paths, ungated: true });
  noteTree(task, tree);
  return paths && complaint(scene, "That command changed files before the spec was complete, which is on the record.");
}

// src/stepwise/workflow/hooks/seen-check.ts
var import_node_fs25 = require("node:fs");
var import_node_path19 = require("node:path");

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
function evidenceFindings(recorded2, now) {
  const [state, tree] = [acrossProse(recorded2, now), now.id];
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

// src/stepwise/workflow/gates/project-check.ts
var import_node_fs24 = require("node:fs");
var import_node_path18 = require("node:path");
var conventions = [
  ["Cargo.toml", /^/, "cargo test"],
  ["go.mod", /^/, "go test ./..."],
  ["pytest.ini", /^/, "pytest"],
  ["pyproject.toml", /pytest/, "pytest"],
  ["Makefile", /^test:/m, "make test"]
];
var lockfiles = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun run" };
function textOf(folder, name2) {
  const file = (0, import_node_path18.join)(folder, name2);
  return (0, import_node_fs24.existsSync)(file) ? (0, import_node_fs24.readFileSync)(file, "utf8").replace(/^\uFEFF/, "") : void 0;
}
function packageScript(folder, name2) {
  return textAt(parseJson(textOf(folder, "package.json") ?? ""), "scripts", name2);
}
function makeRecipe(folder, target) {
  const lines = (textOf(folder, "Makefile")?.split(/\r?\n/) ?? []).filter((line) => !/^\s*(?:#|$)/.test(line));
  const start2 = lines.findIndex((line) => line.trimEnd() === `${target}:`);
  const end = lines.findIndex((line, index) => index > start2 && !line.startsWith("	"));
  if (start2 < 0 || /^ *if/.test(lines[end] ?? "")) return void 0;
  return lines.slice(start2 + 1, end < 0 ? void 0 : end).map((line) => line.replace(/^\t[@-]*/, ""));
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
  return programsIn(command).every(({ words, entered }) => recipeOf((0, import_node_path18.resolve)(folder, ...entered), words)?.every(cannotFail)) || cannotFail(command);
}
function ranNoTest(output) {
  const none = /^(?:[#ℹ] tests 0|Ran 0 tests|running 0 tests|No test(?:s| files) found|\s*0 passing|0 examples)\b|\bno tests ran\b|\[no test files\]/m;
  const some = /^(?:[#ℹ] tests [1-9]|Ran [1-9]|running [1-9]|ok\s)|\b[1-9]\d* pass/m;
  return none.test(output) && !some.test(output);
}
function projectCheck(root) {
  const script = packageScript(root, "test");
  if (script && !script.includes("no test specified"))
    return `${Object.entries(lockfiles).find(([file]) => (0, import_node_fs24.existsSync)((0, import_node_path18.join)(root, file)))?.[1] ?? "npm"} test`;
  return conventions.find(([file, holds2]) => textOf(root, file)?.match(holds2))?.[2];
}

// src/stepwise/workflow/run-check.ts
var noSuchScript = /^npm (?:error|ERR!) (?:Missing script|enoent)|^sh: \d+: (?:cannot|Can't) open|: can't open file '|^make: \*\*\* No (?:targets|rule to make target '[^']*'\. )|^Could not find '[^']*'$|^ {2}requireStack: \[\]/m;
function neverStarted(command, output) {
  const missing = /^(?:\S*\/)?(?:ba|da|z)?sh: (?:(?:line )?\d+: )?(.+): (?:(?:command )?not found|No such file or directory|Permission denied)$/.exec(
    output.trim()
  )?.[1];
  if (missing) return shellSteps(command).some(({ words }) => words.includes(missing));
  return output.length < 1200 && noSuchScript.test(output) && !/^> /m.test(output);
}

// src/stepwise/workflow/verify.ts
function storedCommand(command) {
  const masked2 = redact(command);
  return masked2 === command ? command : `${masked2} #${checksum(checkKey(command)).slice(-3)}`;
}

// src/stepwise/workflow/hooks/seen-check.ts
function folderOf({ project, event }, entered) {
  if (entered.some((path) => /^[~-]|[$`]/.test(path))) return void 0;
  const target = (0, import_node_path19.resolve)(event.cwd, ...entered);
  const moved = !entered.some(import_node_path19.isAbsolute) && !(0, import_node_fs25.existsSync)(target);
  const folder = moved ? event.cwd : target;
  if (!(0, import_node_fs25.existsSync)(folder) || openProject(folder).root !== project.root) return void 0;
  return (0, import_node_path19.relative)(project.root, (0, import_node_fs25.realpathSync)(folder));
}
function noteResults({ project, task }, { commands, folder, tree }, failed) {
  const result = failed ? "fail" : "pass";
  for (const command of commands)
    note(task(), {
      type: "evidence",
      kind: "test",
      how: "ran",
      seen: true,
      result,
      detail: "as the host reported",
      command,
      folder,
      tree,
      workspace: workspaceOf(project)
    });
}
function reasonUnheard({ event }, checks, real) {
  if (checks.length === 0) return "hidden";
  if (event.failed === void 0 && !event.backgroundCall) return "unreported";
  return real.length === 0 ? "empty" : void 0;
}
function recordSeenChecks(scene, line, output, looksLikeCheck) {
  const { failed, backgroundCall: call } = scene.event;
  const task = scene.task();
  const known2 = new Set([...runsByCheck(task.state).values()].map((runs) => checkKey(runs[0]?.command)));
  if (!(looksLikeCheck || known2.has(checkKey(line)))) return;
  const { checks, entered, alone } = closingChecks(line, (source) => known2.has(checkKey(source)));
  const folder = folderOf(scene, entered);
  if (folder === void 0) return;
  const isEmpty = (command) => checksNothing((0, import_node_path19.join)(scene.project.root, folder), command) || alone && ranNoTest(output);
  const real = failed ? checks : checks.filter((command) => !isEmpty(command));
  const why = reasonUnheard(scene, checks, real);
  if (why) {
    const command = checks.at(-1) ?? hiddenCheck(line);
    if (command) note(task, { type: "unheard", command: storedCommand(command), folder, why });
    return;
  }
  if (failed && (!alone || neverStarted(line, output.replace(/^Exit code \d+\s*/, "")))) return;
  const tree = scene.tree();
  noteTree(task, tree);
  const run = { commands: real.map(storedCommand), folder, tree: tree.id };
  if (call) note(task, { type: "background", call, ...run });
  else noteResults(scene, run, !!failed);
}
function recordBackgroundCheck(scene) {
  const field = (name2) => new RegExp(`<${name2}>(.*)</${name2}>`).exec(scene.event.text ?? "")?.[1];
  const run = scene.last?.state.background?.find(({ call }) => call === field("tool-use-id"));
  const code = /exit code (\d+)\)?$/.exec(field("summary") ?? "")?.[1];
  if (!run || !code || run.tree !== scene.tree().id) return;
  const file = field("output-file");
  const [command = "", ...others] = run.commands;
  const isEmpty = code === "0" && others.length === 0 && file && (0, import_node_fs25.existsSync)(file) && ranNoTest((0, import_node_fs25.readFileSync)(file, "utf8"));
  if (isEmpty) note(scene.task(), { type: "unheard", command, folder: run.folder, why: "empty" });
  else noteResults(scene, run, code !== "0");
}

// src/stepwise/workflow/hooks/shell-command.ts
var import_node_path20 = require("node:path");

// src/stepwise/workflow/hooks/shell-words.ts
var interpreters = "bash|sh|zsh|node|python3?|ruby|deno|bun|uv|tsx|pwsh|source";
var interpreter = new RegExp(`(?:^|/)(?:${interpreters})$`);
function withRoles(words) {
  let next = "program";
  return words.map((word2) => {
    const { text } = word2;
    if (next === "program" && /^\w+=/.test(text)) return { ...word2, unquoted: "", role: "argument" };
    const passed = next === "program" ? /^(?:exec|env|then|else|do|if)$/.test(text) : /^(?:run$|-)/.test(text);
    const role = passed ? "argument" : next;
    if (/^-[cem]$/.test(text)) next = "argument";
    else if (!passed) next = role === "program" && interpreter.test(text) ? "script" : "argument";
    return { ...word2, role };
  });
}
function simpleCommands(command) {
  const commands = [[]];
  const tokens = /((?:"(?:[^"\\]|\\.)*"?|'[^']*'?|\\.|[^\s;&|()<>"'\\])+)|[;&|()\n]/gs;
  for (const { index: start2, 1: word2 } of command.slice(0, 1e4).matchAll(tokens)) {
    if (word2 === void 0) commands.push([]);
    else
      commands.at(-1)?.push({ start: start2, text: word2.replace(/["'\\]/g, ""), unquoted: word2.replace(/"(?:[^"\\]|\\.)*"?|'[^']*'?/gs, "") });
  }
  return commands.filter((words) => words.length > 0).map(withRoles);
}

// src/stepwise/workflow/hooks/shell-command.ts
var readers = /^(?:cat|head|tail|less|more|nl|bat|sed|awk)$/;
var searchers = /^(?:[ef]?grep|rg|ag|find|fd)$/;
var lookers = /^(?:cd|ls|echo|printf|git|test|\[|wc|which|diff|stat|mkdir|rm|cp|mv|touch|tee)$/;
var passive = /^(?:gh|cd|ls|pwd|echo|printf|test|\[|wc|which|diff|stat|sort|cat|head|tail|less|more|nl|bat|[ef]?grep|rg|ag|fd)$/;
function programOf(words) {
  return (0, import_node_path20.basename)(words.find(({ role }) => role === "program")?.text ?? "");
}
function isOurs(words) {
  const runsUs = words.some(
    ({ text, role }) => (0, import_node_path20.basename)(text) === "stepwise" && (role !== "argument" || programOf(words) === "npx")
  );
  return runsUs || words.some(({ text }) => text.split("/").includes(storeName));
}
function gitCall(words) {
  const texts = words.filter(({ role }) => role === "argument").map(({ text }) => text);
  const start2 = texts.findIndex((text, at) => !text.startsWith("-") && !/^-[cC]$/.test(texts[at - 1] ?? ""));
  return programOf(words) === "git" ? texts.slice(start2).join(" ") : "";
}
function isPassive(words) {
  const has = (pattern2) => words.some(({ text }) => pattern2.test(text));
  const program = programOf(words);
  if (program === "git") return !/^(?:apply|am|mv|rm)(?: |$)/.test(gitCall(words));
  if (program === "sed") return has(/^-n$/) && !has(/^(?:-[a-zA-Z]*i|--in-place)/);
  if (program === "find") return !has(/^-(?:exec|ok|delete|fprint)/);
  return passive.test(program) || words.length === 2 && has(/^--version$/);
}
function movesFiles(call) {
  if (/^(?:checkout -b|switch -c) \S+$|^stash (?:list|show)\b/.test(call)) return false;
  return /^(?:stash|checkout|switch|restore|reset|revert|merge|pull|rebase|cherry-pick)(?: |$)/.test(call);
}
function shellUse(command) {
  const line = command.replace(/<<-?\s*["']?(\w+)["']?([^\n]*)\n.*?\n\1$/gms, "$2").replace(/\d?>&\d/g, "");
  const commands = simpleCommands(line);
  const redirects = />(?!&|\s*\/dev\/null)/.test(line.replace(/"(?:[^"\\]|\\.)*"|'[^']*'/gs, '""'));
  const gitCalls = commands.map(gitCall);
  const others = commands.filter((words) => !isOurs(words));
  const isCheck2 = (words) => ![readers, searchers, lookers].some((names) => names.test(programOf(words))) && words.slice(0, 4).some(({ text }) => runners.test((0, import_node_path20.basename)(text)) || checkWord.test(text));
  const isFilter = (words) => programOf(words) === "cd" || /^(?:head|tail)$/.test(programOf(words)) && words.slice(1).every(({ text }) => /^-|^\d+$/.test(text));
  return {
    bookkeeping: others.length < commands.length && others.every(isFilter),
    effects: {
      writesNothing: !redirects && others.every(isPassive) || void 0,
      commits: gitCalls.some((call) => /^(?:commit|add|mv|rm|am)(?: |$)/.test(call)) || void 0,
      movesFiles: gitCalls.some(movesFiles) || void 0
    },
    check: others.some(isCheck2),
    read: others.filter((words) => readers.test(programOf(words)) && !words.some(({ text }) => /^(?:-i|--in-place)/.test(text))).flatMap(
      (words) => words.filter(({ role, text }) => role === "argument" && !text.startsWith("-") && text.length < 250).map(({ text }) => text)
    )
  };
}

// src/stepwise/workflow/hooks/after-tool.ts
function isUsers(path) {
  return !path.startsWith(`${storeName}/`) && path !== storeName;
}
function afterShell(scene, { command, output }) {
  const { recording, event, last, project } = scene;
  const { bookkeeping, check, read: read2, effects } = shellUse(command);
  if (bookkeeping && last?.state.closed) return {};
  const task = scene.task();
  const result = check && event.failed !== void 0 ? event.failed ? "fail" : "pass" : void 0;
  if (!bookkeeping) {
    const kept = recording ? { command, output: redactAndClip(output, 1e3) } : { command: result && command };
    note(task, { type: "command", ...kept, result, ...effects });
    const files = recording && !event.failed ? inProject(scene, read2).filter((path) => (0, import_node_fs26.statSync)((0, import_node_path21.join)(project.root, path), { throwIfNoEntry: false })?.isFile()) : [];
    if (files.length > 0) note(task, { type: "read", paths: files });
  }
  const streak = result === "fail" ? failuresOf(task.state, checkKey(redact(command))) : 0;
  const advice = streak >= recoveryStreak && `This check has failed ${streak} times running. Follow step-recover, by way of the skill stepwise: is the check itself sound, does it run the code that you changed, and which assumption is wrong?`;
  const watched = watchShell(scene, command);
  if (!bookkeeping) recordSeenChecks(scene, command, output, check);
  return { context: [advice, watched].filter(Boolean).join("\n") };
}
function afterTool(scene) {
  const { recording, event, task } = scene;
  const { tool } = event;
  if (tool?.kind === "shell") return afterShell(scene, tool);
  if (!tool || event.failed || tool.kind === "delegate") return {};
  if ("paths" in tool) {
    const all = inProject(scene, tool.paths);
    const paths = all.filter(isUsers);
    if (paths.length > 0 && (recording || tool.kind === "edit")) note(task(), { type: tool.kind, paths });
    return tool.kind === "edit" && paths.length < all.length ? afterSpecEdit(scene) : {};
  }
  if (recording && inProject(scene, [tool.path ?? ""]).every(isUsers)) note(task(), { type: tool.kind, text: tool.text });
  return {};
}

// src/stepwise/runtime/blind-review.ts
var authors = new RegExp(
  `(?<![\\w/.-])(?:stepwise:)?(?:(?:claude[ -])?(?:${aliases.join("|")})(?:[ -]\\d[\\d.-]*\\b)?|implementer|fast-worker)(?![\\w/-]|\\.\\w)`,
  "gi"
);
var attribution = /\b(?:written|implemented|authored|coded) by\b|\b(?:I|we|claude|codex|the (?:worker|subagent|lead)) (?:just )?(?:wrote|implemented|authored|built|made)\b|\bauthor:/i;
function namedAuthor(brief) {
  for (const field of ["goal", "scope", "constraints", "done"]) {
    const prose = brief[field]?.replace(/`[^`]*`/g, "") ?? "";
    const words = prose.match(authors)?.[0] ?? attribution.exec(prose)?.[0];
    if (words) return { field, words };
  }
  return void 0;
}

// src/stepwise/runtime/brief.ts
var briefHeadings = {
  goal: "Goal",
  scope: "File scope",
  constraints: "Constraints",
  done: "Definition of done",
  userWords: "User's words"
};
function emptyFields(brief) {
  const isEmpty = (key) => key === "userWords" ? !brief[key]?.trim() : isPlaceholder(brief[key]);
  return Object.keys(briefHeadings).filter(isEmpty);
}
function readBrief(text) {
  const label = /^[ \t#*_>-]{0,8}(goal|(?:file )?scope|constraints|definition of done|done when|user['’]s (?:exact )?words)[*_]{0,2}(?::[*_]{0,2}|[ \t\r]*$)/gim;
  const names = [
    [/goal/i, "goal"],
    [/scope/i, "scope"],
    [/constraints/i, "constraints"],
    [/done/i, "done"],
    [/words/i, "userWords"]
  ];
  const [, ...parts] = text.split(label);
  const brief = {};
  for (let at = 0; at < parts.length; at += 2) {
    const key = names.find(([name2]) => name2.test(parts[at]))?.[1];
    if (key) brief[key] ||= parts[at + 1]?.trim();
  }
  return brief;
}

// src/stepwise/runtime/roster-block.ts
var defaultRoles = {
  implementer: { agent: "implementer", model: "opus", effort: "medium" },
  worker: { agent: "fast-worker", model: "sonnet", effort: "xhigh" },
  investigator: { agent: "deep-reasoner", model: "sonnet", effort: "xhigh" },
  reviewer: { agent: "reviewer", model: "opus", effort: "high" }
};
var roleNames = Object.keys(defaultRoles);

// src/stepwise/workflow/hooks/before-tool.ts
var substantialBrief = 1500;
function guardBrief({ task, recording }, { text, agent }) {
  const brief = readBrief(text);
  const missing = emptyFields(brief).map((field) => briefHeadings[field]);
  const held = agent?.startsWith("stepwise:") || text.length >= substantialBrief && agent !== "fork";
  if (held && missing.length > 0)
    return {
      block: `A subagent sees nothing of this conversation, and this brief lacks: ${missing.join(", ")}. Add each under that heading, with the user's words exactly as they were typed.`
    };
  const author = agent === "stepwise:reviewer" && namedAuthor(brief);
  if (author) return { block: `A reviewer is not told who wrote the work. Take "${author.words}" out of the brief.` };
  if (recording || missing.length === 0)
    note(task(), { type: "brief", text: recording ? text : void 0, complete: missing.length === 0 });
  return {};
}
var editingAgents = editingRoles.map((role) => `stepwise:${defaultRoles[role].agent}`);
function guardDispatch(scene, agent = "") {
  if (!scene.recording || scene.event.planning || !editingAgents.includes(agent)) return void 0;
  const block = complaint(scene, "Complete the spec before you start a subagent.");
  return block ? { block } : void 0;
}
function beforeTool(scene) {
  const { tool } = scene.event;
  if (tool?.kind === "delegate") return guardDispatch(scene, tool.agent) ?? guardBrief(scene, tool);
  return tool?.kind === "edit" ? guardEdit(scene, inProject(scene, tool.paths), tool.change) : {};
}

// src/stepwise/workflow/hooks/incoming.ts
var switchPrompt = /^\s*[/$]stepwise:(?:source-command-)?(enable|record|on|off)(?:\s+(.*))?$/s;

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

// src/stepwise/workflow/status.ts
function streakOf(state) {
  const ran = state.evidence.some(({ how }) => how === "ran");
  return state.closed ? 0 : Math.max(failureStreak(state), ran ? 0 : state.imported?.failureStreak ?? 0);
}
function currentSkill(state) {
  if (state.closed) return void 0;
  return streakOf(state) >= recoveryStreak ? "recover" : state.skill;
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

// src/stepwise/workflow/hooks/turn.ts
var refusalLength = 60;
function plain(text) {
  return neutral(text).replace(/\s+/g, " ");
}
function isFromUser({ project, event }) {
  const text = event.text ?? "";
  if (text.startsWith("<task-notification>")) return false;
  const { refusal } = readTurn(project, event.session);
  return !refusal || !plain(text).includes(refusal);
}
function hasCodeEdits({ project, id: id2 }) {
  const entries = readJournal(project, id2);
  const goal = entries.findLastIndex(({ type }) => type === "goal");
  const start2 = entries.findLastIndex((entry, at) => at < goal && entry.type === "tree" && entry.turn === "start");
  return entriesOf(entries.slice(start2 + 1), "edit").some(({ paths, ungated }) => ungated || paths.some(needsSpec));
}
function dropUnusedTask(task) {
  const { state } = task;
  if (state.closed || state.origin !== "prompt" || state.spec) return;
  if (passSpecGate(task).length === 0 || hasCodeEdits(task)) return;
  note(task, { type: "close", outcome: "left", reason: "The turn ended with no edits.", tree: state.tree?.id });
}
function afterStop(scene, { block }) {
  const { project, event, last } = scene;
  if (block) updateTurn(project, event.session, { refusal: plain(block).slice(0, refusalLength) });
  else if (!event.mayNotBlock) {
    forgetTurn(project, event.session);
    if (last) dropUnusedTask(last);
  }
}

// src/stepwise/workflow/hooks/session.ts
function statusLine(scene) {
  const { self, recording } = scene;
  const task = scene.task();
  const line = `Stepwise is on${recording ? " and recording" : ""}. After changing code, run its tests, unpiped. For an unusual check, run: ${self} verify -- COMMAND`;
  return [line, taskLine(task), specReminder(scene)].filter(Boolean).join("\n");
}
function start(scene) {
  note(scene.task(), { type: "start", text: scene.event.text });
  const handed = scene.task().state.origin === "ambient" ? findTask(scene.project, (task) => !!handoffOf(task), 10) : void 0;
  const offer = handed && `
Unfinished work was handed over: ${JSON.stringify(handoffOf(handed))}. If the user wants it continued: task resume ${handed.id}`;
  return { context: statusLine(scene) + (offer ?? "") };
}
function compact({ task, event }) {
  note(task(), { type: "compact", text: event.text });
  return {};
}
function prompt(scene) {
  const { project, event, last } = scene;
  if (!isFromUser(scene)) {
    recordBackgroundCheck(scene);
    return {};
  }
  forgetTurn(project, event.session);
  const task = scene.task();
  const untold = task.state.compacted || !last;
  noteTree(task, scene.tree(), "start");
  const reminder = untold ? statusLine(scene) : void 0;
  const opened = recordPrompt(scene, event.text ?? "");
  return { context: [reminder, opened].filter(Boolean).join("\n") };
}

// src/stepwise/workflow/gates/own-work.ts
var import_node_fs27 = require("node:fs");
var import_node_path22 = require("node:path");
var clockLag = 10;
function changedAt(file) {
  return (0, import_node_fs27.existsSync)(file) ? (0, import_node_fs27.lstatSync)(file).ctimeMs + clockLag : changedAt((0, import_node_path22.dirname)(file));
}
function pathsFrom({ project }, ...args) {
  return git(project.root, [...args, "-z"]).split("\0").filter(Boolean);
}
function wasEdited({ state: { turn } }, path) {
  return !!turn?.edited?.some((file) => isCode(file) && `${file}/`.startsWith(`${path}/`));
}
function writtenAfter(task, time, paths) {
  const isLater = (path) => !time || changedAt((0, import_node_path22.join)(task.project.root, path)) >= Date.parse(time);
  return paths.filter((path) => isCode(path) && (wasEdited(task, path) || isLater(path)));
}
function unstagedCode(task, tree) {
  const { dirty, movedAt } = task.state.turn ?? {};
  return writtenAfter(task, movedAt, tree.dirty.filter((item) => !dirty?.includes(item)).map(pathOf));
}
function storedCode(task) {
  const { turn, began } = task.state;
  if (!turn?.hasStored) return [];
  if (!git(task.project.root, ["reflog", "-1"])) throw new Error("There is no reflog.");
  const start2 = turn.movedAt ?? turn.startedAt;
  const ownCommits = [
    ...["log", "--walk-reflogs", "--extended-regexp", "--grep-reflog=^(commit|am|rebase.*continue)"],
    `--since=${(start2 ?? began?.at ?? "").slice(0, 19)}Z`
  ];
  const names = ["--name-only", "--no-renames", "--relative"];
  const [firstParent] = pathsFrom(task, ...ownCommits, "--format=%P").at(-1)?.split(" ") ?? [];
  const committed = pathsFrom(task, ...ownCommits, ...names, "--cc", "--format=");
  const differing = new Set(firstParent ? pathsFrom(task, "diff", "--cached", ...names, firstParent) : committed);
  const staged = pathsFrom(task, "diff", "--cached", ...names);
  return writtenAfter(task, start2, [...staged, ...committed.filter((path) => differing.has(path))]);
}
function changedCode(task, tree) {
  const { movedAt, startedAt } = task.state.turn ?? {};
  try {
    const unstaged = tree.dirty.length < maxNamed ? unstagedCode(task, tree) : writtenAfter(task, movedAt ?? startedAt, pathsFrom(task, "ls-files", "-m", "-o", "--exclude-standard"));
    return [.../* @__PURE__ */ new Set([...unstaged, ...storedCode(task)])];
  } catch {
    return void 0;
  }
}
function wroteCode(task, tree) {
  const { turn, turnStarts, baseline } = task.state;
  if (!turn?.startedAt) return turn?.code ? turn.code !== tree.code : baseline !== tree.id;
  if (turnStarts?.includes(tree.code ?? "")) return false;
  if (!turn.edited && turn.mayHaveWritten === void 0) return true;
  if (!turn.mayHaveWritten && !turn.edited?.some(isCode)) return false;
  return changedCode(task, tree)?.some((path) => turn.mayHaveWritten || wasEdited(task, path)) ?? true;
}
function ownChanges(task, tree) {
  return changedCode(task, tree) ?? [...unstagedCode(task, tree), ...task.state.turn?.edited?.filter(isCode) ?? []];
}

// src/stepwise/workflow/gates/report.ts
var import_node_path25 = require("node:path");

// src/stepwise/workflow/gates/coverage.ts
var import_node_fs28 = require("node:fs");
var import_node_path23 = require("node:path");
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
function runsOf(root, line, start2, depth = 0) {
  return programsIn(line).flatMap(({ words, entered }) => {
    const folder = (0, import_node_path23.relative)(root, (0, import_node_path23.resolve)(root, start2, ...entered)).replaceAll(import_node_path23.sep, "/") || ".";
    const recipe = depth < deepestRecipe ? recipeOf((0, import_node_path23.join)(root, folder), words) : void 0;
    return recipe ? recipe.flatMap((item) => runsOf(root, item, folder, depth + 1)) : { program: (0, import_node_path23.basename)(words[0] ?? ""), folder, chosen: chosenBy(words) };
  });
}
function packageOf(root, path, manifest) {
  let folder = import_node_path23.posix.dirname(path);
  while (folder !== "." && !(0, import_node_fs28.existsSync)((0, import_node_path23.join)(root, folder, manifest))) folder = import_node_path23.posix.dirname(folder);
  return folder;
}
function packageName(folder, manifest) {
  return /^name\s*=\s*["']([\w-]+)/m.exec(textOf(folder, manifest) ?? "")?.[1] ?? "";
}
var holds = (outer, inner) => outer === "." || `${inner}/`.startsWith(`${outer}/`);
function uncovered(root, passes, changed) {
  const runs = passes.flatMap(({ command = "", folder }) => runsOf(root, command, folder || "."));
  const missed = changed.flatMap((path) => {
    const language = languages.find(({ sources, manifest }) => sources.test(path) || (0, import_node_path23.basename)(path) === manifest);
    if (!language) return [];
    const home = packageOf(root, path, language.manifest);
    const mayCover = ({ program, folder, chosen }) => (chosen.length === 0 || chosen.includes(packageName((0, import_node_path23.join)(root, home), language.manifest))) && (holds(folder, home) || holds(home, folder)) && (language.programs.test(program) || !languages.some(({ programs }) => programs.test(program)));
    return runs.length === 0 || runs.some(mayCover) ? [] : home === "." ? path : `${home}/`;
  });
  return [...new Set(missed)];
}

// src/stepwise/workflow/gates/test-changes.ts
var import_node_fs29 = require("node:fs");
var import_node_path24 = require("node:path");
var testPath = /(?:^|\/)(?:tests?|specs?|__tests__|__snapshots__)\/|(?:^|[/._-])(?:test|spec)s?[._-][^/]*$|Tests?\.\w+$/;
var skip = /\b(?:test|it|describe|suite|context|t)\.(?:skip|skipIf|todo|only|fails|failing|Skipf?|SkipNow)\b|\bx(?:it|test|describe)\b[ (]|\bskip: *(?!false)\S|\b(?:pytest|mark|unittest)\.(?:skip|xfail)|\bskipTest\(|@(?:Disabled|Ignore)\b|#\[ignore/;
var testCase = /^\s*(?:x?(?:test|it)\b[.( ]|(?:async )?def test|func Test|#\[test\]|@Test\b|\[(?:Fact|Test)\])/;
var expectation = /\b(?:(?<!\.)expect|assert\w*|should|want|expected)\b|\.to[A-Z]\w+\(|\b(?:strict|deep\w*)Equal\(/;
function bare(line) {
  return line.replace(/[\s;,"']/g, "");
}
function weakening(path, diff) {
  const lines = diff.slice(Math.max(0, diff.indexOf("\n@@"))).split("\n");
  const marked = (sign) => lines.filter((line) => line[0] === sign).map((line) => line.slice(1));
  const [removed, added] = [marked("-"), marked("+")];
  const growth = (pattern2) => added.filter((line) => pattern2.test(line)).length - removed.filter((line) => pattern2.test(line)).length;
  if (growth(skip) > 0) return `tests skipped in ${path}`;
  if (/^deleted file/m.test(diff) || growth(testCase) < 0) return `tests removed from ${path}`;
  const kept = bare(added.filter((line) => !/^\s*(?:\/\/|#)/.test(line)).join(""));
  const isExpectation = (line) => path.endsWith(".snap") || expectation.test(line) && !/^\s*(?:import|from|use|\/\/|#)|= require\(/.test(line);
  return removed.some((line) => isExpectation(line) && !kept.includes(bare(line))) ? `expectations changed in ${path}` : void 0;
}
function diffSince(root, at) {
  const options = ["-U0", "-M", "--no-color", "--no-ext-diff", "--no-textconv", "--no-prefix", "--relative"];
  for (const base of [...at ? [`HEAD@{${at.slice(0, 19)}Z}`] : [], "HEAD"]) {
    try {
      return git(root, [
        "-c",
        "core.quotePath=false",
        "diff",
        ...options,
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
  const file = (0, import_node_path24.join)(root, path);
  return path.endsWith(".rs") && `${diff}${(0, import_node_fs29.existsSync)(file) ? (0, import_node_fs29.readFileSync)(file, "utf8") : ""}`.includes("#[test]");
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
function short(text = "") {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ");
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
function reportOn(task, tree) {
  const { root } = task.project;
  const state = acrossProse(task.state, tree);
  const failures = failingRuns(state, tree.id);
  const exitedWell = freshPasses(state, tree.id).filter(isBehaviourRun).filter((pass) => !failures.some(({ command }) => command === pass.command));
  const idle = exitedWell.filter(({ command = "", folder = "" }) => checksNothing((0, import_node_path25.join)(root, folder), command));
  const passes = exitedWell.filter((pass) => !idle.includes(pass) && !pass.empty);
  const missed = uncovered(root, passes, ownChanges(task, tree));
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
    stalePlan(task)
  ];
  return { text: `Stepwise: ${results.filter(Boolean).join(" ")}`, flags: [...new Set(flags)] };
}

// src/stepwise/workflow/hooks/stop.ts
var hostsThatReport = ["claude", "codex", "copilot", "gemini"];
var whyUnheard = {
  hidden: "ran, but a pipe or a later command hid its exit status",
  unreported: "ran, but the host did not report its exit status",
  empty: "ran no test, so it proves nothing"
};
function lineToRun({ self, host }, task, tree) {
  const { project, state } = task;
  const [failing] = failingRuns(state, tree.id);
  if (!failing && criterionChecks(readSpec(task)).length > 0) return `${self} verify`;
  const { unheard } = state.turn ?? {};
  if (!failing && unheard?.why === "empty") return `${self} verify -- COMMAND`;
  const { command, folder } = failing ?? unheard ?? state.evidence.findLast(isBehaviourRun) ?? {};
  const usable = command && !/\[(?:redacted|cut)\]/.test(command);
  const line = usable ? command : projectCheck(project.root) ?? "COMMAND";
  const where = usable && folder ? ` (in ${folder})` : "";
  const isHeard = hostsThatReport.includes(host) && unheard?.why !== "unreported" && closingChecks(line, () => false).checks.length > 0;
  if (isHeard) return line + where;
  return `${self} verify -- ${/^[\w./-]+(?: [\w./:=-]+)*$/.test(line) ? line : shellQuote(line)}${where}`;
}
function report(task, tree) {
  if (!wroteCode(task, tree)) return void 0;
  const { text, flags } = reportOn(task, tree);
  const key = checksum(`${tree.code} ${text}`);
  if (key === task.state.reported) return void 0;
  note(task, { type: "report", key, text, flags });
  return text;
}
function taskToReport(task, tree) {
  const { origin, turn, baseline, session } = task.state;
  if (origin !== "ambient" || turn?.startedAt || baseline !== tree.id) return task;
  return findTask(task.project, ({ state }) => state.session === session && state.closed?.tree === tree.id, 3) ?? task;
}
function stop(scene) {
  const { event, last, recording } = scene;
  const tree = scene.tree();
  const task = last?.state.closed?.tree === tree.id ? last : scene.task();
  if (recording && event.text) note(task, { type: "reply", text: event.text });
  const { state } = task;
  if (state.closed) return { notice: report(task, tree) };
  const findings = state.baseline === tree.id || state.bypass ? [] : evidenceFindings(state, tree);
  const isOwed = findings.length > 0 && wroteCode(task, tree);
  noteTree(task, tree, findings.length === 0 || !isOwed && beganThisTurn(state) ? "settled" : void 0);
  const running = event.isWaiting && findings.length > 0 && state.background?.find((run) => run.tree === tree.id);
  if (running)
    return {
      notice: `Stepwise: no check has passed yet. \`${running.commands.join(" && ")}\` was started in the background.`
    };
  if (!isOwed || event.mayNotBlock || state.blocked.stop === tree.id)
    return { notice: report(taskToReport(task, tree), tree) };
  const { unheard } = state.turn ?? {};
  const text = [
    ...findings.map(({ message }) => message),
    ...unheard ? [`\`${unheard.command}\` ${whyUnheard[unheard.why]}.`] : []
  ].join(" ");
  note(task, { type: "block", gate: "stop", key: tree.id, text });
  return {
    block: `${text} Run: ${lineToRun(scene, task, tree)}
If nothing can check this change, tell the user that it is unverified.`
  };
}

// src/stepwise/workflow/hooks/handlers.ts
var handlers = {
  start,
  compact,
  prompt,
  before: beforeTool,
  after: afterTool,
  stop
};
function beginTurn(project, session) {
  const last = sessionTask(project, session);
  if (!last) return;
  const tree = fingerprint(project);
  noteTree(
    activeTask(project, session, last, false, () => tree),
    tree,
    "start"
  );
}
function react(event, host) {
  const project = openProject(event.cwd);
  const [, wanted, models] = event.moment === "prompt" && switchPrompt.exec(event.text ?? "") || [];
  const chosen = models?.toLowerCase().split(/[\s,]+/).filter((word2) => word2 && !word2.startsWith("-"));
  if (wanted) {
    const records = wanted !== "enable";
    const { text } = wanted === "off" ? switchOff(project) : switchOn(project, records, records ? chosen : []);
    if (wanted !== "off") beginTurn(project, event.session || "unnamed");
    return { notice: text, context: text };
  }
  if (!project.on || !event.moment)
    return event.moment === "start" || event.moment === "stop" ? { notice: project.problem } : {};
  const session = event.session || "unnamed";
  const last = sessionTask(project, session);
  let seen;
  const tree = () => {
    seen ??= fingerprint(project);
    return seen;
  };
  let active;
  const task = () => {
    active ??= activeTask(project, session, last, ["before", "after", "stop"].includes(event.moment ?? ""), tree);
    return active;
  };
  const { recording, missedPrompt } = learnModel(project, { ...event, session });
  const scene = {
    project,
    event: { ...event, session },
    host,
    last,
    task,
    tree,
    recording,
    self: selfCommand(host, !!process.env.CLAUDE_PLUGIN_ROOT)
  };
  const late = recording && missedPrompt && event.moment !== "prompt" ? catchUp(scene) : void 0;
  const reaction = handlers[event.moment](scene);
  if (event.moment === "stop") afterStop(scene, reaction);
  if (recording && event.moment === "after" && event.tool?.kind === "plan" && !event.failed)
    adoptPlan(task(), "the plan that the user approved");
  if (!late || reaction.block || event.moment !== "before" && event.moment !== "after") return reaction;
  return { ...reaction, context: [late, reaction.context].filter(Boolean).join("\n") };
}

// src/stepwise/workflow/hooks/entry.ts
function runHook(incoming) {
  const caller = callerOf(incoming);
  if (!caller) return;
  const { payload, eventName, fault } = incoming;
  const { adapter, host } = caller;
  process.env.TZ = "UTC";
  let reaction;
  try {
    if (fault) throw fault;
    const moment = adapter.events[eventName];
    reaction = adapter.ignores?.(payload, moment) ? {} : react({ ...adapter.read(payload, eventName), moment }, host);
  } catch (error) {
    reaction = { notice: `stepwise failed, and let this through unchecked: ${messageOf(error)}. Run: stepwise doctor` };
  }
  const texts = Object.entries(reaction).map(([key, text]) => [
    key,
    text && printable(host === "claude" ? text : neutral(text), true)
  ]);
  const output = adapter.write(Object.fromEntries(texts), eventName);
  for (const line of output ? [output].flat() : []) (0, import_node_fs30.writeFileSync)(1, `${JSON.stringify(line)}
`);
}
// Annotate the CommonJS export names for ESM import in node:
0 && (module.exports = {
  runHook
});
