import {secretSpans} from '../libraries/secretlint.ts'

const mask = '[redacted]'

const name =
  '(?:passw(?:or)?d|passphrase|[_-](?:pass|pwd|auth|dsn)|secret|token|(?:api|access|private|secret|account|[_-])key|credentials?|cookie)(?:[_-](?:base|value|id))?'
const quoted = String.raw`'\\''[^\n]{1,4000}?'\\''|\\"[^\n]{1,4000}?\\"|"(?:[^"\\\n]|\\.){1,4000}"|'[^'\n]{1,4000}'`
/** A variable's name is no secret, and a check may need it. */
const value = String.raw`(?!["']?\$(?:[{(]|[A-Z_]+(?![^\s"']))|["']?\[redacted\])(?:${quoted}|[^\s&;,)}]+)`

/** What marks a secret by its setting, which a rule set of providers' formats does not know. Group 1 is kept. */
const shapes = [
  /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----.*?(?:-----END [A-Z ]{0,40}-----|$)/gs,
  /()(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
  /(:\/\/[^\s:/@]{0,200}:)[^\s/]{1,500}(?=@)/g,
  /(\bauthorization\\?["']?\s{0,4}[:=]\s{0,4}\\?["']?(?:(?:basic|bearer|token|digest) +)?)(?!basic |bearer |token |digest |\$)[^\s"'\\]+/gi,
  /(\b(?:Bearer|bearer|Basic) +)(?![A-Za-z][a-z-]*(?![\w+/=~])|\$)[\w.~+/=-]{8,}/g,
  new RegExp(String.raw`(${name}\\?["']?[ \t]{0,4}(?::=|=>|[:=](?![=:]))[ \t]{0,4})${value}`, 'gi'),
  new RegExp(String.raw`(\b(?:KEY|PASS)=)${value}`, 'g'),
  new RegExp(
    String.raw`((?<!\S)--(?:[a-z-]{0,30}-)?(?:passw(?:or)?d|passphrase|pass|token|secret|api-?key|secret-key|access-key) +)(?!-)${value}`,
    'g',
  ),
  new RegExp(
    String.raw`(\b(?:mysql\w*|mariadb)\b[^\n|;&]{0,200}? -p|\b(?:sshpass|docker login)\b[^\n|;&]{0,200}? -p ?|\bredis-cli\b[^\n|;&]{0,200}? -a )${value}`,
    'g',
  ),
  /(\bcurl\b[^\n|;]{0,500}? (?:-u ?|--user[ =])["']?[^\s:]{0,200}:)(?!\$)[^\s"']+/g,
  /(\bpassword is )(?![a-z]+\b)\S+/gi,
  // Providers that secretlint's preset lacks, and tokens that a copy has cut short.
  /()(?<![A-Za-z\d_-])(?:[sr]k_(?:live|test)_|whsec_|sk-(?=[\w-]{0,60}[\dA-Z])|gh[pousr]_|github_pat_|glpat-|hf_(?=[A-Za-z\d]{20})|npm_(?=[A-Za-z\d]{20})|xox[a-z]-|AIza|ya29\.|pypi-(?=Ag))[\w-]{16,}/g,
  /()\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g,
]

/** secretlint is slow to load. Each of its formats holds a long run with a digit or a capital, and is no bare hash. */
function mayHoldToken(text: string): boolean {
  return (
    text
      .match(/[\w+=-]{20,}/g)
      ?.some((run) => /[A-Za-z\d]{12}/.test(run) && /[\dA-Z]/.test(run) && !/^[\da-f-]+$/.test(run)) ?? false
  )
}

export function redact(text: string): string {
  // Compiling the patterns is a good part of a hook's time, and most strings are too plain to need them.
  if (/^[a-z ]*$|^[\d:.TZ-]+$|^[\da-f]+$/.test(text) && !text.includes('bearer')) return text
  let result = shapes.reduce((all, shape) => all.replace(shape, `$1${mask}`), text)
  if (!mayHoldToken(result)) return result
  let limit = result.length
  for (const [start, end] of secretSpans(result).sort((a, b) => b[0] - a[0])) {
    result = result.slice(0, start) + mask + result.slice(Math.min(end, limit))
    limit = start
  }
  return result
}

/** Masks first and cuts second, since half a secret matches no rule. */
export function redactAndClip(text: string, limit = 20_000): string {
  const clean = redact(text.slice(0, limit + 8000))
  return clean.length > limit || text.length > limit + 8000
    ? `${clean.slice(0, Math.min(limit, clean.length - 200))}… [cut]`
    : clean
}
