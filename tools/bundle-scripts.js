// Hosts install a plugin by copying it, so its scripts are bundled here and committed.
import {readFileSync} from 'node:fs'
import {build} from 'esbuild'
import {digestOf} from '../dist/src/lint/model/gates/generated.js'

const runtime = 'src/stepwise/runtime'
const {version} = JSON.parse(readFileSync('package.json', 'utf8'))

/** Importing a built-in module evaluates all its lazy exports, which costs more than these scripts' own work. */
function requireBuiltIns(code) {
  const required = code.replace(
    /^import \{([^}]+)\} from ("node:\w+");$/gm,
    (_, names, module) => `const {${names.replaceAll(' as ', ': ')}} = require(${module});`,
  )
  return `import { createRequire } from "node:module";\nconst require = createRequire(import.meta.url);\n\n${required}`
}

async function bundle(name) {
  const options = {bundle: true, format: 'esm', platform: 'node', target: 'node20', charset: 'utf8', write: false}
  const {outputFiles} = await build({...options, entryPoints: [`${runtime}/scripts/${name}.ts`]})
  return requireBuiltIns(outputFiles[0].text)
}

const shebang = '#!/usr/bin/env node\n'
const seal = (text) =>
  `Generated for release ${version}. The linter's --fix keeps this file current, unless you edit it. Digest: ${digestOf(text)}`

/** What `fable-lint gate` writes into a skill, by name. */
export async function elevationFiles() {
  const script = (code) => `${shebang}// ${seal(shebang + code)}\n${code}`
  const reference = `${readFileSync(`${runtime}/reference.md`, 'utf8')}\n`
  return {
    'gate.mjs': script(await bundle('gate')),
    'elevate.mjs': script(await bundle('elevate')),
    'reference.md': `${reference}<!-- ${seal(reference)} -->\n`,
  }
}

/** The generated files of our own skills, by path. */
export async function bundleScripts() {
  const files = await elevationFiles()
  const inEach = (skills, path, text) => skills.map((name) => [`skills/${name}/${path}`, text])
  const elevated = ['ce-plan', 'ce-brainstorm']
  const setup = `${shebang}// Generated from ${runtime}/scripts/setup.ts by \`npm run generate\`. Do not edit.\n`
  return Object.fromEntries([
    ...inEach([...elevated, 'tech-lead', 'escalate'], 'scripts/gate.mjs', files['gate.mjs']),
    ...inEach(elevated, 'scripts/elevate.mjs', files['elevate.mjs']),
    ...inEach(elevated, 'references/reasoning-elevation.md', files['reference.md']),
    ['skills/ce-setup/scripts/setup.mjs', setup + (await bundle('setup'))],
  ])
}
