import {hasAnchor} from '../src/lint/facts/anchors.ts'
import {isInstruction} from '../src/lint/model/pointers/graph.ts'
import {shownEdges} from '../src/lint/model/pointers/meaning.ts'
import {skillRule} from '../src/rule.ts'
import {skill, skillPath} from './shared/samples.ts'

const tone = {'skills/notes/references/tone.md': '# Tone\n\n## Short notes\n\nBe brief.\n'}

export default skillRule({
  name: 'dead-anchor',
  severity: 'warning',
  needs: ['anchors'],
  optIn: true,
  summary: 'A link to a section of a file names a heading that the file has.',
  why: 'The model opens the file for a section that was renamed or removed. Only letters and digits are compared, so the spelling of an anchor is no fault.',
  fix: 'Name a heading that is there, or link to the whole file.',
  check(repo, report, documents) {
    for (const {from, reference, target} of shownEdges(repo, documents, ({reference}) => !!reference.anchor)) {
      const {anchor = '', path, line, column, sample} = reference
      const anchors = repo.documents.get(target.path)?.facts.anchors
      if (sample || anchors === undefined || hasAnchor(anchors, anchor)) continue
      report({
        file: from.path,
        line,
        column,
        subject: path,
        message: `\`${path}\` has no heading like \`#${anchor}\`, so the model does not find that section.`,
        hint: 'Name a heading that is there, or link to the whole file.',
        cause: `${target.path}#${anchor}`,
      })
    }
    for (const document of documents) {
      const [first, ...others] = document.facts.deadOwnAnchors ?? []
      if (!first || !document.skill || document.role === 'template' || !isInstruction(repo, document)) continue
      report({
        file: document.path,
        line: first.line,
        column: first.column,
        subject: `#${first.anchor}`,
        message: `This file has no heading like \`#${first.anchor}\`, so the model does not find that section.`,
        hint: 'Name a heading that is there, or remove the link.',
        related: others.map(({line, anchor}) => ({file: document.path, line, message: `nor \`#${anchor}\``})),
      })
    }
  },
  examples: [
    {
      bad: {...tone, [skillPath]: skill('See [long notes](references/tone.md#long).')},
      good: {[skillPath]: skill('See [short notes](references/tone.md#short-notes).')},
    },
    {
      bad: {[skillPath]: skill('Go on at [the review](#review).\n\n## Check')},
      good: {[skillPath]: skill('Go on at [the check](#check).\n\n## Check')},
    },
  ],
})
