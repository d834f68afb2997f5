import type {Root} from 'mdast'
import type {Config} from '../config/schema.ts'
import type {Frontmatter} from './frontmatter.ts'
import type {Outline} from './outline.ts'
import type {Setting} from './setting.ts'

/** A file while it is parsed. Nothing of this outlives its facts and its file rules. */
export interface SourceFile extends Setting {
  /** Without its byte order mark. */
  text: string
  bom: boolean
  bytes: number
  /** Empty unless the file is Markdown. */
  tree: Root
  outline: Outline
  frontmatter: Frontmatter
  config: Config
  /** The terms of every gate that could apply. */
  gatedTerms: string[]
}
