name: fable-lint
description: Lints the Agent Skills of a repository, and annotates the pull request.
inputs:
  command:
    description: Set to test to install the plugin on the real hosts and run it, in place of the lint. That runs the checkout's code.
    default: lint
  path:
    description: The folder to lint.
    default: .
  since:
    description: The base of the change. It has to be in the clone. With the default, every finding is reported.
    default: HEAD
  new:
    description: Set to false to report the findings that the base already had, too.
    default: "true"
  max-warnings:
    description: Fail on more warnings than this.
    default: ""
  plugins:
    description: Set to true to run the config's plugins, which are code from the checkout.
    default: "false"
runs:
  using: composite
  steps:
    - name: Build fable-lint
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --ignore-scripts && npm run build
    - name: Test
      if: inputs.command == 'test'
      shell: bash
      env:
        LINT_PATH: ${{ inputs.path }}
      run: node "$GITHUB_ACTION_PATH/dist/cli/fable-lint.cjs" test --install --format github -- "$LINT_PATH"
    - name: Lint
      if: inputs.command != 'test'
      shell: bash
      env:
        LINT_PATH: ${{ inputs.path }}
        LINT_SINCE: ${{ inputs.since }}
        LINT_NEW: ${{ inputs.new }}
        LINT_MAX_WARNINGS: ${{ inputs.max-warnings }}
        LINT_PLUGINS: ${{ inputs.plugins }}
      run: |
        flags=(--format github "--since=$LINT_SINCE")
        if [ "$LINT_NEW" = true ] && [ "$LINT_SINCE" != HEAD ]; then flags+=(--new); fi
        if [ -n "$LINT_MAX_WARNINGS" ]; then flags+=("--max-warnings=$LINT_MAX_WARNINGS"); fi
        if [ "$LINT_PLUGINS" != true ]; then flags+=(--no-plugins); fi
        node "$GITHUB_ACTION_PATH/dist/cli/fable-lint.cjs" "${flags[@]}" -- "$LINT_PATH"
