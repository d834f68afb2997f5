import {kit, repoRule} from '../src/rule.ts'

const {skill, skillPath} = kit.sample

export default repoRule({
  name: 'unreadable-file',
  severity: 'error',
  summary: 'Every file that a model is shown can be read as UTF-8 text, within the limits.',
  why: 'No other rule can vouch for a file that was not read.',
  fix: 'Save it as UTF-8, split it, or list it under `ignore`.',
  check(repo, report) {
    const data = kit.dataFiles(repo)
    for (const {path, kind, facts} of repo.documents.values()) {
      // Scripts and assets may well be binary, and a plugin.json may be any tool's.
      if (!facts.problem || ['script', 'asset', 'other'].includes(kind) || (kind === 'data' && !data.has(path)))
        continue
      report({file: path, message: `This file was not linted: ${facts.problem}.`})
    }
  },
  examples: [
    {bad: {[skillPath]: Buffer.from(`\uFEFF${skill('Draft.')}`, 'utf16le')}, good: {[skillPath]: skill('Draft.')}},
  ],
})
