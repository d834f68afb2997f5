import {hostIds} from '../src/hosts/hosts.ts'
import {gitIgnores} from '../src/lint/model/git/ignores.ts'
import {type Code, type Program, programsOf, projectHooks} from '../src/lint/model/hooks/programs.ts'
import type {Repo} from '../src/lint/model/model.ts'
import {lostPaths} from '../src/lint/model/pointers/lost-paths.ts'
import {folderOf, isInside, joinPath} from '../src/lint/source/paths.ts'
import {pluginRule, type Report} from '../src/rule.ts'
import {listAt, parseJson, textAt} from '../src/shared/json.ts'
import {observed} from './shared/evidence.ts'
import {oncePerPlace} from './shared/hook-programs.ts'
import {onHosts} from './shared/host-names.ts'
import {hookedPlugin, hookRunning, json} from './shared/samples.ts'

/** What Node, or a runner of TypeScript, may take an import for. */
const importedAs = (path: string): string[] => [
  ...['', '.js', '.cjs', '.mjs', '.json', '.ts', '.tsx', '/index.js', '/index.ts', '/package.json'].map(
    (end) => path + end,
  ),
  ...['ts', 'tsx'].map((end) => path.replace(/js$/, end)),
]

const builders = ['npm', 'pnpm', 'yarn', 'bun', 'npx', 'tsc', 'make', 'cargo', 'go', 'uv', 'pip', 'curl', 'wget']

/** A wrapper that builds, downloads or looks for files is ready for one to be absent. */
function expectsAbsence({shell}: Code): boolean {
  if (!shell) return false
  return (
    shell.testedFiles.length > 0 ||
    shell.commands.some(({words}) => builders.includes(words[0]?.text ?? '') || words.some(({text}) => text === 'venv'))
  )
}

function missingFiles(repo: Repo, {command, code}: Program, isBuiltByHook: boolean): Report[] {
  if (code.some(expectsAbsence)) return []
  // hook-command judges the command line.
  return code.slice(1).flatMap((piece) => {
    // missing-file reports what this change has broken.
    const isLost = (path: string): boolean =>
      lostPaths(repo, [repo.documents.get(piece.path ?? '') ?? []].flat()).some(({target}) => target === path)
    const isMissing = ({path, isImport}: Code['needs'][number]): boolean =>
      !isLost(path) &&
      isInside(path, '') &&
      !path.includes('node_modules/') &&
      (isImport ? importedAs(path) : [path]).every((file) => repo.lookup(file).found === 'nothing')
    return piece.needs.filter(isMissing).map((need): Report => {
      const isIgnored = gitIgnores(repo, need.path)
      return {
        ...piece.locate(need.offset),
        subject: need.path,
        message: `\`${need.path}\` ${isIgnored ? 'is ignored by git' : 'does not exist'}, so an installed copy lacks it, and the ${command.form} fails${onHosts(command.installs)}.`,
        hint: isIgnored ? 'Commit the built file. No host builds a plugin when it installs it.' : undefined,
        severity: isBuiltByHook || isPublishedBuilt(repo, need.path) ? 'warning' : undefined,
        cause: piece.path,
      }
    })
  })
}

/** The package.json that is nearest above a file. */
function packageOf(repo: Repo, path: string): {file: string; json: unknown} | undefined {
  for (let folder = folderOf(path); ; folder = folderOf(folder)) {
    const file = joinPath(folder, 'package.json')
    if (repo.entries.has(file)) return {file, json: parseJson(repo.text(file) ?? '')}
    if (folder === '') return undefined
  }
}

/** A plugin that is installed from npm has what its package's `files` lists. */
function isPublishedBuilt(repo: Repo, path: string): boolean {
  return listAt(packageOf(repo, path)?.json, 'files').length > 0
}

function requireInModule(repo: Repo, {command, code}: Program): Report[] {
  // Bun has `require` in every module.
  if (code.some(({text, shell, path}) => (shell || !path) && /\b(?:bun|tsx|deno)\b/.test(text))) return []
  return code.flatMap(({path, text, locate}) => {
    const call = path && /\.m?js$/.test(path) && /^[^'"`\n]*?(?<![\w.])require\(['"]/m.exec(text)
    if (!call || /createRequire|typeof require|(?:function|const|let|var) require\b/.test(text)) return []
    if (/^#!.*\bbun\b/.test(text)) return []
    const owner = path.endsWith('.js') ? packageOf(repo, path) : undefined
    if (path.endsWith('.js') && textAt(owner?.json, 'type') !== 'module') return []
    const cause = owner ? `\`"type": "module"\` in ${owner.file}` : 'Its `.mjs` ending'
    return {
      ...locate(call.index + call[0].length - 'require("'.length),
      subject: 'require',
      message: `${cause} makes this an ES module, which has no \`require\`, so the ${command.form} fails${onHosts(command.installs)}.`,
      hint: 'Use `import`, or give the file the ending `.cjs`.',
    }
  })
}

const greeting = "console.log('Ready.')\n"

export default pluginRule({
  name: 'started-script',
  severity: 'error',
  restsOn: 'profile',
  summary: 'The script of a hook or an MCP server can start in an installed copy.',
  why: 'A host copies the plugin and builds nothing, so a file that git ignores is not there. A script that calls `require` in an ES module stops at that line.',
  fix: 'Commit what the script runs or imports. Use `import` in an ES module.',
  evidence: observed('claude'),
  // A project's own hook may run what its build makes, so only its syntax is judged.
  confirm(repo, reports) {
    const own = hostIds.flatMap((id) => projectHooks(repo, id))
    return [...oncePerPlace(own.flatMap((program) => requireInModule(repo, program))), ...reports]
  },
  check(repo, report, plugin) {
    const programs = programsOf(repo, plugin)
    const isBuiltByHook = programs.some(({code}) =>
      code.some(({text}) => /\b(?:npm|pnpm|yarn|bun) (?:run )?build\b/.test(text)),
    )
    const faults = programs.flatMap((program) => [
      ...missingFiles(repo, program, isBuiltByHook),
      ...requireInModule(repo, program),
    ])
    oncePerPlace(faults).forEach(report)
  },
  examples: [
    {
      bad: {
        ...hookedPlugin,
        ...hookRunning('sh "${CLAUDE_PLUGIN_ROOT}/hooks/greet.sh"'),
        'hooks/greet.sh': 'exec node "${CLAUDE_PLUGIN_ROOT}/dist/greet.js"\n',
        '.gitignore': 'dist/\n',
      },
      good: {'.gitignore': null, 'dist/greet.js': greeting},
    },
    {
      bad: {
        ...hookedPlugin,
        ...hookRunning('node "${CLAUDE_PLUGIN_ROOT}/hooks/greet.js"'),
        'hooks/greet.js': `const os = require('node:os')\n${greeting}`,
        'package.json': json({type: 'module'}),
      },
      good: {'hooks/greet.js': `import os from 'node:os'\n${greeting}`},
    },
  ],
})
