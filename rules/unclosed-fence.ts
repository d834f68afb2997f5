import {fileRule, kit} from '../src/rule.ts'

const {skill, skillPath} = kit.sample

export default fileRule({
  name: 'unclosed-fence',
  severity: 'warning',
  summary: 'No code fence runs on to the end of the file.',
  why: 'The instructions after it read as part of a sample, and the linter cannot check them either.',
  fix: 'Close it. A fence that holds fences needs more backticks than they have.',
  check({text, outline}, report) {
    const last = outline.fences.at(-1)
    if (!last?.node.value.trim() || text.slice(last.end).trim()) return
    const lines = text.slice(last.start, last.end).trim().split('\n')
    const opener = /^(?:`{3,}|~{3,})/.exec(lines[0] as string)?.[0]
    const closer = (lines.at(-1) as string).replace(/^[\s>]+/, '')
    if (!opener || (closer.startsWith(opener) && /^[`~]+$/.test(closer))) return
    report({
      at: last.start,
      message: `This fence is never closed, so the rest of the file (${kit.plural(lines.length - 1, 'line')}) reads as code.`,
      hint: 'Close it, or look above for a fence inside a fence.',
    })
  },
  examples: [
    {
      bad: {[skillPath]: skill('```sh\ngit log\n\nThen draft.')},
      good: {[skillPath]: skill('```sh\ngit log\n```\n\nThen draft.')},
    },
  ],
})
