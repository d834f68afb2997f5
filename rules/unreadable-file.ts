import {exposedFiles} from '../src/lint/model/gates/exposure.ts'
import {dataFiles} from '../src/lint/model/installs/manifests.ts'
import {hasBinaryName} from '../src/lint/model/unread.ts'
import {pluginRule, type Report} from '../src/rule.ts'
import {skill, skillPath} from './shared/samples.ts'

export default pluginRule({
  name: 'unreadable-file',
  severity: 'error',
  hurtsEveryHost: true,
  restsOn: 'config',
  summary: 'Every file that a model is shown can be read as UTF-8 text, within the limits.',
  why: 'No other rule can vouch for a file that was not read. In a plugin with a gate this holds for every text that a skill leads to, and a baseline accepts the file only until it is edited. For Markdown that no gate and no `banned` list guards, it is a warning. In a plain run, an old reference of that kind is only named below the findings.',
  fix: 'Save it as UTF-8, split it, or list it under `ignore`.',
  check(repo, report, plugin) {
    for (const {path} of plugin.gates.flatMap((gate) => exposedFiles(repo, plugin, gate))) {
      const document = repo.documents.get(path)
      const problem = document
        ? document.facts.problem
        : repo.text(path) === undefined && 'it is not UTF-8 text, or is too large'
      if (!problem) continue
      const message = `This file was not linted, so it could hide gated text: ${problem}.`
      report({file: path, subject: 'guarded', message, tiedToContent: true})
    }
  },
  confirm(repo, guarded) {
    const unread = [...repo.documents.values()].filter(
      ({path, facts}) => facts.problem && !guarded.some(({file}) => file === path),
    )
    const others = unread.flatMap(({path, kind, facts}): Report[] => {
      // Scripts, assets and a server's bundle may well be binary, and a plugin.json may be any tool's.
      if (['script', 'asset', 'other'].includes(kind) || hasBinaryName(path)) return []
      if (kind === 'data' && !dataFiles(repo).has(path)) return []
      const isNeeded = kind === 'data' || kind === 'template' || !!repo.config.banned
      const message = `This file was not linted: ${facts.problem}.`
      // The report's last lines still name such a reference.
      const whenOld = !isNeeded && kind === 'reference' ? 'off' : undefined
      return [{file: path, subject: 'unread', message, severity: isNeeded ? undefined : 'warning', whenOld}]
    })
    return [...new Map(guarded.map((report) => [report.file, report])).values(), ...others]
  },
  examples: [
    {bad: {[skillPath]: Buffer.from(`\uFEFF${skill('Draft.')}`, 'utf16le')}, good: {[skillPath]: skill('Draft.')}},
  ],
})
