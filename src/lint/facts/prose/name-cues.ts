// What the words around the name of a skill, a command or an agent say about it.
import {cue} from './cues.ts'

export const invokesNext = cue({
  name: 'invokes-next',
  means: 'The text ends in an order to start what is named next.',
  matches: ['Then invoke the ', 'Hand off to ', '- Use the skill ', '然后调用 '],
  misses: ['It is like the ', 'This invokes a script and then ', 'It is used by '],
  patterns: [
    /\b(?:invoke|call|run|use|load|launch|spawn|dispatch|(?:delegate|hand (?:it )?(?:off|over)) to)(?: the| an?)?(?: (?:skill|agent|subagent|command))?:?[\s*]*$/i,
    /(?:调用|使用|运行)\s*$/,
  ],
})

export const ordersTheModel = cue({
  name: 'orders-the-model',
  means: 'The text ends in a verb for what a model does to a skill, as against what a user types.',
  matches: ['Immediately invoke the ', 'Delegate to ', '调用 '],
  misses: ['Next, run ', 'Use '],
  patterns: [/\b(?:invoke|call|load|delegate to)(?: the)?(?: skill)?[\s*]*$/i, /调用\s*$/],
})

export const leftToTheUser = cue({
  name: 'left-to-the-user',
  means: 'It is the user who is to start it, or nobody.',
  matches: ['Tell the user to run ', 'Suggest that they invoke ', 'Do **not** invoke ', '不要调用 '],
  misses: ['When the draft is done, invoke ', 'If the user agrees, invoke '],
  patterns: [
    /\b(?:tell|ask|remind|prompt|instruct|direct)s? (?:the user|them|the human)|\b(?:suggest|recommend)|\b(?:users?|they) (?:can|may|must|should|to)\b/i,
    /\b(?:not|never|cannot|don't|can't|manually)\b|不要|建议|提示用户/i,
  ],
})

export const mayBeAbsent = cue({
  name: 'may-be-absent',
  means: 'What is named is an example, is optional, or comes from somewhere else.',
  matches: ['Use it if it is installed.', 'a skill such as this', 'from the review plugin', '例如'],
  misses: ['Then use the skill to prepare the bed.'],
  patterns: [
    /\b(?:e\.g|examples?|such as|for instance|available|installed|exists?|plugins?|external|built-in|planned|future|upstream)\b/i,
    /例如|如果已安装|例えば/,
  ],
})

export const tellsHistory = cue({
  name: 'tells-history',
  means: 'The text says that a name is no longer in use.',
  matches: ['It was renamed.', 'formerly known as', '已废弃'],
  misses: ['Invoke it when the draft is done.'],
  patterns: [
    /\b(?:renamed|formerly|previously|deprecated|retired|legacy|no longer|(?:was|were|been) removed|replaces|replaced by|merged into|supersede[sd])\b/i,
    /已废弃|更名|廃止/,
  ],
})
