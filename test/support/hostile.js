const lines = (count, line) => Array.from({length: count}, (_, index) => line(index)).join('\n')

/** Markdown that stalls some parser. */
export const pathological = {
  '5,000 quote marks': '>'.repeat(5000),
  '100,000 quote marks': '>'.repeat(100_000),
  'a list nested 500 deep': lines(500, (depth) => `${'  '.repeat(depth)}- a`),
  '5,000 bullets on one line': '- '.repeat(5000),
  '50,000 open brackets': '['.repeat(50_000),
  '10,000 nested brackets': `${'['.repeat(10_000)}a${']'.repeat(10_000)}`,
  '10,000 stars on each side': `${'*'.repeat(10_000)}a${'*'.repeat(10_000)}`,
  'mismatched emphasis': '*a_ '.repeat(10_000),
  'backtick runs of every length': lines(1000, (length) => '`'.repeat(length + 1)).replaceAll('\n', ' '),
  'one line of words': 'word '.repeat(200_000),
  'one unbroken word': 'w'.repeat(1_000_000),
  'a table of 1,000 rows': `| a | b |\n| - | - |\n${lines(1000, (row) => `| row ${row} | some value |`)}`,
  'a table of 5,000 rows': `| a | b |\n| - | - |\n${lines(5000, (row) => `| row ${row} | some value |`)}`,
  'a flat list of 10,000 items': lines(10_000, (item) => `- item ${item}`),
}
