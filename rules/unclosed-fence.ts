import {hasFenceInHtml, spilledTemplates} from '../src/lint/facts/stray-fences.ts'
import {holdsExamples, holdsReferences} from '../src/lint/model/roles.ts'
import {folderOf} from '../src/lint/source/paths.ts'
import {fileRule} from '../src/rule.ts'
import {plural} from '../src/shared/terminal.ts'
import {inInstructions} from './shared/in-instructions.ts'
import {skill, skillPath} from './shared/samples.ts'

/** Fewer lines at the end of a file are closing notes, which a model reads all the same. */
const fewLines = 8

export default fileRule({
  name: 'unclosed-fence',
  severity: 'warning',
  summary: 'No code fence runs on to the end of the file.',
  why: 'The instructions after it read as part of a sample, and the linter cannot check them either. One outside a `references/` folder is most often the end of a template, and is reported only where the config or a flag asks for this rule. So is one that swallows only a few closing lines, and an inner fence that ends a template early.',
  fix: 'Close it. A fence that holds fences needs more backticks than they have.',
  check({path, text, outline}, report, wantsOptIn) {
    for (const spill of wantsOptIn ? spilledTemplates(text, outline) : []) {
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
          optIn: true,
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
      // A block of one language that runs to the end, with no other fence in it, has most often lost only its last line.
      optIn:
        !holdsReferences(folderOf(path)) ||
        lines.length - 1 < fewLines ||
        (!!last.node.lang && !/^\s*(?:```|~~~)/m.test(last.node.value)),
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
