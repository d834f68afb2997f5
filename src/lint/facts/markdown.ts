import {createContext, Script} from 'node:vm'
import type {Root} from 'mdast'
import {unified} from 'unified'
import {UsageError} from '../../shared/usage-error.ts'
import {maxDepth} from './outline.ts'

export type ParserName = 'remark' | 'native'
export type Parse = (text: string) => Root

const remarkTimeLimit = 1500

/** A limit that depends on how busy the machine is, and not on the text alone. */
export class TimeLimitError extends RangeError {}

async function remarkParser(): Promise<Parse> {
  const [{remark}, frontmatter, gfm] = await Promise.all([
    import('remark'),
    import('remark-frontmatter'),
    import('remark-gfm'),
  ])
  const processor = remark().use(frontmatter.default).use(gfm.default).freeze()
  // Ten kilobytes of the wrong punctuation keep remark busy for seconds, and only a script can be interrupted.
  const script = new Script('parse()')
  const context = createContext({})
  return (text) => {
    context.parse = () => processor.parse(text)
    try {
      return script.runInContext(context, {timeout: remarkTimeLimit})
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error
      throw new TimeLimitError(`remark did not parse it within ${remarkTimeLimit} ms`)
    }
  }
}

async function nativeParser(): Promise<Parse> {
  const {markdownToMdast} = await import('satteri')
  const processor = unified()
    .use(function nativeParse() {
      this.parser = (text) => markdownToMdast(text, {features: {gfm: true, frontmatter: true}}) as Root
    })
    .freeze()
  return (text) => processor.parse(text) as Root
}

// The line break is written out, because `^` with the flag `m` takes twice as long.
const deepLine = new RegExp(`(?:^|[\\r\\n])(?:[ \\t]{0,4}(?:>|[-+*][ \\t]|\\d{1,9}[.)][ \\t])){${maxDepth}}`)

/** From each place where a bare address could start, the parsers search the rest of the paragraph. */
function hasTooManyAddresses(text: string): boolean {
  if (text.length < 20_000) return false
  const paragraphs = text.split(/\n[ \t]{0,20}(?:\r?\n|[-*+] |\d{1,9}\. |\|(?=[^\n]{0,400}\|))/)
  const steps = ({length}: string, index: number): number =>
    length < 1000 ? 0 : length * (paragraphs[index]?.match(/www\.|:\/\/|_(?=[\w.+-]{100})/g)?.length ?? 0)
  return paragraphs.map(steps).reduce((sum, count) => sum + count) > 2e8
}

/** With no name: the native parser where it is installed, else remark. */
export async function loadParser(name?: ParserName): Promise<Parse> {
  const parse = await (name === 'remark' ? remarkParser() : nativeParser()).catch((error) => {
    if (name === undefined) return remarkParser()
    throw new UsageError(`The ${name} parser is not available here: ${String(error.message).split('\n')[0]}`)
  })
  return (text) => {
    // Native code cannot be interrupted, so what would stall it is refused beforehand.
    if (deepLine.test(text)) throw new RangeError(`its markup nests more than ${maxDepth} deep`)
    if (hasTooManyAddresses(text)) throw new RangeError('one paragraph has thousands of addresses or underscores')
    return parse(text)
  }
}
