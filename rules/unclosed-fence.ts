import {hasFenceInHtml, spilledTemplates} from '../src/lint/facts/stray-fences.ts'
import {holdsExamples} from '../src/lint/model/roles.ts'
import {folderOf} from '../src/lint/source/paths.ts'
import {fileRule} from '../src/rule.ts'
import {plural} from '../src/shared/terminal.ts'
import {inInstructions} from './shared/in-instructions.ts'
import {skill, skillPath} from './shared/samples.ts'

export default fileRule({
  name: 'unclosed-fence',
  severity: 'warning',
  optIn: true,
  summary: 'No code fence runs on to the end of the file.',
  why: 'The instructions after it read as part of a sample, and the linter cannot check them either. An inner fence that ends a template early is reported too. A model reads the raw text, and most often sees what was meant, so the rule is opt-in.',
  fix: 'Close it. A fence that holds fences needs more backticks than they have.',
  check({path, text, outline}, report) {
    for (const spill of spilledTemplates(text, outline)) {
      const links = outline.links.filter(
        ({start, node}) => start > spill.start && start < spill.end && !/^#|:/.test(node.url),
      )
      if (links.length > 0)
        report({
          at: text.lastIndexOf('\n', spill.start - 1) + 1,
          subject: 'inner fence',
          message: `This inner fence ends the template around it, so the rest of the template, with ${plural(links.length, 'link')}, reads as instructions.`,
          hint: 'Give the outer fence more backticks than the inner ones.',
          cause: path,
        })
    }
    // A file of worked examples holds no instructions that a fence could swallow.
    if (hasFenceInHtml(outline) || holdsExamples(folderOf(path))) return
    const last = outline.fences.at(-1)
    if (!last?.node.value.trim() || text.slice(last.end).trim()) return
    const lines = text.slice(last.start, last.end).trim().split('\n')
    const opener = /^(?:`{3,}|~{3,})/.exec(lines[0] as string)?.[0]
    const closer = (lines.at(-1) as string).replace(/^[\s>]+/, '')
    // One line at the very end swallows nothing.
    if (!opener || lines.length <= 2 || (closer.startsWith(opener) && /^[`~]+$/.test(closer))) return
    report({
      at: last.start,
      subject: 'unclosed',
      message: `This fence is never closed, so the rest of the file (${plural(lines.length - 1, 'line')}) reads as code.`,
      hint: 'Close it, or look above for a fence inside a fence.',
      cause: path,
    })
  },
  confirm: inInstructions,
  examples: [
    {
      bad: {[skillPath]: skill('```sh\ngit log\n\n## Then\n\nDraft.')},
      good: {[skillPath]: skill('```sh\ngit log\n```\n\n## Then\n\nDraft.')},
    },
  ],
})
