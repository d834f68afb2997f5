name: skills
on: pull_request
permissions:
  contents: read
jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2
          persist-credentials: false
      # In another repository, name this one: OWNER/REPOSITORY@COMMIT.
      - uses: ./
        with:
          since: HEAD^
