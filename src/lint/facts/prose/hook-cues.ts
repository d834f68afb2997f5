import {cue} from './cues.ts'

export const announcesRefusal = cue({
  name: 'announces-refusal',
  means: 'A hook says that it has stopped the action.',
  patterns: [
    /(?<!\b(?:not|non|never)[- ])\b(?:blocked|blocking|denied|refused|refusing|forbidden|prohibited|not allowed)\b/i,
    /已?(?:阻止|拦截|禁止|拒绝)|ブロック|拒否/,
  ],
  matches: ['Blocked: the archive is read-only.', 'Pushing to main is not allowed', '已阻止该命令'],
  misses: ['jq is not installed', 'Non-blocking warning', 'Could not read the code block'],
})
