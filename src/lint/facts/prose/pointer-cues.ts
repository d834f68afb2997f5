// What the words around a path say about it. They can only make or unmake a warning: see model/pointers/meaning.ts.
import {cue} from './cues.ts'

/** The marks that may stand between the last word and a path, and the end of the text before that path. */
const thenPath = '\\s?[`*"[<(]{0,3}(?:[^\\]]{0,40}\\]\\()?$'
const rightBefore = (words: string): RegExp => new RegExp(`(?:${words})${thenPath}`, 'i')

const example = cue({
  name: 'example',
  means: 'The paths that follow are made up, to show what one could look like.',
  patterns: [
    /\b(?:e\.g|for (?:example|instance)|such as|imagine|suppose|would|might|hypothetical|illustrative)\b/i,
    /\bexample(?: \w+){1,2}[*_]{0,2}:|\b(?:examples?|bad|good|wrong)[*_]{0,2}:|[❌✅✗✓]/i,
    rightBefore('\\b(?:like(?: an?)?|say|instead of)'),
    /例如|比如|譬如|示例[*]{0,2}[:：]|例[*]{0,2}[:：]|[(（]如|例えば|たとえば/,
  ],
  matches: ['For example, a skill has `', '**Examples**: `', 'files like `', '例如 `', '例えば `'],
  misses: ['If you like short notes, read `', 'For good results, read `', 'For worked examples, see `'],
})

const outputVerbs =
  '\\b(?:creat|writ|wrot|sav|generat|produc|output|emit|add|append|stor|put|plac|mov|extract|renam|delet|remov|split|scaffold|record|keep)(?:e|es|ed|s|ing|ten|ting)?\\b|创建|新建|生成|写入|写到|保存|存入|输出|作成|出力'

const writing = cue({
  name: 'writing',
  means: 'A file is to be made, moved or removed, so it need not be there now.',
  patterns: [new RegExp(`(?:${outputVerbs})[^.;。]{0,60}$`, 'i')],
  matches: ['Write the report to `', 'Move its detail out:', '将结果保存到 `'],
  misses: ['Write the report. Then read `'],
})

const mentionsReading = cue({
  name: 'reading',
  means: 'The sentence sends the reader somewhere.',
  patterns: [
    /\b(?:read|load|see|open|follow|consult|refer|use|check|review|run|copy|reference|details|documented|described|lives?|found)s?\b/i,
    /阅读|读取|参考|参见|详见|查看|查阅|加载|使用|运行|执行|参照|詳細/,
  ],
  matches: ['The details are in `', '详见 `'],
  misses: ['The result is `'],
})

const directsReader = cue({
  name: 'read this',
  means: 'The word right before the path tells the reader to read it or to run it.',
  patterns: [
    rightBefore('\\b(?:read|load|open|see|cat|consult|follow|refer to|copy|use|run):?(?: the)? '),
    rightBefore('(?:阅读|读取|参考|参见|详见|查看|查阅|加载|见|使用|运行|执行)[:：]?'),
  ],
  matches: ['First read `', 'See: [', '请阅读 `', 'Run `'],
  misses: ['The run ends in `'],
})

export const runNow = cue({
  name: 'run this',
  means: 'The code span that follows is a command.',
  patterns: [/\b(?:run|execute):? `"?$/i, /(?:运行|执行)[:：]? ?`"?$/],
  matches: ['Then run `', '运行 `'],
  misses: ['The script `'],
})

export const startsAtSkill = cue({
  name: "starts at the skill's folder",
  means: "The text tells the model to find its scripts from the skill's own folder.",
  patterns: [
    /\b(?:relative to|from|within|inside|in|under) (?:this|the) skill(?:['’]s)?(?: own| base| root| install\w*)? (?:dir|folder|root|path|location)/i,
    /\brelative to (?:this|the) (?:skill|file|SKILL|directory)|\b(?:directory|folder) (?:containing|that (?:holds|contains)|of) (?:this|the) `?(?:skill|file)/i,
    /skill[-_]?(?:dir|root|path)|\bskill(?:['’]s)? (?:directory|folder|root)\b|\bbase ?dir|\bcd [^\n]{0,60}skill/i,
    /(?:技能|skill) ?(?:所在|根)?目录|スキルの?(?:ディレクトリ|フォルダ)/i,
  ],
  matches: [
    "Run it from this skill's folder.",
    'Paths are relative to this file.',
    'cd "$SKILL_DIR"',
    '在技能目录下运行',
  ],
  misses: ['Run it from the root of the repo.', 'Use no cross-skill paths.'],
})

export interface Wording {
  /** The reader is sent to the file. */
  sendsThere: boolean
  /** A verb right before the path tells the reader to act on it. */
  directs: boolean
  /** It is an example or an output, so the file need not exist. */
  doubts: boolean
}

/** `before` is the sentence up to the path. `lead` introduces the path's list, or is the head of its table. */
export function wordingAround(before: string, lead: string): Wording {
  const directs = directsReader.foundIn(before.slice(-80))
  const isOutput = writing.foundIn(before.slice(-80)) || (/[:：]\**$/.test(lead) && writing.foundIn(lead))
  const isExample = example.foundIn(before) || example.foundIn(lead)
  return {sendsThere: directs || mentionsReading.foundIn(before), directs, doubts: !directs && (isOutput || isExample)}
}
