import {readFileSync} from 'node:fs'
import {join} from 'node:path'
import Ajv from 'ajv/dist/2020.js'
import addFormats from 'ajv-formats'
import {expect, test} from 'vitest'
import {parse} from 'yaml'
import {A, gated, skill, stub} from './support/files.js'
import {checkout, cli, repo} from './support/repos.js'

const odd = 'skills/a/50%, a:b\n::stop.md'
const leaking = {
  ...gated,
  [A]: skill(`${stub}\nFable\nFable`, 'a'),
  [odd]: 'Fable',
  'fable-lint.json': '{"rules": {"windows-path": "off"}}',
}
const below = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [`kit/${path}`, text]))

test('annotations are escaped, and their paths start at the top of the repository', () => {
  const {status, stdout} = repo(below(leaking)).cli('kit', '--format', 'github')
  expect([status, stdout.split('\n').length]).toEqual([1, 4])
  expect(stdout).toMatch(
    /^::error file=kit\/skills\/a\/50%25%2C a%3Ab%0A%3A%3Astop\.md,line=1,col=1,endColumn=6,title=no-gated-term::kit\/skills\/a\/50%25, a:b%0A::stop\.md:1: Found .*%0AMove /,
  )
})

test("the job's summary lists every finding as plain text, also from the cache, and keeps what was there", () => {
  const project = repo(leaking).write({'../summary.md': 'Earlier.\n'})
  const env = {GITHUB_STEP_SUMMARY: project.path('../summary.md')}
  for (const _ of [1, 2]) project.run(process.execPath, [cli, '--format', 'github'], {env})
  const summary = project.read('../summary.md')
  expect(summary).toMatch(/^Earlier\.\n## fable-lint: 3 errors, 0 warnings\n/)
  expect(summary.match(/^\| error \| skills\/a\//gm)).toHaveLength(6)
  expect(summary).not.toMatch(/^::|`/m)
})

test('SARIF is valid, and its fingerprints are distinct and outlast moved lines', () => {
  const schema = JSON.parse(
    readFileSync(join(checkout, 'node_modules/@microsoft/sarif-multitool-ts/assets/sarif-2.1.0.schema.json'), 'utf8'),
  )
  const validate = addFormats(new Ajv({strict: false, unicodeRegExp: false})).compile(schema)
  const project = repo(leaking)
  const log = () => JSON.parse(project.cli('--format', 'sarif').stdout)
  const fingerprints = ({runs}) => runs[0].results.map(({partialFingerprints}) => partialFingerprints['finding/v1'])
  const first = log()
  expect([validate(first), validate.errors, validate({...first, version: '2'})]).toEqual([true, null, false])
  const [{tool, results}] = first.runs
  expect(tool.driver.rules[results[0].ruleIndex]).toMatchObject({
    id: 'no-gated-term',
    fullDescription: {text: expect.stringMatching(/\w/)},
    help: {markdown: expect.stringContaining('**Why.**')},
  })
  expect(decodeURIComponent(results[0].locations[0].physicalLocation.artifactLocation.uri)).toBe(odd)
  expect(results[0].partialFingerprints.primaryLocationLineHash).toMatch(/^\w+:1$/)
  expect(results[0].relatedLocations).toHaveLength(1)
  project.write({[A]: skill(`New.\n\n${stub}\nFable\nFable`, 'a')})
  expect([fingerprints(log()), new Set(fingerprints(first)).size]).toEqual([fingerprints(first), 3])
})

test("the action's lint step takes its inputs as text, and runs no plugin by default", () => {
  const {inputs, runs} = parse(readFileSync(join(checkout, 'action.yml'), 'utf8'))
  const project = repo({...leaking, 'fable-lint.json': '{"plugins": ["./missing.js"]}'})
  const step = (given) => {
    const values = Object.entries(runs.steps.at(-1).env).map(([name, value]) => [
      name,
      value.replace(/\$\{\{ inputs\.(\S+) }}/, (_, key) => given[key] ?? inputs[key].default),
    ])
    return project.run('bash', ['-e', '-c', runs.steps.at(-1).run], {
      env: {...Object.fromEntries(values), GITHUB_ACTION_PATH: checkout},
    })
  }
  expect(step({})).toMatchObject({status: 1, stdout: expect.stringMatching(/^::error /)})
  expect(step({path: '$(echo .)'}).stderr).toContain('No such file or folder: $(echo .)')
})

test('init --ci writes a workflow once, and never over one of the user', () => {
  const [project, path] = [repo(gated), '.github/workflows/fable-lint.yml']
  project.cli('init', '--ci')
  expect(parse(project.read(path)).jobs.lint.steps.at(-1).uses).toContain('/fable-lint@')
  project.write({[path]: 'mine'}).cli('init', '--ci')
  expect(project.read(path)).toBe('mine')
})
