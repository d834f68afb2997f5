// The sentences that count as a stub's first statement. The grammar says what is accepted, and all else is refused.
// It reads lower-case text in which FILE stands for the pointer, HOST for the gate's host and OTHER for any other.

const either = (...forms: string[]): string => `(?:${forms.join('|')})`
const optional = (form: string): string => `(?:${form})?`

/** Words that could bring in another host, or turn a sentence round. Free text in a stub may hold none of them. */
const widening = either(
  'HOST|OTHER|hosts?|harness(?:es)?|platforms?|clients?|agents|others?|else|elsewhere|everywhere|anywhere|otherwise',
  "always|regardless|anyway|even|whether|either|unless|except|too|also|as well|not|never|no|cannot|\\w+n't|or (?:if|when)",
  'unsure|uncertain|doubt|ignor\\w+|skip\\w*|fails?|false|opposite|revers\\w+',
)
const freeWord = `(?!${widening}\\b)[^\\s;:]+`
const freeText = `${freeWord}(?: ${freeWord}){0,60}`

const certainly = optional('(?:positively|definitely|really|certainly|indeed|actually) ')
const surely = optional(
  `(?:positively|definitely|really|certainly|indeed|actually) (?:identified as )?|(?:identified as|confirmed (?:as|to be)) `,
)
const inHost = '(?:in|on|under|inside|within|as)'
const subject = either(
  '(?:the|this|your) (?:current )?(?:host|harness|platform|runtime|environment|client) is',
  "(?:this|it) is|it's",
  `(?:you are |you're |(?:this|the) (?:skill|session) is |this is )?${certainly}(?:running|executing|working)(?: positively)? ${inHost}`,
  `(?:you are|you're)(?: positively)?(?: ${inHost})?`,
  `(?:(?:this|the) (?:skill|session)|this|you) runs? ${inHost}`,
  '(?:the|that|this) (?:host )?(?:gate|check|script|command) (?:above )?(?:prints|printed|says|said|outputs|reports|reported|returns|returned|identifies|identified|confirms)',
  'the output is',
  inHost,
)
/** "If you are sure that …" */
const knowing = optional(
  "(?:(?:you are|you're) (?:sure|certain|positive)|you know|(?:you have|you've) (?:confirmed|verified|checked))(?: that)? ",
)
const others = 'OTHER(?:(?:/|, | or | nor |, or )OTHER)*'
const nowhereElse = '(?:and )?(?:nowhere else|only (?:there|then)|(?:on |in )?no other host)'
const proof = either('MARKER', `(?:and |but )?not ${others}`, nowhereElse, 'only')
const host = `${surely}HOST${optional(` \\(${proof}(?:,? ${proof})*\\)`)}${optional(`,? (?:(?:and |but )?not ${others}|${nowhereElse})`)}`
/** A further demand narrows the gate: "and the user has opted in". */
const narrowing = ` and (?:the|this|you|an?)(?: (?!or\\b)${freeWord}){0,4} (?:is|are|has|have|was|asks|asked|opted|exists)(?: (?!or\\b)${freeWord}){0,8}?`
const hostTest = `${knowing}${either(`${optional(`${subject} `)}${host}`, 'HOST is (?:the|your) (?:current )?(?:host|harness)', 'MARKER')}${optional(narrowing)}`

const condition = either(
  `(?:only )?(?:if|when|whenever|while|once|provided(?: that)?)(?:,? and only (?:if|when),?| \\(and only (?:if|when)\\))? ${hostTest}`,
  `(?:only )?(?:on|in|inside|within|under|for) ${host}(?: (?:users|sessions))?(?: only| alone)?`,
  'HOST(?: users| sessions)?[ -]only|\\(HOST[ -]only\\)',
)

const loadVerb = '(?:load|read|open|follow|see|consult|use|apply|refer to)'
const load = `${optional('(?:then|first|now|also|you must|you should|please) ')}${loadVerb}${optional(` and ${loadVerb}`)} ${optional('the (?:file|reference|guide|(?:instructions|steps) in) ')}FILE`
const purpose = optional(`,? (?:and|then|for|to|before|first|now|in full|which)\\b(?: ${freeText})?`)
const timing = `(?:before|after) ${freeText}?, `
const leadIn = optional(either(`(?:first|then|next|now|finally),? `, timing, `${freeText}: `))

const explanation = optional(`(?: [—–-] |—|[;:] )(?:it|this|that) ${freeText}`)
const elsewhere = either(
  'otherwise|else|if not|elsewhere|anywhere else',
  `(?:on|in) (?:(?:any|every|all) )?(?:other|another|non-HOST) (?:hosts?|harness(?:es)?|platforms?)|(?:on|in) ${others}`,
  '(?:(?:all|any|every) )?other (?:hosts?|harness(?:es)?|platforms?|agents?)(?: should| must)?',
  `${others}(?: and OTHER)?(?: should| must)?|everywhere else|(?:if|when) (?:you are )?(?:unsure|not sure|in doubt)`,
)
const goOn = `(?:continue|carry on|go on|proceed|stay)(?: (?:on|with) the (?:session|current) model| without it| as usual| inline| normally)?(?: with no mention| without comment)?`
const leave = `(?:skips?|ignores?|(?:do not|don't|not|never) ${loadVerb})(?: it| this| that| the)?(?: file| step| section| paragraph| reference)?(?: entirely)?`
const staysOut = either(`${leave}(?:,? and ${leave})?(?:(?:,? and|[;,]| [—–-]) ${goOn})?`, goOn)
const othersStayOut = either(`${elsewhere},? ${staysOut}`, `${leave},? ${elsewhere}`)
const refusal = optional(`(?:[;,]| [—–-]) (?:and |but )?${othersStayOut}`)

const statement = either(
  `${condition}(?:[,:]| [—–-]|—)? ${optional(timing)}${load}${purpose}`,
  `(?:only )?${load}(?: before \\w+(?: the \\w+)?)?,? (?:but )?${condition}${optional(', and follow it')}`,
  `${load} \\(${condition}\\)${purpose}`,
  `(?:(?:do not|don't|never) ${load}|(?:skip|ignore) FILE),? unless ${hostTest}`,
)

const stub = new RegExp(`^${leadIn}${statement}${explanation}${refusal}[.!]?$`)

/** No stub is longer, which also bounds the time that the grammar can take. */
const maxLength = 500

/** Every stub has both parts. Compiling the whole grammar takes a tenth of a cold run, and most repos never need it. */
const parts = [
  new RegExp(`${load}|(?:skip|ignore) FILE`),
  /\b(?:if|when|whenever|while|once|provided|unless|only)\b|\b(?:on|in|inside|within|under|for) (?:[a-z]+ ){0,3}HOST/,
]

export function isStub(sentence: string): boolean {
  return sentence.length <= maxLength && parts.every((part) => part.test(sentence)) && stub.test(sentence)
}

/** The sentences that `fable-lint gate` writes about its host check. */
const hostCheck = either(
  'run node .*scripts/gate\\.mjs\\S*(?: --session=\\S+|, where skill_folder is the folder that holds this file)?',
  'if the variable in that path is not filled in, use the folder that holds this file',
  'pass the argument exactly as it stands, filled in or not',
  'the output HOST identifies HOST; any other output, or a failure, does not',
)
const title = `(?:${freeText} )?\\(?HOST[ -]only\\)?`
const companion = new RegExp(
  `^${either(othersStayOut, title, hostCheck, '(?:then )?follow (?:it|its (?:instructions|steps))')}[.!:]?$`,
)

/** Whether a sentence is one of those that may share a stub's paragraph, such as "Other hosts skip this step." */
export function isCompanion(sentence: string): boolean {
  return sentence.length <= maxLength && companion.test(sentence)
}

const aboutTheStub = new RegExp(
  `\\b(?:${widening}|every\\w*|any\\w*|condition|next|following|below|treat|assume|pretend)\\b`,
)

/** Whether a sentence before a stub has none of the words by which it could speak of hosts, or of the stub. */
export function isPlainOpening(sentence: string): boolean {
  return !aboutTheStub.test(sentence)
}

const addsToFallback = new RegExp(
  `\\b(?:HOST|OTHER|too|also|anyway|regardless|as well|everywhere|(?:all|every|any|each|other) h\\w+|(?!use (?:\\S+ ){0,3}model)${loadVerb})\\b`,
)

/** Whether a second statement says more than which model to go on with. */
export function saysMoreThanFallback(sentence: string): boolean {
  return addsToFallback.test(sentence)
}
