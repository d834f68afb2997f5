/** What a subagent is told. It sees none of the conversation, and a summary of it would lose what matters. */
export interface Brief {
  goal: string
  scope: string
  constraints: string
  done: string
  /** Never a paraphrase. */
  userWords: string
  /** Read by the subagent itself. */
  files?: {path: string; holds: string}[]
}

const briefHeadings = {
  goal: 'Goal',
  scope: 'File scope',
  constraints: 'Constraints',
  done: 'Definition of done',
  userWords: "User's words",
} as const

/** The user's words are quoted line by line, so that nothing in them reads as a heading of the brief. */
function quoted(text: string): string {
  return text.replace(/^/gm, '> ')
}

export function renderBrief(brief: Brief): string {
  const sections = Object.entries(briefHeadings).map(([key, heading]) => {
    const text = brief[key as keyof typeof briefHeadings]
    return `## ${heading}\n\n${key === 'userWords' ? quoted(text) : text}\n`
  })
  const files = brief.files?.map(({path, holds}) => `- ${JSON.stringify(path)}: ${holds}`) ?? []
  if (files.length > 0) sections.push(`## Read these files first, each to its end\n\n${files.join('\n')}\n`)
  return sections.join('\n')
}
