// What authors write where any text may stand: a mark such as `<name>`, or a name such as `foo`.

/** `<file name>`, `{{name}}` and an ellipsis. `<in >out` has a space before its `>`, and is left alone. */
const mark = /(?<!<)<[^\s<>(&](?:[^<>"\n]{0,200}[^\s<>"])?>|\{\{[^{}\n]{1,200}\}\}|\.\.\.|…/g

/** In a path, a variable or a wildcard stands for any text too. */
export const markInPath = /[<>{}*$~[\]|…]|\.\.\./

/** Puts a plain word of the same length in the place of each mark, so that a shell's parser reads past it. */
export function withoutMarks(code: string): string {
  return code.replace(mark, (written) => '_'.repeat(written.length))
}

const anyName = /(?:^|[:_-])(?:foo|bar|xxx?|your|my|name|example|some|other)(?:$|[:_-])|[_-]$/

/** Of a skill, an agent, a plugin or a marketplace. */
export function isPlaceholderName(name: string): boolean {
  return anyName.test(name)
}

/** Files really are called `example` and `other`, so a path has fewer such names. */
const anyPath = [
  /\d-\d+\.\w+$/,
  /(?:^|\/)(?:foo|bar|baz|(?:file|script)[-_]?name|path\/to)(?:[/.]|$)|(?:^|\/)(?:your|my)[_-]/i,
  /(?:^|\/)(?:SCRIPTS?|NAME|FILE|SKILL_NAME)(?:\/|\.(?!md$))/,
  /^(?:\.\/)?(?:path|file|name)$|(?:^|\/)(?:topic|name|file)\.md$/,
  /(?:^|[/_-])(?:xxx?|yyyy|nnn?)(?:[/_.-]|$)/i,
]

export function isPlaceholderPath(path: string): boolean {
  return markInPath.test(path) || anyPath.some((pattern) => pattern.test(path))
}
