import {kit, type Plugin, type Repo, type Report, repoRule} from '../src/rule.ts'

const {hookedPlugin, hookRunning} = kit.sample
const script = {'hooks/greet.sh': 'echo Ready.\n'}
const root = /\$\{(?:CLAUDE_|CURSOR_)?PLUGIN_ROOT\}|\$(?:CLAUDE_|CURSOR_)?PLUGIN_ROOT\b/
const rootedPath = new RegExp(`^(?:${root.source})/([^$*?{}\`]+)$`)

/** The first word, and any word after an interpreter, has to be there. Other paths may be outputs or optional. */
function* missingFiles(
  repo: Repo,
  plugin: Plugin,
  words: {text: string; role: string}[],
): Generator<Omit<Report, 'file'>> {
  const tested = words.filter(
    (_, index) =>
      /^-[efrsx]$/.test(words[index - 1]?.text ?? '') && /^(?:\[\[?|test|!)$/.test(words[index - 2]?.text ?? ''),
  )
  for (const {text, role} of words.filter((word) => !tested.some((other) => other.text === word.text))) {
    const path = rootedPath.exec(text)?.[1]
    const target = path && role !== 'argument' ? repo.lookup(kit.joinPath(plugin.folder, path)) : undefined
    if (target?.found === 'nothing' || target?.found === 'other-case')
      yield {
        message: `\`${path}\` ${target.found === 'nothing' ? 'does not exist' : `is spelt \`${target.path}\` on disk`}, so the hook fails each time.`,
      }
    const local =
      role !== 'argument' &&
      /^(?:\.\/)?(?:hooks|scripts|bin)\//.test(text) &&
      repo.lookup(kit.joinPath(plugin.folder, text)).found === 'file'
    if (local)
      yield {
        message: `A hook runs in the user's project, where \`${text}\` is not found.`,
        hint: 'Start the path with "${CLAUDE_PLUGIN_ROOT}".',
      }
  }
}

export default repoRule({
  name: 'hook-command',
  severity: 'error',
  summary: "A hook's script exists, and the plugin's root is quoted.",
  why: 'A failing hook lets the action through. An unquoted root splits in two for every user whose path has a space in it.',
  fix: '`--fix` adds the quotes.',
  evidence: kit.observed('claude'),
  check(repo, report) {
    for (const plugin of repo.plugins) {
      for (const {path, keys, command, words, cursor} of kit.hookCommands(plugin)) {
        const place = (): ReturnType<Repo['locate']> => repo.locate(path, keys)
        for (const found of missingFiles(
          repo,
          plugin,
          words.map((word) => (cursor ? {...word, text: word.text.replace(/^\.\//, '$PLUGIN_ROOT/')} : word)),
        ))
          report({...place(), ...found})
        const bare = words.filter(({unquoted}) => root.test(unquoted))
        if (bare.length === 0) continue
        // Only a word that is nothing but a path is safe to wrap.
        const text = bare.reduceRight(
          (all, word) =>
            word.unquoted === word.text && rootedPath.test(word.text)
              ? `${all.slice(0, word.start)}"${word.text}"${all.slice(word.start + word.text.length)}`
              : all,
          command,
        )
        const start = repo.text(path)?.indexOf(JSON.stringify(command)) ?? -1
        const fix =
          start >= 0 && text !== command
            ? {start, end: start + JSON.stringify(command).length, text: JSON.stringify(text)}
            : undefined
        report({
          ...place(),
          message:
            "The plugin's root is not in double quotes, so the hook fails wherever the install path has a space.",
          hint: 'Put the path in double quotes.',
          fix,
        })
      }
    }
  },
  examples: [
    {
      bad: {...hookedPlugin, ...script, ...hookRunning('sh ${CLAUDE_PLUGIN_ROOT}/hooks/greet.sh')},
      good: hookRunning('sh "${CLAUDE_PLUGIN_ROOT}/hooks/greet.sh"'),
    },
    {bad: {...hookedPlugin, ...hookRunning('sh "${CLAUDE_PLUGIN_ROOT}/hooks/greet.sh"')}, good: script},
    {
      bad: {...hookedPlugin, ...script, ...hookRunning('sh ./hooks/greet.sh')},
      good: hookRunning('sh "${CLAUDE_PLUGIN_ROOT}/hooks/greet.sh"'),
    },
  ],
})
