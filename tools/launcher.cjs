#!/usr/bin/env node
// Starts the bundle from V8's compiled form, which the build leaves beside it. Another version of Node rejects that
// and compiles the source as usual.
const {readFileSync} = require('node:fs')
const {Script} = require('node:vm')

const filename = __filename.replace(/\.cjs$/, '.bundle')
const script = new Script(readFileSync(filename, 'latin1'), {filename, cachedData: readFileSync(`${filename}.v8`)})
script.runInThisContext()(require, __filename, (url) => import(url))
module.exports = script
