import remarkFrontmatter from 'remark-frontmatter'
import remarkGfm from 'remark-gfm'
import type {Preset} from 'unified'
import {rules as builtIn} from '../rules/index.ts'
import {type RemarkRule, remarkRule} from './lint/remark/plugin.ts'

/** Every rule as a remark-lint plugin, by rule name. */
export const rules: Record<string, RemarkRule> = Object.fromEntries(
  builtIn.map((rule) => [rule.name, remarkRule(rule, builtIn)]),
)

export const noGatedTerm = rules['no-gated-term'] as RemarkRule

const preset: Preset = {plugins: [remarkFrontmatter, remarkGfm, ...Object.values(rules)]}
export default preset
