# Copy this to .github/workflows/gatescope.yml. OWNER/gatescope@REF is where you keep Gatescope, and a commit of it.
name: Gatescope

on: pull_request

permissions:
  contents: read
  pull-requests: write

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: OWNER/gatescope@REF
        with:
          allow-unrecorded: true
