#!/usr/bin/env node
// Generated for release 0.2.19. The linter's --fix keeps this file current, unless you edit it. Digest: 3a8b739f5f37031f
import { createRequire } from "node:module";
const require = createRequire(import.meta.url);

// src/stepwise/runtime/scripts/gate.ts
const { writeSync } = require("node:fs");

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
var uuid = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
function provenHost(sessionId2, env = process.env) {
  const host = detectHost(env);
  if (host !== "claude") return host;
  const filledIn = env.CLAUDE_CODE_SESSION_ID ? sessionId2 === env.CLAUDE_CODE_SESSION_ID : uuid.test(sessionId2);
  return filledIn ? "claude" : "unknown";
}

// src/stepwise/runtime/scripts/gate.ts
var sessionId = process.argv[2]?.replace(/^--session=/, "");
writeSync(1, `${sessionId === void 0 ? detectHost() : provenHost(sessionId)}
`);
