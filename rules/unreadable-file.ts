import {kit, repoRule} from '../src/rule.ts'

const {skill, skillPath} = kit.sample

export default repoRule({
  name: 'unreadable-file',
  severity: 'error',
  restsOn: 'config',
  summary: 'Every file that a model is shown can be read as UTF-8 text, within the limits.',
  why: 'No other rule can vouch for a file that was not read. In a plugin with a gate this holds for every text that a skill leads to, and a baseline accepts the file only until it is edited. For Markdown that no gate and no `banned` list guards, it is a warning.',
  fix: 'Save it as UTF-8, split it, or list it under `ignore`.',
  check(repo, report) {
    const data = kit.dataFiles(repo)
    const exposed = repo.plugins.flatMap((plugin) =>
      plugin.gates.flatMap((gate) => kit.exposedFiles(repo, plugin, gate)),
    )
    const guarded = new Set(exposed.map(({path}) => path))
    for (const path of new Set([...repo.documents.keys(), ...guarded])) {
      const document = repo.documents.get(path)
      const problem = document
        ? document.facts.problem
        : repo.text(path) === undefined && 'it is not UTF-8 text, or is too large'
      if (!problem) continue
      // Scripts and assets may well be binary, and a plugin.json may be any tool's.
      const mayBeAnything =
        !document ||
        ['script', 'asset', 'other'].includes(document.kind) ||
        (document.kind === 'data' && !data.has(path))
      if (guarded.has(path))
        report({
          file: path,
          message: `This file was not linted, so it could hide gated text: ${problem}.`,
          tiedToContent: true,
        })
      else if (!mayBeAnything) {
        const isNeeded = document.kind === 'data' || document.kind === 'template' || !!repo.config.banned
        report({
          file: path,
          message: `This file was not linted: ${problem}.`,
          severity: isNeeded ? undefined : 'warning',
        })
      }
    }
  },
  examples: [
    {bad: {[skillPath]: Buffer.from(`\uFEFF${skill('Draft.')}`, 'utf16le')}, good: {[skillPath]: skill('Draft.')}},
  ],
})
