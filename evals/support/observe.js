import {join} from 'node:path'
import {programs} from '../install.js'
import {play} from './scripted.js'
import {stage, writeFiles} from './stage.js'

/** Puts a rule's example in front of a real host as the plugin `kit`, and hands `look` the ways to watch it. */
export async function observe(host, files, look) {
  const staged = await stage(host, {plugin: false})
  const {sandbox, driver} = staged
  const folder = join(sandbox.root, 'my plugin')
  const manifest = '{"name": "kit"}'
  writeFiles(folder, {
    '.claude-plugin/plugin.json': manifest,
    ...(host === 'codex' && {'.codex-plugin/plugin.json': manifest}),
    ...files,
  })
  const cli = (...words) => sandbox.run(programs[host], ['plugin', ...words])
  // A host may refuse a bad example outright, which the claim then sees as a skill that is not there.
  await driver.addPlugin(folder, 'kit').catch(() => {})
  async function ask(prompt, options) {
    const run = await play(staged, prompt, options)
    const sent = run.requests.flatMap(({strings}) => strings).join('\n')
    return {...run, sent, injected: run.requests.map(driver.injected).find((text) => text !== undefined)}
  }
  const invoke = (args = '', options = {}) =>
    ask(`${driver.mention({folder: 'notes', name: 'notes'}, 'kit')} ${args}`.trim(), options)
  try {
    return await look({...staged, folder, cli, ask, invoke})
  } finally {
    sandbox.remove()
  }
}
