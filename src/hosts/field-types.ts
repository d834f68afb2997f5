// The types of frontmatter values, as the hosts that know each key document them.
import {efforts} from './efforts.ts'

/** `words` is text or a list of it. A list of values is a choice among them. */
export type FieldType = 'text' | 'words' | 'hint' | 'switch' | 'mapping' | 'any' | string[]

const skillKeys: Record<string, FieldType> = {
  name: 'text',
  description: 'text',
  license: 'text',
  compatibility: 'text',
  metadata: 'mapping',
  'allowed-tools': 'words',
  'disallowed-tools': 'words',
  when_to_use: 'words',
  'argument-hint': 'hint',
  arguments: 'any',
  'disable-model-invocation': 'switch',
  'user-invocable': 'switch',
  model: 'text',
  effort: efforts,
  context: ['fork', 'inline'],
  agent: 'text',
  hooks: 'mapping',
  paths: 'words',
  shell: ['bash', 'powershell'],
}

export const frontmatterKeys: Record<string, Record<string, FieldType>> = {
  skill: skillKeys,
  command: {...skillKeys, 'hide-from-slash-command-tool': 'any'},
  agent: {
    name: 'text',
    description: 'text',
    tools: 'words',
    disallowedTools: 'words',
    model: 'text',
    effort: efforts,
    permissionMode: 'text',
    maxTurns: 'any',
    skills: 'words',
    mcpServers: 'any',
    hooks: 'mapping',
    memory: 'any',
    background: 'switch',
    isolation: 'text',
    color: 'any',
    initialPrompt: 'text',
  },
}
