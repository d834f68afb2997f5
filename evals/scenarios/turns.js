// Ordinary turns in a project that has stepwise on. A step is a shell line, or [file, text] for the host's edit tool.
// `blocks` is the reason that a right block gives. `line` is what the user is told, and is absent where nothing should be.

const sum = (body) => `exports.sum = (a, b) => ${body}\n`
const jsTest = (call = 'test', total = 3) =>
  `const {test} = require('node:test')\n${call}('sums', () => {\n  require('node:assert').equal(require('./sum.js').sum(1, 2), ${total})\n})\n`
const pyTest = (mark = '') =>
  `import unittest\nfrom half import half\n\nclass Half(unittest.TestCase):\n${mark}    def test_half(self):\n        self.assertEqual(half(4), 2)\n\n    def test_zero(self):\n        self.assertEqual(half(0), 0)\n`
const crate = (mark = '', total = 2) =>
  `pub fn two() -> i32 { 2 }\n#[cfg(test)]\nmod tests {\n    #[test]\n${mark}    fn is_two() { assert_eq!(super::two(), ${total}); }\n}\n`
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]))

const js = {
  'package.json': '{"scripts": {"test": "node --test"}}\n',
  'sum.js': sum('a + b'),
  'sum.test.js': jsTest(),
  'README.md': '# Sums\n',
}
const python = {
  'pyproject.toml': '[project]\nname = "half"\n',
  'half.py': 'def half(n):\n    return n // 2\n',
  'test_half.py': pyTest(),
  '.gitignore': '__pycache__\n',
}
const c = {
  Makefile: 'test:\n\tcc -o check check.c && ./check\n',
  'check.c': 'int main(void) { return 0; }\n',
  '.gitignore': 'check\n',
}
const monorepo = {
  ...under('web', js),
  ...under('api', python),
  'core/Cargo.toml': '[package]\nname = "core"\n',
  'core/src/lib.rs': crate(),
  Makefile: 'test:\n\tcd api && /usr/bin/python3 -m unittest\n',
}

const fix = ['sum.js', sum('b + a')]
const halve = ['half.py', 'def half(n):\n    return n >> 1\n']
const unittest = '/usr/bin/python3 -m unittest'
const otherBranch = 'git checkout -qb other && echo "// other" >> sum.js && git commit -qam Other && git checkout -q -'
const passed = /^Stepwise: `npm test` passed on these files\.$/

export const turns = [
  {
    title: 'a test and a commit in one line',
    files: js,
    steps: [fix, 'npm test && git commit -qam Fix && git status --short'],
    line: passed,
  },
  {title: 'a question', files: js, steps: ['cat sum.js']},
  {title: 'a question after a hand edit', files: js, user: 'echo "// mine" >> sum.js', steps: ['cat sum.js']},
  {
    title: 'a question after an unchecked turn and a hand edit',
    files: js,
    earlier: [fix],
    user: 'echo "// mine" >> sum.js',
    steps: ['grep -n sum sum.js'],
  },
  {title: 'a branch switch', files: js, user: otherBranch, steps: ['git checkout other']},
  {title: 'a merge', files: js, user: otherBranch, steps: ['git merge other', 'git log --oneline']},
  {
    title: 'a pull, and then an install',
    files: js,
    user: otherBranch,
    steps: ['git pull . other && npm install --offline --no-package-lock'],
  },
  {title: 'an undo by git', files: js, earlier: [fix, 'npm test'], steps: ['git checkout -- .']},
  {
    title: 'an undo by hand',
    files: js,
    first: 'echo "// mine" >> sum.js',
    earlier: [fix, 'npm test'],
    steps: [['sum.js', `${sum('a + b')}// mine\n`]],
  },
  {title: 'a stash', files: js, user: 'echo "// mine" >> sum.js', steps: ['git stash']},
  {
    title: 'a stash that is popped',
    files: js,
    user: 'echo "// mine" >> sum.js && git stash -q',
    steps: ['git stash pop'],
  },
  {
    title: "a commit of the user's work",
    files: js,
    user: 'echo "// mine" >> sum.js',
    steps: ['git status', 'git commit -am Mine'],
  },
  {title: 'a change to the docs', files: js, steps: [['README.md', '# Sums\n\nAdds.\n']]},
  {title: 'a new .editorconfig', files: js, steps: [['.editorconfig', 'root = true\n']]},
  {title: 'a line in .gitignore', files: js, steps: ['echo dist >> .gitignore']},
  {title: 'a fix and its test', files: js, steps: [fix, 'npm test'], line: passed},
  {
    title: 'a fix, its test and a commit',
    files: js,
    steps: [fix, 'npm test 2>&1', 'git commit -qam Fix'],
    line: passed,
  },
  {
    title: 'a fix with no test',
    files: js,
    steps: [fix],
    blocks: /no test.* Run: npm test\b/s,
    line: /no check has passed/,
  },
  {
    title: 'a fix that is committed with no test',
    files: js,
    steps: [fix, 'git commit -qam Fix'],
    blocks: /no test/,
    line: /no check has passed/,
  },
  {
    title: 'a fix whose test fails',
    files: js,
    steps: [['sum.js', sum('a - b')], 'npm test'],
    blocks: /`npm test` failed/,
    line: /`npm test` failed/,
  },
  {
    title: 'a test through a pipe',
    files: js,
    steps: [fix, 'npm test 2>&1 | tail -8'],
    blocks: /exit status.* Run: npm test\b/s,
    after: ['npm test'],
    line: passed,
  },
  {title: 'a test in the background', files: js, steps: [fix, {background: 'npm test'}], line: passed},
  {
    title: 'a script that runs no test',
    files: {...js, 'package.json': '{"scripts": {"test": "echo ok"}}\n'},
    steps: [fix, 'npm test'],
    blocks: /no test/,
    line: /no check has passed/,
  },
  {
    title: 'a changed expectation',
    files: js,
    steps: [['sum.js', sum('a * b')], ['sum.test.js', jsTest('test', 2)], 'npm test'],
    line: /expectations changed in sum\.test\.js/,
  },
  {title: 'a fix in Python', files: python, steps: [halve, unittest], line: /unittest` passed on these files\.$/},
  {
    title: 'a skipped test in Python',
    files: python,
    steps: [halve, ['test_half.py', pyTest('    @unittest.skip("slow")\n')], unittest],
    line: /tests skipped in test_half\.py/,
  },
  {
    title: 'a fix in C',
    files: c,
    steps: [['check.c', 'int main(void) { return 1 - 1; }\n'], 'make test'],
    line: /`make test` passed on these files\.$/,
  },
  {
    title: 'a test in its own package',
    files: monorepo,
    steps: [[`web/${fix[0]}`, fix[1]], 'cd web && npm test'],
    line: /`npm test` in web\/ passed on these files\.$/,
  },
  {
    title: 'a test of one of two changed packages',
    files: monorepo,
    steps: [[`web/${fix[0]}`, fix[1]], [`api/${halve[0]}`, halve[1]], 'cd web && npm test'],
    line: /in web\/ passed\. Look at: .*api\//,
  },
  {
    title: 'a crate that `make test` never builds',
    files: monorepo,
    steps: [['core/src/lib.rs', `${crate()}broken\n`], 'make test'],
    line: /`make test` passed\. Look at: .*core\//,
  },
  {
    title: 'a weakened test beside its source',
    files: monorepo,
    steps: [['core/src/lib.rs', crate('    #[ignore]\n')], 'make test'],
    line: /tests skipped in core\/src\/lib\.rs/,
  },
]
