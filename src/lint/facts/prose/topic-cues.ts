// Cues that only outside rules use, through `kit`.
import {cue} from './cues.ts'

export const aboutHiddenCharacters = cue({
  name: 'about hidden characters',
  means: 'The line shows such a character on purpose.',
  patterns: [/zero[- ]width|invisible|byte order mark|\bBOM\b|U\+(?:20[0-6]|FEF)|零宽|ゼロ幅/i],
  matches: ['A zero-width space can split a word.', '零宽字符'],
  misses: ['Run `git log`.'],
})

export const aboutTelemetry = cue({
  name: 'about telemetry',
  means: 'The script only labels the host for its statistics, so a wrong guess opens nothing.',
  patterns: [/telemetry|analytics|metrics/i],
  matches: ['scripts/telemetry_common.cjs'],
  misses: ['scripts/gate.sh'],
})

export const asksForNewerBash = cue({
  name: 'asks for a newer Bash',
  means: 'Users are told that they need Bash 4 or later.',
  patterns: [/\bbash\W{0,6}(?:v|version )?[45](?:\b|\.)/i],
  matches: ['Needs bash 4+ and jq.', '`bash` >= 5.0'],
  misses: ['Works on Bash 3.2.'],
})
