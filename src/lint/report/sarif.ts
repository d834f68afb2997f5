import type {Rule} from '../../rule.ts'
import {fingerprinter} from '../engine/baseline.ts'
import type {Run} from '../engine/finding.ts'
import {rulePage} from './rule-page.ts'

/** In a SARIF message, brackets make a link and braces a placeholder. */
const plain = (text: string): {text: string} => ({text: text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&')})

/** GitHub's limit. */
const longestDescription = 1024

export function sarifLog(
  {repo, findings}: Run,
  tool: {rules: Rule[]; version: string},
  fromTop: (path: string) => string,
): object {
  const place = (file: string, region: object): object => ({
    physicalLocation: {
      artifactLocation: {uri: fromTop(file).split('/').map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%'},
      region,
    },
  })
  const fingerprintOf = fingerprinter(repo, tool.rules)
  const seen = new Map<string, number>()
  const results = findings.map((finding) => {
    const {rule, severity, file, line, column, endLine, endColumn, message, hint, related} = finding
    const fingerprint = fingerprintOf(finding)
    seen.set(fingerprint, (seen.get(fingerprint) ?? 0) + 1)
    const identity = `${fingerprint}:${seen.get(fingerprint)}`
    return {
      ruleId: rule,
      ruleIndex: tool.rules.findIndex(({name}) => name === rule),
      level: severity,
      message: plain(hint ? `${message} ${hint}` : message),
      locations: [place(file, {startLine: line, startColumn: column, endLine, endColumn})],
      relatedLocations: related.map((item, id) => ({
        id,
        ...place(item.file, {startLine: item.line}),
        message: plain(item.message ?? 'related'),
      })),
      // GitHub tells one alert from another by the second of these alone.
      partialFingerprints: {'finding/v1': identity, primaryLocationLineHash: identity},
    }
  })
  const rules = tool.rules.map((rule) => ({
    id: rule.name,
    shortDescription: {text: rule.summary ?? rule.name},
    fullDescription: {text: (rule.why ?? rule.summary ?? rule.name).slice(0, longestDescription)},
    help: {text: [rule.summary, rule.why, rule.fix].filter(Boolean).join('\n\n'), markdown: rulePage(rule)},
    defaultConfiguration: {level: rule.severity},
  }))
  return {
    $schema: 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json',
    version: '2.1.0',
    runs: [{tool: {driver: {name: 'fable-lint', version: tool.version, rules}}, columnKind: 'utf16CodeUnits', results}],
  }
}
