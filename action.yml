name: Gatescope
description: Judge a pull request's commits by the agent sessions that made them.
branding:
  icon: check-circle
  color: green

inputs:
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
        INPUT_RANGE: ${{ inputs.range }}
        INPUT_ALLOW_UNRECORDED: ${{ inputs.allow-unrecorded }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_TOKEN: ${{ inputs.token }}
      run: |
        "$PYTHON" -I "$GITHUB_ACTION_PATH/integrations/github_action.py"
