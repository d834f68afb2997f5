// Wording by which a skill provides for a host that lacks what it uses.
import {type Cue, cue} from './cues.ts'

const limitsToOneHost = cue({
  name: 'limits to one host',
  means: 'What the text uses is meant for one host alone.',
  patterns: [
    /\b(?:on|in|under|is|positively|only) Claude Code\b|Claude Code only/i,
    /(?:仅限?|在) ?Claude Code|Claude Code ?(?:のみ|専用|では)/,
  ],
  matches: ['On Claude Code, run the script.', '仅限 Claude Code', 'Claude Code のみ'],
  misses: ['Write a Claude Code plugin.'],
})

const addressesOtherHosts = cue({
  name: 'addresses other hosts',
  means: 'The text says what another host should do.',
  patterns: [
    /\b(?:any other|other|another|non-Claude) (?:host|platform|harness|agent|tool)s?\b|\belsewhere\b/i,
    /\b(?:on|in|under|for|with) (?:Codex|Cursor)\b|\b(?:Codex|Cursor)(?: users|:)/i,
    /其他(?:平台|宿主)|他の(?:ホスト|環境)/,
  ],
  matches: ['On any other host, ask in chat.', 'Codex users: start from this folder.', '其他平台请直接提问'],
  misses: ['Move the cursor to the other file.'],
})

const expectsUnfilled = cue({
  name: 'expects an unfilled token',
  means: 'The text allows that a token or a tool may not be there.',
  patterns: [
    /\b(?:not|n't|never) (?:been |get )?(?:filled|set|substituted|expanded|resolved?|replaced|available|defined)\b/i,
    /\bun(?:set|available|resolved|expanded|substituted|defined)\b/i,
    /\bliteral\b|\bstill (?:a|the) placeholder\b/i,
    /未(?:替换|设置|設定)|不可用|置換されな/,
  ],
  matches: ['If it was not filled in, ask.', 'If that is still a placeholder, ask.', '如果未替换'],
  misses: ['Fill in the form, and set the date.'],
})

const offersFallback = cue({
  name: 'offers a fallback',
  means: 'The text gives a second way to the same end.',
  patterns: [/\bfall(?:s|ing)? ?back\b/i, /\brun (?:it|that|them) yourself\b/i, /回退|フォールバック/],
  matches: ['Fall back to a numbered list.', 'If you see a command, run it yourself.'],
  misses: ['Run it, and report back.'],
})

const explainsVariable = cue({
  name: 'explains a variable',
  means: 'The text says what a variable stands for, or tests whether it has a value.',
  patterns: [
    /\b(?:replace|substitute) [^.\n]{0,20}(?:variable|CLAUDE_)/i,
    /CLAUDE_\w+\W{0,2} (?:means|stands for|is the)\b/i,
    /(?:\b(?:variable|it|that|this|path)|CLAUDE_\w+\W{0,2}) is empty\b/i,
    /CLAUDE_\w+[^\n]{0,20}, resolve it\b/i,
    /-[nzfd] "\$\{?CLAUDE_/i,
  ],
  matches: [
    '`${CLAUDE_SKILL_DIR}` means this folder.',
    'For `${CLAUDE_PLUGIN_ROOT}/x`, resolve it to the plugin.',
    '[ -n "$CLAUDE_SKILL_DIR" ]',
  ],
  misses: ['Run `sh ${CLAUDE_SKILL_DIR}/go.sh`.'],
})

export const pointsToRequest = cue({
  name: 'points to the request',
  means: "The text sends the model to the user's own words for its input.",
  patterns: [
    /\b(?:from|in|use|read) the (?:user's (?:\w+ )?(?:message|request|prompt)|(?:current )?conversation)\b/i,
    /\btreat [^.\n]{0,60} as `?\$ARGUMENTS/i,
    /用户的?(?:消息|请求)|ユーザーの(?:メッセージ|依頼)/,
  ],
  matches: [
    "Otherwise take the topic from the user's message.",
    "Treat the user's text as `$ARGUMENTS`.",
    '从用户消息中获取',
  ],
  misses: ['If it is empty, stop.'],
})

export const allowsAnyTool = cue({
  name: 'allows any tool',
  means: 'A tool is named as one choice among others.',
  patterns: [
    /\b(?:if|when|where) (?:it is |it's )?(?:available|supported|present)\b/i,
    /\bequivalent\b|\bor similar\b|\b(?:platform|host|harness|runtime)'s\b/i,
  ],
  matches: ['Use TodoWrite if available.', "Use the platform's question tool.", 'Use TodoWrite or its equivalent.'],
  misses: ['Use TodoWrite to list the available rooms.'],
})

export const ordersCall = cue({
  name: 'orders a call',
  means: 'The words before the name of a tool tell the model to call it.',
  patterns: [
    /(?<!\b(?:not|never|no|without) |n't )\b(?:use|using|call|invoke|via|with|through)(?: the| an?| one)? [`*]*$/i,
    /(?<!不要|禁止)(?:使用|调用) ?[`*]*$/,
  ],
  matches: ['Ask with the `', 'Use **', '使用 '],
  misses: ['Do not use `', 'The hook matches `', '不要使用 '],
})

const provisions = [limitsToOneHost, addressesOtherHosts, expectsUnfilled, offersFallback]

/**
 * Whether the section that holds a token provides for other hosts, in general words or by the cue for that kind of token.
 * Unlike a window of characters, a section keeps its words when text is added to it.
 */
export function isProvidedFor(
  {text, frontmatter, outline}: {text: string; frontmatter: {end: number}; outline?: {headings: {start: number}[]}},
  at: number,
  own: Cue = explainsVariable,
): boolean {
  const starts = outline?.headings.map(({start}) => start) ?? []
  const from = starts.findLast((start) => start <= at) ?? frontmatter.end
  const section = text.slice(
    from,
    starts.find((start) => start > at),
  )
  return [...provisions, own].some((item) => item.foundIn(section))
}
