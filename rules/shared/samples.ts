// Building blocks for the rules' examples.

export const skillPath = 'skills/notes/SKILL.md'

export function skill(body: string, name = 'notes', fields = 'description: Drafts release notes.'): string {
  return `---\nname: ${name}\n${fields}\n---\n\n${body}\n`
}

export function json(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`
}

export const stub = `Only if the host is positively Claude Code, load \`references/deep.md\`.
If the prompt names a model that this skill does not recognize, go on with the session model.`

export const gatedText = '# Deep draft (Claude Code only)\n\nHand the draft to Fable.\n'

export const gatedSkill = {[skillPath]: skill(stub), 'skills/notes/references/deep.md': gatedText}

export const bothHosts = {
  '.claude-plugin/plugin.json': json({name: 'kit'}),
  '.codex-plugin/plugin.json': json({name: 'kit'}),
}

export const hookedPlugin = {'.claude-plugin/plugin.json': json({name: 'kit'})}

export function hooks(events: object): Record<string, string> {
  return {'hooks/hooks.json': json({hooks: events})}
}

export function hookRunning(command: string): Record<string, string> {
  return hooks({SessionStart: [{hooks: [{type: 'command', command}]}]})
}
