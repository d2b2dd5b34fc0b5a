name: Gatescope
description: Judge a pull request by its scores, and by the agent sessions that made its commits.
branding:
  icon: check-circle
  color: green

inputs:
  policy:
    description: A score policy. Without one, no scores are checked.
    default: ""
  scores:
    description: The score file, or the folder of the inputs that the policy names.
    default: ""
  baseline:
    description: The same file or folder from an earlier run, such as main's.
    default: ""
  audit:
    description: Audit the commits by their agent sessions. Set it to false for a score gate alone.
    default: "true"
  range:
    description: The commits to audit. By default, those of the pull request.
    default: ""
  allow-unrecorded:
    description: List code that no recorded session wrote, and let it pass.
    default: "false"
  comment:
    description: Keep one comment on the pull request up to date.
    default: "true"
  token:
    description: It needs pull-requests write permission for the comment.
    default: ${{ github.token }}

outputs:
  verdict:
    description: PASS, FAIL or REVIEW. The step fails on the last two.
    value: ${{ steps.gate.outputs.verdict }}
  run-ids:
    description: The receipts, separated by spaces.
    value: ${{ steps.gate.outputs.run-ids }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.13"
        update-environment: false

    # Python runs isolated (-I), so that no file of the pull request can stand in for a module.
    - id: install
      name: Install Gatescope
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/gatescope"
        python=$RUNNER_TEMP/gatescope/bin/python
        [ -e "$python" ] || python=$RUNNER_TEMP/gatescope/Scripts/python.exe
        "$python" -I -m pip install --quiet --constraint "$GITHUB_ACTION_PATH/constraints.txt" "$GITHUB_ACTION_PATH"
        echo "python=$python" >> "$GITHUB_OUTPUT"

    - name: Fetch Entire's checkpoints
      if: inputs.audit != 'false'
      shell: bash
      run: |
        git fetch --quiet --no-tags origin '+refs/entire/checkpoints/*:refs/entire/checkpoints/*' \
          '+refs/heads/entire/checkpoints/*:refs/remotes/origin/entire/checkpoints/*' ||
          echo "::warning::The checkpoints could not be fetched."

    - id: gate
      name: Judge the pull request
      shell: bash
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        INPUT_POLICY: ${{ inputs.policy }}
        INPUT_SCORES: ${{ inputs.scores }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_AUDIT: ${{ inputs.audit }}
        INPUT_RANGE: ${{ inputs.range }}
        INPUT_ALLOW_UNRECORDED: ${{ inputs.allow-unrecorded }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_TOKEN: ${{ inputs.token }}
      run: |
        "$PYTHON" -I "$GITHUB_ACTION_PATH/integrations/github_action.py"
