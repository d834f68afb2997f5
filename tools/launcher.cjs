#!/usr/bin/env node
// Starts the command from its bundles. Each has V8's compiled form beside it, which another version of Node rejects.
const {readFileSync} = require('node:fs')
const {Script} = require('node:vm')

const scripts = {}
const loaded = {}

function loadPart(name) {
  if (!loaded[name]) {
    const filename = `${__dirname}/${name}.bundle`
    scripts[name] = new Script(readFileSync(filename, 'latin1'), {filename, cachedData: readFileSync(`${filename}.v8`)})
    loaded[name] = {exports: {}}
    scripts[name].runInThisContext()(require, __filename, (url) => import(url), loadPart, loaded[name])
  }
  return loaded[name].exports
}

// A plain lint, which is what a hook runs, has a small bundle of its own.
const args = process.argv.slice(2)
const isLint =
  /^(?:--|agent-hook$|$)/.test(args[0] ?? '') && !args.some((word) => /^(?:-h|--help|--version)$|sarif/.test(word))
loadPart(isLint ? 'lint' : 'commands')

module.exports = scripts
