import {
  currentText,
  elevatePath,
  type GeneratedName,
  hostCheckPath,
  isOutdated,
  shippedSettings,
} from '../src/lint/model/gates/generated.ts'
import type {Repo, Skill} from '../src/lint/model/model.ts'
import {joinPath} from '../src/lint/source/paths.ts'
import {type Report, repoRule} from '../src/rule.ts'
import {shellQuote} from '../src/shared/shell-quote.ts'
import {settingsPath} from '../src/shared/step-settings.ts'
import {skill, skillPath} from './shared/samples.ts'

const message = 'This file was written by an older fable-lint, and lacks what has been mended since.'

function replacement(repo: Repo, file: string, name: GeneratedName): Report[] {
  const text = repo.entries.has(file) ? repo.text(file) : undefined
  if (text === undefined || !isOutdated(text, name)) return []
  const fix = {start: 0, end: text.length, text: currentText(name)}
  return [{file, subject: name, message, hint: '`--fix` replaces it with the current one.', fix, cause: name}]
}

/** The first scripts had the settings of stepwise's skills built in, and today's needs them in a file. */
function withoutSettings({folder, name}: Skill, file: string): Report {
  const text = shippedSettings(name)
  if (!text)
    return {file, subject: 'elevate.mjs', message, hint: `Run: npx fable-lint gate ${shellQuote(name)} --elevate`}
  return {
    file: joinPath(folder, settingsPath),
    subject: 'settings',
    message: 'The script beside this file is from an older fable-lint, and the current one needs these settings.',
    hint: '`--fix` writes them, and replaces the script.',
    fix: {start: 0, end: 0, text},
  }
}

function outdatedIn(repo: Repo, item: Skill): Report[] {
  const script = joinPath(item.folder, elevatePath)
  const ofScript = replacement(repo, script, 'elevate.mjs')
  const hasSettings = repo.entries.has(joinPath(item.folder, settingsPath))
  const references = hasSettings ? item.documents.filter(({gate}) => gate) : []
  return [
    ...replacement(repo, joinPath(item.folder, hostCheckPath), 'gate.mjs'),
    ...(hasSettings || ofScript.length === 0 ? ofScript : [withoutSettings(item, script)]),
    ...references.flatMap(({path}) => replacement(repo, path, 'reference.md')),
  ]
}

const oldCode = 'console.log(1)\n'

export default repoRule({
  name: 'outdated-script',
  severity: 'warning',
  restsOn: 'config',
  summary: 'The scripts and the reference that `fable-lint gate` wrote into a skill are those of this release.',
  why: 'A skill carries its own copy, which an upgrade of the linter does not reach. Each file holds the digest of its text, so a copy that you have edited is recognised, and left alone.',
  fix: '`--fix` replaces the file.',
  check(repo, report) {
    for (const item of repo.skills) outdatedIn(repo, item).forEach(report)
  },
  examples: [
    {
      bad: {
        [skillPath]: skill('Draft.'),
        'skills/notes/scripts/gate.mjs': `// Generated for release 0.0.1. Digest: 3879a5d930ae1999\n${oldCode}`,
      },
      good: {'skills/notes/scripts/gate.mjs': null},
    },
  ],
})
