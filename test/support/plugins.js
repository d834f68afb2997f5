// Small plugins, and parts of them.
import {hookedPlugin} from '../../rules/shared/samples.ts'
import {json} from './files.js'

export const manifest = (fields) => json({name: 'kit', ...fields})
export const marketplace = {
  ...hookedPlugin,
  '.claude-plugin/marketplace.json': json({
    name: 'kits',
    owner: {name: 'Docs'},
    plugins: [{name: 'kit', source: './'}],
  }),
}
export const remote = (fields) => json({mcpServers: {docs: {url: 'https://example.com', ...fields}}})
export const versions = (claude, codex) => ({
  '.claude-plugin/plugin.json': manifest({version: claude}),
  '.codex-plugin/plugin.json': manifest({version: codex}),
})
