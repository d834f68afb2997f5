import type {PackageManager} from './command-line.ts'

/** Stands for the address of the linter's own repository, which the package does not know. */
export const actionPlaceholder = 'OWNER/fable-lint@COMMIT'

const base = `\${{ github.event_name == 'push' && !github.event.created && !github.event.forced && github.event.before || 'HEAD^' }}`

function packageSteps({setupStep, installFromLockfile, exec}: PackageManager, words: string): string {
  return `${setupStep ? `      - ${setupStep}\n` : ''}      - run: ${installFromLockfile}
      - run: ${exec} fable-lint ${words}`
}

function actionStep(quotedFolder: string | undefined, input: string): string {
  return `      # Name the repository and the commit that you take fable-lint from.
      - uses: ${actionPlaceholder}
        with:${quotedFolder ? `\n          path: ${quotedFolder}` : ''}
          ${input}`
}

const firstSteps = `    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false`

/** A GitHub workflow that lints the skills in `folder`, from the top of its repository, or that tests them on the hosts. */
export function workflow(job: 'lint' | 'test', folder: string, manager: PackageManager | undefined): string {
  // GitHub evaluates ${{ … }} even inside quotes.
  const quoted = folder ? JSON.stringify(folder.replaceAll('${{', () => "${{ '${{' }}")) : undefined
  const start = `name: fable-lint${job === 'test' ? ' test' : ''}
on: [push, pull_request]
permissions:
  contents: read
jobs:
  ${job}:
    runs-on: ubuntu-latest${quoted && manager ? `\n    defaults:\n      run:\n        working-directory: ${quoted}` : ''}`
  if (job === 'test')
    return `${start}
${firstSteps}
${manager ? packageSteps(manager, 'test --install --format github') : actionStep(quoted, 'command: test')}
`
  return `${start}
    env:
      # A push is compared with what the branch held before. Otherwise the base is the first parent, which for a
      # pull request is the branch that it merges into.
      BASE: ${base}
${firstSteps}
${manager ? packageSteps(manager, '--format github --new --since "$BASE"') : actionStep(quoted, 'since: ${{ env.BASE }}')}
`
}
