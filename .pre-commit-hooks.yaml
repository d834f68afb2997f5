- id: fable-lint
  name: fable-lint
  description: Reports the faults that a commit introduces in Agent Skills.
  entry: fable-lint --staged --new --pre-commit
  language: node
  # The names of the files tell a commit from `--all-files`. One run judges them all.
  require_serial: true
  # A commit that only deletes a copy has no file to pass, and has to be judged too.
  always_run: true
