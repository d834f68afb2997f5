#!/usr/bin/env node
// Starts the command from its bundles. Each has V8's compiled form beside it.
const {existsSync, readFileSync, statSync} = require('node:fs')
const {Script} = require('node:vm')

// V8 checks only its own version, and crashes on a form that another build of Node has made. So a form is named for its build.
const build = `${process.platform}-${process.arch}-${process.version}-${statSync(process.execPath).size}`

// A plain lint, which is what a hook runs, has a small bundle of its own.
const args = process.argv.slice(2)
const isLint =
  /^(?:--|agent-hook$|$)/.test(args[0] ?? '') && !args.some((word) => /^(?:-h|--help|--version)$|sarif/.test(word))

/** By the file that holds its compiled form. */
const scripts = {}
const loaded = {}

// Node 20 is tuned for long runs: it optimises early and at length, and collects in small steps. Later versions lack one
// of the flags. The compiled forms are tied to the flags, so they are put back while a part loads, and the build does not set them.
function setFlags(flags) {
  if (require.main === module && isLint && process.versions.node.startsWith('20.'))
    require('node:v8').setFlagsFromString(flags.join(' '))
}
/** The columns are Node's own setting, the one for `--staged`, and the one for any other lint. */
const flagTable = [
  ['--interrupt-budget=67584', '--interrupt-budget=2000000', '--interrupt-budget=130000'],
  ['--turbo-inlining', '--no-turbo-inlining', '--no-turbo-inlining'],
  ['--regexp-peephole-optimization', '--no-regexp-peephole-optimization', '--no-regexp-peephole-optimization'],
  ['--regexp-tier-up', '--no-regexp-tier-up', '--regexp-tier-up'],
  ['--incremental-marking', '--incremental-marking', '--no-incremental-marking'],
  ['--semi-space-growth-factor=2', '--semi-space-growth-factor=2', '--semi-space-growth-factor=4'],
]
const usual = flagTable.map(([flag]) => flag)
const tuned = flagTable.map(([, forCommit, forOther]) => (args.includes('--staged') ? forCommit : forOther))

function loadPart(name) {
  if (!loaded[name]) {
    const filename = `${__dirname}/${name}.bundle`
    if (Object.keys(scripts).length > 0) setFlags(usual)
    const compiled = `${filename}.${build}.v8`
    const cachedData = existsSync(compiled) ? readFileSync(compiled) : undefined
    scripts[compiled] = new Script(readFileSync(filename, 'latin1'), {filename, cachedData})
    loaded[name] = {exports: {}}
    scripts[compiled].runInThisContext()(require, __filename, (url) => import(url), loadPart, loaded[name])
    setFlags(tuned)
  }
  return loaded[name].exports
}

loadPart(isLint ? 'lint' : 'commands')

module.exports = scripts
