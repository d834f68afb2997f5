import {describe, expect, test} from 'vitest'
import {hookedPlugin, hookRunning, hooks, json} from '../../rules/shared/samples.ts'
import {A, found, skill} from '../support/files.js'

const S = 'hooks/go.sh'
const hooked = (text) => ({...hookedPlugin, ...hookRunning(`bash "\${CLAUDE_PLUGIN_ROOT}/${S}"`), [S]: text})
const fenced = (code, lead = 'Run:') => ({...hookedPlugin, [A]: skill(`${lead}\n\n\`\`\`bash\n${code}\n\`\`\``, 'a')})
const only = (rule) => async (files) =>
  (await found({...files, 'fable-lint.json': json({rules: {[rule]: 'warning'}})}))
    .filter((finding) => finding.startsWith(rule))
    .map((finding) => finding.split(' ')[1])

describe('shell-syntax', () => {
  const places = only('shell-syntax')
  test("is an error in a hook's script and a warning in a fence", async () => {
    expect(await found(hooked('cat <<EOF\nUse `Bash(tk ...)`.\nEOF\n'))).toEqual([])
    expect(await found(hooked('echo a\nfi\n'))).toEqual([`shell-syntax ${S}:2`])
    expect(await found(fenced('pwd\necho "a'), {asked: ['shell-syntax']})).toEqual([`shell-syntax? ${A}:10`])
  })

  test.each([
    fenced('if test -d docs; then'),
    fenced('git commit -m "<message>" <file> ...'),
    fenced('echo "a', 'Wrong:'),
    fenced('$ echo "a'),
    fenced("/ask what's new"),
    hooked('echo a\nexit 0\n) payload'),
    hooked('#!/usr/bin/env python3\nprint("a")\n'),
    hooked('if true; then\r\n  pwd\r\nfi\r\n'),
    {...hooked('pwd\n'), 'hooks/unused.sh': 'fi\n'},
    {...hookedPlugin, ...hooks({Stop: [{hooks: [{type: 'command', shell: 'powershell', command: 'if ($a) { b }'}]}]})},
    {...hookedPlugin, ...hooks({Stop: [{hooks: [{type: 'command', command: 'a (b', args: []}]}]})},
  ])('stays silent: %#', async (files) => expect(await places(files)).toEqual([]))
})

describe('bash-version', () => {
  const places = only('bash-version')
  test.each([
    'mapfile -t a < b',
    'declare -rA a=()',
    'f() { local -n a=$1; }',
    'echo "${a,,}" "${b@Q}"',
    'echo "${a[-1]}"',
    'a |& b',
    'a &>> b',
    'case a in a) b ;;& esac',
    '[[ -v a ]]',
    'shopt -s globstar',
  ])('reports %s once', async (code) => {
    expect(await places(hooked(`pwd\n${code}\n${code}\n`))).toEqual([`${S}:2`])
    expect(await places(fenced(code))).toEqual([`${A}:9`])
    expect(await places({...hookedPlugin, ...hookRunning(code)})).toHaveLength(1)
  })

  test.each([
    '# mapfile is too new\necho "declare -A" \'${a,,}\'',
    'declare -a a; local -r b; echo "${a[@]}" "${a//,/ }" "${a: -1}"',
    'if ((BASH_VERSINFO[0] >= 4)); then mapfile a; fi',
    'shopt -s globstar 2>/dev/null || true',
    "cat <<'END'\nmapfile a\nEND",
  ])('stays silent on %s', async (code) => expect(await places(hooked(`${code}\n`))).toEqual([]))
})

test.each(['git status\ngit log', 'A=1\nB=2', 'A=1;\n# Show it.\necho "$A" \\\n  done', 'A=1\ncat <<END\n$A\nEND'])(
  'one-line-fence stays silent on %j',
  async (code) => expect(await only('one-line-fence')(fenced(code))).toEqual([]),
)

test.each(['uv run python a.py', 'echo python3', '.venv/bin/python a.py'])(
  'python-command stays silent on %s',
  async (code) => expect(await only('python-command')(fenced(code))).toEqual([]),
)

test.each([
  [{'.gitattributes': '* text=auto eol=lf\r\n'}, []],
  [{'.gitattributes': '/hooks/** -text\n'}, []],
  [{'hooks/.gitattributes': 'go.sh eol=lf\n'}, []],
  [{'.gitattributes': '* text=auto\n/*.sh eol=lf\n# *.sh eol=lf\n'}, [`${S}:1`]],
  [{'.gitattributes': '*.sh eol=lf\n', 'hooks/.gitattributes': '* eol=crlf\n'}, [`${S}:1`]],
])('script-line-endings reads %j as git does', async (attributes, expected) =>
  expect(await only('script-line-endings')({...hooked('pwd\n'), ...attributes})).toEqual(expected),
)
